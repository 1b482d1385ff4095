"""Each round's table talk."""

import json
import re

import pytest

from akkad.rules.battle.map_text import read_plan
from campaigns.battles.models import Remark
from campaigns.battles.talk.links import with_tiles_linked
from campaigns.battles.talk.mentions import Name, mentions_in
from campaigns.battles.talk.saying import LONGEST_REMARK, MOST_OF_ONE
from campaigns.notices.models import Kind, Notice
from campaigns.portable.personal import delete_account, own_data
from tests.battles.war import ROAD, begin, desk, rule, url
from tests.company import fresh, press

NAMES = [
    Name("Mira", [1]),
    Name("Mira Dawn", [2]),
    Name("Zoë the Bold", [3]),
    Name("old_tom", [4]),
    Name("Red Ana", [5]),
    Name("Red Ben", [6]),
    Name("Orphan", []),
    Name("🦊", [7]),
]


@pytest.mark.parametrize(
    ("text", "users"),
    [
        ("@Mira, take the door", {1}),
        ("@mira's left", {1}),
        ("(@MIRA DAWN!)", {2}),
        ("@Mira_Dawn and @miradawn", {2}),
        ("@Dawn", {2}),
        ("@zoe", {3}),
        ("@Zoë the Bold:@old tom", {3, 4}),
        ("@ Mira", {1}),
        ("＠Ana", {5}),
        ("@🦊 hello", {7}),
        ("write to mira@mira.example, or meet @ C-4", set()),
    ],
)
def test_a_name_is_read_as_people_type_it(text, users):
    assert mentions_in(text, NAMES) == (users, "")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("@Mirra?", "No notice for @Mirra: nobody here goes by that name."),
        ("@Red hold", "No notice for @Red: it could mean more than one."),
        ("@Orphan", "No notice for @Orphan: nobody plays that character."),
    ],
)
def test_a_mention_that_reaches_nobody_says_why(text, why):
    assert mentions_in(text, NAMES) == (set(), why)


@pytest.mark.parametrize(
    ("text", "tiles"),
    [
        ("B-3, b3, **C–12** or to A 4", ["B-3", "B-3", "C-12", "A-4"]),
        ("Z-9 is off the map; Bandit B 2 tiles off; it's a 5% shot; lab3; B-30", []),
        ("[B-3](https://example.org/b3) and https://example.org/b3", []),
    ],
)
def test_the_name_of_a_tile_on_the_map_is_a_link(text, tiles):
    assert re.findall('data-light="(.*?)"', with_tiles_linked(text, read_plan(ROAD).ground)) == tiles


@pytest.fixture
def battle(gm, campaign, chapter, alicia, gericht):
    return begin(gm, campaign, alicia, gericht)


def say(client, battle, text):
    return press(client, url(battle, "talk/say/"), remark=text)


def told():
    return sorted(each.user.username for each in Notice.objects.filter(kind=Kind.MENTION))


def test_the_company_reads_a_remark_as_text_and_those_named_are_told(browse, gm, player, teammate, battle):
    pulse = fresh(battle).pulse
    say(browse(player), battle, "@alicia @gm @Gericht <b>hold</b> B-3, @nobody")
    page = browse(teammate).get(url(battle, "talk/")).text
    assert "&lt;b&gt;hold&lt;/b&gt; <a" in page
    assert "No notice for @nobody" not in page
    assert "No notice for @nobody" in browse(player).get(url(battle, "talk/")).text
    assert told() == sorted([gm.username, teammate.username])
    assert fresh(battle).pulse == pulse


def test_an_open_page_hears_only_of_what_is_new(browse, player, teammate, battle):
    client = browse(teammate)
    stamp = re.search('stamp=(.*?)"', client.get(url(battle, "talk/")).text)[1]
    assert client.get(url(battle, f"talk/?stamp={stamp}")).status_code == 204
    say(browse(player), battle, "Mind the ford")
    assert "Mind the ford" in client.get(url(battle, f"talk/?stamp={stamp}")).text


def test_each_round_has_its_own_which_a_rewind_leaves(browse, gm, battle):
    client = browse(gm)
    say(client, battle, "First thoughts")
    desk(client, battle)
    desk(client, battle)
    say(client, battle, "Second thoughts")
    assert "First thoughts" not in client.get(url(battle, "talk/")).text
    assert "First thoughts" in client.get(url(battle, "talk/?round=1")).text
    rule(client, battle, "steps/1/rewind/")
    page = client.get(url(battle, "talk/?round=x")).text
    assert "First thoughts" in page
    assert "Round 2 (1)" in page


def test_only_its_writer_or_a_gm_removes_a_remark_and_its_notice(browse, gm, player, teammate, battle):
    for remover in (player, gm):
        say(browse(player), battle, "@Alicia oops")
        pk = Remark.objects.get().pk
        assert press(browse(teammate), url(battle, "talk/say/"), remove=pk).status_code == 403
        press(browse(remover), url(battle, "talk/say/"), remove=pk)
        assert (Remark.objects.count(), told()) == (0, [])


def test_it_is_kept_short_and_ends_with_the_battle(browse, gm, player, battle):
    client = browse(player)
    assert "at most 500" in say(client, battle, "x" * (LONGEST_REMARK + 1)).text
    assert "required" in say(client, battle, " \n").text
    Remark.objects.bulk_create(Remark(battle=battle, round=1, author=player) for _ in range(MOST_OF_ONE))
    assert "30 by one person" in say(client, battle, "One more").text
    rule(browse(gm), battle, "end/")
    assert "That battle is over" in say(browse(gm), battle, "Well fought").text
    assert Remark.objects.count() == MOST_OF_ONE


def test_it_is_ones_own_data_and_goes_with_the_account(browse, player, teammate, battle):
    say(browse(player), battle, "@Alicia go left")
    say(browse(teammate), battle, "@GM may I?")
    assert [row["text"] for row in json.loads(own_data(player))["battles.remark"]] == ["@Alicia go left"]
    delete_account(player)
    assert [remark.text for remark in Remark.objects.all()] == ["@GM may I?"]
    assert teammate.username not in told()


def test_the_watch_link_shows_none_of_it(browse, gm, player, battle):
    say(browse(player), battle, "Our secret plan")
    press(browse(gm), url(battle, "watch-link/"))
    link = re.search(r"/shared/battle/[\w-]+/", browse(gm).get(url(battle, "watch-link/")).text)[0]
    for rest in ("", "replay/", "reel/"):
        page = browse().get(link + rest).text
        assert "Our secret plan" not in page
        assert "talk/" not in page
