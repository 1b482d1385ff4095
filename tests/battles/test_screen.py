"""What the battle's screen is sent: the next taps, the danger zone and the arrows."""

import re

import pytest
from django.http import QueryDict

from akkad.rules.battle.orders import Action, Command, Order
from akkad.rules.battle.tiles import read_tile
from akkad.rules.rulebook import BOOK
from campaigns.battles.play.drafting import Draft, read_order
from campaigns.battles.play.planner import Planner
from campaigns.notices.models import Notice
from tests.battles.gate import GATE
from tests.battles.war import attack, begin, desk, give, state_of, to, url
from tests.characters import ALICIA, gear
from tests.company import enlist, fresh, press

YARD = "@ . . .\n. . f .\n. . . .\nEnemy A-4, C-3: Bandit, hold"


@pytest.fixture
def battle(gm, campaign, chapter, gericht, alicia):
    """Alicia is at A-1, and Gericht at B-1."""
    return begin(gm, campaign, alicia, gericht)


def tapping(client, battle, sheet, actions, *taps):
    asked = {"order": Draft(Order(sheet.uid, actions)).text, "tap": taps}
    return client.get(url(battle, f"units/{sheet.uid}/"), asked)


def led_to(leads, lead, tile):
    """As the page reads them."""
    return lead and lead["taps"].get(tile, led_to(leads, leads.get(lead["like"]), tile))


@pytest.mark.parametrize(
    ("text", "traits"), [(YARD, []), (YARD, ["Mounted"]), (GATE, [])], ids=["foot", "rider", "talk"]
)
def test_a_foreseen_tap_gives_the_order_that_asking_would(
    browse, gm, player, campaign, chapter, text, traits
):
    hero = enlist(player, ALICIA, campaign, traits=traits)
    battle = begin(gm, campaign, hero, text=text)
    state, leads = state_of(battle), browse(player).get(url(battle, f"units/{hero.uid}/leads/")).json()
    foreseen = 0
    for query, lead in leads.items():
        planner = Planner(state, BOOK, Draft(read_order(QueryDict(query)["order"], hero.uid)))
        for tile in state.ground.terrain:
            if answer := led_to(leads, lead, str(tile)):
                assert answer == planner.tapped(tile).query
                foreseen += 1
    assert foreseen > 5 * len([lead for lead in leads.values() if lead["like"]]) > 20


def test_a_lead_has_the_sentence_the_path_the_targets_and_the_chances(browse, player, battle, gericht):
    leads = browse(player).get(url(battle, f"units/{gericht.uid}/leads/")).json()
    moved = leads[led_to(leads, leads[Draft(Order(gericht.uid)).query], "B-3")]
    assert (moved["path"], moved["target"]) == ("B-1 B-2 B-3", "A-4")
    assert "Attack with Flame" in moved["commands"]
    struck = leads[led_to(leads, moved, "A-4")]
    assert "Gericht moves two tiles to B-3 and attacks Bandit A with Seep." in struck["said"]
    assert re.findall("that <bdi>(.*?)</bdi> falls", struck["said"]) == ["Gericht", "Bandit A"]


def test_only_one_who_can_give_the_order_is_sent_its_leads(browse, teammate, battle, gericht):
    for rest in (f"{gericht.uid}/leads/", f"{gericht.uid}/overlay/", "e1/leads/", "e9/overlay/"):
        assert browse(teammate).get(url(battle, f"units/{rest}")).status_code == 204


def test_a_tap_on_another_tile_keeps_the_command_if_it_can_be_given_from_there(
    browse, player, battle, gericht
):
    strike = attack(gericht, "e1", 1)

    def after(tile):
        return tapping(browse(player), battle, gericht, (to("B-3"), strike), tile).context["planner"]

    assert after("A-3").draft.order.actions == (to("A-3"), strike)
    assert after("C-2").draft.order.actions == (to("C-2"),)


def test_taps_that_come_together_are_taken_in_turn(browse, player, battle, gericht):
    page = tapping(browse(player), battle, gericht, (), "C-2", "C-12", "A-3", "A-4")
    assert page.context["planner"].draft.order.actions == (to("A-3"), attack(gericht, "e1"))
    asked = {"tap": ["C-2"] * 21}
    refused = browse(player).get(url(battle, f"units/{gericht.uid}/"), asked, headers={"HX-Request": "true"})
    assert (refused.status_code, "more than 20 taps" in refused.text) == (409, True)


