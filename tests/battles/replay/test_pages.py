"""The replay in pieces, how far the report reaches, the list of steps, and the watch link."""

import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.battles.models import Battle, WatchLink
from tests.battles.war import attack, begin, desk, give, lengthen, load_dice, rule, to, url
from tests.company import press
from tests.release.store import STORED

THREE_SIDES = """
@ . . . . . . . . . . .
Faction: Herd
Enemy A-11: Bandit, hold
Enemy A-8: Lion, hold, side Herd
"""


@pytest.fixture
def battle(gm, campaign, chapter, gericht):
    return begin(gm, campaign, gericht)


def pieces(client, page):
    following = unescape(re.search(r'data-reel="(.*?)"', client.get(page).text)[1])
    while following:
        yield (piece := client.get(following).json())
        following = piece["following"]


def headings(client, battle):
    return re.findall(r'class="h3">Round (\d+: \w+)', client.get(url(battle, "latest/")).text)


def test_a_long_battle_is_replayed_in_pieces_with_nothing_left_out(browse, gm, player, battle, gericht):
    rule(browse(gm), battle, "overrule/?kind=vit", unit=gericht.uid, vit=9)
    lengthen(battle, 45)
    counts = [len(piece["beats"]) for piece in pieces(browse(player), url(battle, "replay/"))]
    assert counts == [20, 20, 5]
    counts = [len(piece["beats"]) for piece in pieces(browse(player), url(battle, "replay/?after=42"))]
    assert counts == [3]


def test_a_replay_stops_at_a_rewind_and_the_next_leaves_out_what_was_taken_back(
    browse, gm, player, battle, gericht
):
    master, client = browse(gm), browse(player)
    rule(master, battle, "overrule/?kind=vit", unit=gericht.uid, vit=9)
    rule(master, battle, "steps/1/rewind/")
    assert "rewound" in client.get(url(battle, "reel/?after=0&rewinds=0")).json()["notice"]
    (piece,) = pieces(client, url(battle, "replay/"))
    assert [beat["html"][:14] for beat in piece["beats"]] == ["Round 1: Compa", "The GM rewinds"]


@pytest.mark.parametrize("query", ["after=x", "after=", "rewinds=1.5"])
def test_a_mangled_piece_is_not_found(browse, player, battle, query):
    assert browse(player).get(url(battle, f"reel/?{query}")).status_code == 404


@pytest.mark.django_db(transaction=True)
def test_a_battle_stored_by_the_first_release_replays_from_its_sentences(browse, gm):
    client, file = browse(gm), STORED / "0.1.0" / "2-akkad.akkad"
    press(client, "/campaigns/restore/", file=SimpleUploadedFile(file.name, file.read_bytes()))
    battle = Battle.objects.earliest("number")
    told = [event.text for step in battle.steps.order_by("number") for event in step.events]
    beats = [beat for piece in pieces(client, url(battle, "replay/")) for beat in piece["beats"]]
    blows = [beat for beat in beats if beat["kind"] == "hit"]
    assert [beat["html"] for beat in blows] == [text for text in told if " hits for " in text] != []
    for beat in blows:
        assert f": {beat['change']['looks'][beat['target']]['vit']} VIT)" in beat["html"]
    assert next(beat for beat in beats if beat["kind"] == "walk")["tiles"] == [[0, 1], [1, 1], [2, 1]]
    assert 'class="fight"' in client.get(url(battle, "steps/2/")).text


def test_the_report_reaches_back_to_the_readers_last_turn(browse, gm, player, campaign, chapter, gericht):
    master, client, battle = browse(gm), browse(player), begin(gm, campaign, gericht, text=THREE_SIDES)
    give(client, battle, gericht, to("A-2"))
    for _ in range(3):
        desk(master, battle)
    first = ["1: Herd", "1: Opposition", "1: Company"]
    assert headings(client, battle) == first
    for _ in range(3):
        desk(master, battle)
    second = ["2: Herd", "2: Opposition", "2: Company"]
    assert (headings(client, battle), headings(master, battle)) == (second + first, second)


def test_the_list_of_steps_is_paged_from_the_latest(browse, gm, player, battle, gericht):
    rule(browse(gm), battle, "overrule/?kind=vit", unit=gericht.uid, vit=9)
    lengthen(battle, 130)
    pages = (browse(player).get(url(battle, f"steps/{query}")).text for query in ("", "?page=2"))
    listed = [sorted(map(int, re.findall(r">Step (\d+)<", page))) for page in pages]
    assert listed == [list(range(31, 131)), list(range(1, 31))]


def shared(client, battle):
    press(client, url(battle, "watch-link/"))
    return re.search(r'value="http://testserver(.*?)"', client.get(url(battle, "watch-link/")).text)[1]


def test_a_watcher_sees_the_play_but_no_waiting_order_and_no_way_in(browse, gm, player, battle, gericht):
    master, client = browse(gm), browse(player)
    load_dice(battle, gericht.uid)
    give(client, battle, gericht, to("A-3"), attack(gericht, "e1", 1), prose="Burn, he says.")
    link = shared(master, battle)
    assert "Burn, he says." not in browse().get(link).text
    desk(master, battle)
    page = browse().get(link)
    assert ("Burn, he says." in page.text, 'class="fight"' in page.text) == (True, True)
    assert (page["X-Robots-Tag"], page["Cache-Control"]) == ("noindex", "private, no-cache")
    assert not re.search(r'"/(campaigns|sheets)/', page.text)
    (piece,) = pieces(browse(), f"{link}replay/")
    assert piece["beats"] == next(pieces(client, url(battle, "replay/")))["beats"]


def test_a_gm_who_opens_the_link_sees_only_what_watchers_do(browse, gm, campaign, chapter, gericht):
    master, battle = browse(gm), begin(gm, campaign, gericht, text=f"Fog: 2{THREE_SIDES}")
    link = shared(master, battle)
    assert "Lion" in master.get(url(battle, "reel/")).text
    assert "Lion" not in master.get(link).text + master.get(f"{link}reel/").text


def test_a_revoked_link_never_works_again(browse, gm, battle):
    master = browse(gm)
    link = shared(master, battle)
    assert shared(master, battle) == link
    press(master, url(battle, "watch-link/"), revoke=1)
    assert not WatchLink.objects.exists()
    assert shared(master, battle) != link
    assert {browse().get(link + rest).status_code for rest in ("", "replay/", "reel/")} == {404}


def test_last_words_keep_their_face_once_the_speaker_has_fallen(browse, gm, player, battle):
    master = browse(gm)
    press(master, url(battle, "speak/"), speaker="e1", words="Tell my mother.")
    face = r'(?s)class="voiced">\s*(<img.*?>)'
    alive = re.search(face, browse(player).get(url(battle)).text)[1]
    rule(master, battle, "overrule/?kind=vit", unit="e1", vit=0)
    assert re.search(face, browse(player).get(url(battle)).text)[1] == alive
