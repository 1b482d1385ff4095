"""The line with which a battle opens, and the bookmark behind it."""

import re
from datetime import timedelta
from html import unescape

import pytest

from campaigns.battles.models import Bookmark
from tests.battles.war import begin, desk, give, load_dice, rule, state_of, to, url

AMBUSH = """
. @ . . . . . . @
. . . . . . . . .
Enemy A-1, A-3: Bandit, hold
"""


@pytest.fixture
def battle(gm, campaign, chapter, gericht, alicia):
    """Alicia stands between two bandits, whom her counter kills. Gericht is far off."""
    battle = begin(gm, campaign, alicia, gericht, text=AMBUSH)
    assert str(state_of(battle).unit(alicia.uid).tile) == "A-2"
    return battle


def news(client, battle):
    text = client.get(url(battle, "news/")).text
    found = re.search(r'(?s)name="stamp" value="(.*?)".*?</small> (.*?)</p>.*?\?after=(\d+)', text)
    return found and {"stamp": found[1], "line": unescape(found[2]), "after": int(found[3])}


def look(client, battle, stamp=None, **fields):
    stamp = stamp or news(client, battle)["stamp"]
    assert client.post(url(battle, "looked/"), {"stamp": stamp, **fields}).status_code == 200


def leave():
    for mark in Bookmark.objects.all():
        mark.looked -= timedelta(hours=1)
        mark.save()


def set_vit(client, battle, sheet, vit):
    rule(client, battle, "overrule/?kind=vit", unit=sheet.uid, vit=vit)


def test_a_battle_in_which_nothing_has_happened_has_no_news(browse, player, battle):
    assert news(browse(player), battle) is None


def test_an_opening_scene_is_offered_as_the_beginning(browse, gm, player, campaign, chapter, gericht):
    battle = begin(gm, campaign, gericht, text=f"{AMBUSH}When battle starts:\n  Narrate: Reeds stir.")
    assert news(browse(player), battle)["line"] == "The battle begins"


def test_each_reader_is_told_what_befell_their_own(browse, gm, player, teammate, battle, alicia):
    master, whole = browse(gm), state_of(battle).unit(alicia.uid).fighter.vit
    for foe in ("e1", "e2"):
        load_dice(battle, foe, hit=100)
    desk(master, battle)
    desk(master, battle)
    assert news(browse(teammate), battle)["line"] == f"Two attacks; still {whole} VIT"
    set_vit(master, battle, alicia, 5)
    assert news(browse(teammate), battle)["line"] == f"Two attacks; {whole} to 5 VIT"
    assert (
        news(browse(player), battle)["line"] == "Nothing befell you. Two fights; Bandit A and Bandit B fell"
    )
    assert news(master, battle)["line"] == "Two fights; Bandit A and Bandit B fell"


def test_no_fetch_uses_the_news_up(browse, gm, teammate, battle, alicia):
    client = browse(teammate)
    set_vit(browse(gm), battle, alicia, 5)
    first = news(client, battle)
    for rest in ("", "?pulse=0", "latest/", "replay/?after=1", "reel/?after=1"):
        assert client.get(url(battle, rest)).status_code == 200
    assert (news(client, battle), Bookmark.objects.count()) == (first, 0)


def test_the_news_lasts_a_visit_and_the_next_starts_from_there(browse, gm, teammate, battle, alicia):
    master, client = browse(gm), browse(teammate)
    set_vit(master, battle, alicia, 9)
    first = news(client, battle)
    look(client, battle)
    assert news(browse(teammate), battle) == first
    leave()
    assert news(client, battle) is None
    set_vit(master, battle, alicia, 4)
    assert news(client, battle) == {"stamp": "3-0", "line": "9 to 4 VIT", "after": 2}


def test_a_page_that_is_behind_marks_only_what_it_showed(browse, gm, teammate, battle, alicia):
    master, client = browse(gm), browse(teammate)
    set_vit(master, battle, alicia, 9)
    stale = news(client, battle)["stamp"]
    set_vit(master, battle, alicia, 4)
    look(client, battle, stale, done=1)
    assert news(client, battle)["line"] == "9 to 4 VIT"
    look(client, battle, done=1)
    look(client, battle, stale, done=1)
    assert news(client, battle) is None


def test_after_a_rewind_the_news_starts_where_play_forked(browse, gm, teammate, battle, alicia):
    master, client = browse(gm), browse(teammate)
    for vit in (9, 8, 7):
        set_vit(master, battle, alicia, vit)
    look(client, battle, done=1)
    rule(master, battle, "steps/2/rewind/")
    set_vit(master, battle, alicia, 3)
    look(client, battle, "4-0", done=1)  # step 4 is another one now
    assert news(client, battle) == {"stamp": "4-1", "line": "The battle was rewound. 9 to 3 VIT", "after": 2}
    look(client, battle, done=1)
    assert news(client, battle) is None


def test_a_rewind_of_what_was_only_glanced_at_is_told_too(browse, gm, teammate, battle, alicia):
    master, client = browse(gm), browse(teammate)
    for vit in (9, 8):
        set_vit(master, battle, alicia, vit)
    look(client, battle)
    rule(master, battle, "steps/2/rewind/")
    assert news(client, battle)["line"] == "The battle was rewound. 20 to 9 VIT"


def test_without_a_bookmark_the_news_starts_at_the_readers_last_order(browse, gm, teammate, battle, alicia):
    master, client = browse(gm), browse(teammate)
    set_vit(master, battle, alicia, 9)
    give(client, battle, alicia, to("B-2"))
    set_vit(master, battle, alicia, 4)
    assert news(client, battle)["line"] == "9 to 4 VIT"


@pytest.mark.parametrize("stamp", ["", "0-0", "99-0", "x", "9" * 5000])
def test_a_stamp_that_names_no_step_marks_nothing(browse, player, battle, stamp):
    assert browse(player).post(url(battle, "looked/"), {"stamp": stamp}).status_code == 200
    assert not Bookmark.objects.exists()