def test_another_weapon_is_offered_for_the_same_target(browse, gm, player, campaign, chapter):
    hero = enlist(player, ALICIA, campaign, gear=gear("Iron Short Sword*", "Bronze Short Sword"))
    battle = begin(gm, campaign, hero)
    planner = tapping(browse(player), battle, hero, (to("A-3"), attack(hero, "e1"))).context["planner"]
    offered = [draft.order.actions for _, draft in planner.other_weapons()]
    assert offered == [(to("A-3"), attack(hero, "e1", 1))]


def test_the_danger_zone_is_a_foes_move_and_then_its_reach(browse, gm, player, campaign, chapter, gericht):
    battle = begin(gm, campaign, gericht, text="@ . . . . . . . . . . .\nEnemy A-12: Bandit")
    for rest in ("overlay/", f"units/{gericht.uid}/overlay/"):
        bandit = browse(player).get(url(battle, rest)).json()["units"]["e1"]
        # Six tiles of movement, and an axe.
        assert (bandit["foe"], min(map(read_tile, bandit["strikes"].split()))) == (True, read_tile("A-5"))


def test_an_unseen_foe_has_no_zone_but_for_the_gm(browse, gm, player, campaign, chapter, gericht):
    battle = begin(gm, campaign, gericht, text="Fog: 2\n@ . . . . .\nEnemy A-5: Bandit")
    zones = [browse(user).get(url(battle, "overlay/")).json()["units"] for user in (player, gm)]
    assert [len(each) for each in zones] == [1, 2]
    assert browse(player).get(url(battle, f"units/{gericht.uid}/overlay/")).json()["units"] == {}


def test_a_posted_order_is_an_arrow_for_its_own_side(browse, gm, player, teammate, battle, gericht, alicia):
    def arrows(user, rest="overlay/"):
        return browse(user).get(url(battle, rest)).json()["arrows"]

    give(browse(player), battle, gericht, to("B-3"), attack(gericht, "e1"))
    drawn = [{"unit": "Gericht", "path": "B-1 B-2 B-3", "step": 2, "aims": "A-4", "attacks": True}]
    assert arrows(teammate) == arrows(teammate, f"units/{alicia.uid}/overlay/") == drawn
    assert arrows(player, f"units/{gericht.uid}/overlay/") == []
    give(browse(player), battle, gericht, Action(Command.WAIT))
    desk(browse(gm), battle)
    assert (arrows(player), len(arrows(gm))) == ([], 2)


def test_a_poll_answers_by_the_pulse_that_its_reader_may_know(browse, gm, player, stranger, battle):
    type(battle).objects.update(pulse=fresh(battle).public_pulse + 7)
    secret, public = ({"pulse": pulse} for pulse in (fresh(battle).pulse, fresh(battle).public_pulse))

    def answers(client):
        return [client.get(url(battle), asked).status_code for asked in (secret, public)]

    master = browse(gm)
    assert [answers(each) for each in (master, browse(player), browse(stranger))] == [
        [204, 200],
        [200, 204],
        [404, 404],
    ]
    press(master, url(battle, "view-as/"), **{"as": "player"})
    assert answers(master) == [200, 204]


def test_the_screen_leads_to_the_battle_tabs_pages_and_the_inbox(browse, gm, player, campaign, battle):
    Notice.objects.exclude(pk=Notice.objects.filter(user=player).latest("pk").pk).update(is_read=True)
    master, own = (browse(user).get(url(battle)).text for user in (gm, player))
    for rest in ("bestiary/", "maps/", "pace/"):
        assert f'href="/campaigns/{campaign.pk}/{rest}"' in master
    assert "/maps/" not in own
    assert 'aria-label="Inbox, 1 new"' in own


def test_the_sheet_shows_a_player_their_own_posted_order(browse, player, teammate, battle, gericht):
    give(browse(player), battle, gericht, to("B-2"))
    posted = "<b>Posted.</b> Gericht moves one tile to B-2"
    assert posted in browse(player).get(url(battle)).text
    assert "<b>Posted.</b>" not in browse(teammate).get(url(battle)).text


def test_the_line_under_the_map_knows_what_a_tile_gives(browse, player, battle):
    page = browse(player).get(url(battle)).text
    assert "Forest (DEF +1, AVO +10)" in page
    assert "Clear Path (" not in page
