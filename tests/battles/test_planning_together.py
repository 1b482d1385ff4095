"""Orders that lean on each other, through posting, the GM's desk, standing orders and rewinds."""

import re

import pytest

from akkad.rules.battle.orders import Action, Command, Order
from akkad.rules.house_rules import HouseRules
from campaigns.battles.models import StandingOrder
from campaigns.battles.play.drafting import Draft
from campaigns.battles.play.vantage import pending_orders
from tests.battles.war import attack, begin, desk, give, house, load_dice, rule, state_of, to, url

# Alicia is at A-1 and Gericht at A-2. Bandit A, e1, fills the way at A-4.
PASS = """
Name: The pass
@ @ . . . . . .
. . # # # # # #
Enemy A-4: Bandit, hold
Enemy A-8: Bandit, hold
"""
WAIT = (Action(Command.WAIT),)


@pytest.fixture
def battle(browse, gm, campaign, chapter, alicia, gericht):
    battle = begin(gm, campaign, alicia, gericht, text=PASS)
    rule(browse(gm), battle, "overrule/?kind=vit", unit="e1", vit=1)
    return battle


def in_turn(battle):
    state = state_of(battle)
    return [state.unit(each.unit).name for each in pending_orders(battle, state)]


def tile_of(battle, sheet):
    return str(state_of(battle).unit(sheet.uid).tile)


def slip_through(client, battle, alicia, gericht):
    return give(client, battle, alicia, to("A-5"), fallback=(to("B-1"),), assumes=("e1",), after=gericht.uid)


@pytest.mark.parametrize(("die", "tile"), [(1, "A-5"), (100, "B-1")])
def test_an_order_posted_first_waits_for_the_kill_that_it_counts_on(
    browse, gm, player, teammate, battle, alicia, gericht, die, tile
):
    load_dice(battle, gericht.uid, hit=die)
    slip_through(browse(teammate), battle, alicia, gericht)
    give(browse(player), battle, gericht, attack(gericht, "e1", 1))
    assert in_turn(battle) == ["Gericht", "Alicia"]
    assert battle.orders.get(unit=alicia.uid).sentence.startswith("After Gericht, if Bandit A falls, Alicia")
    desk(browse(gm), battle)
    assert tile_of(battle, alicia) == tile

    rule(browse(gm), battle, "steps/2/rewind/")
    assert in_turn(battle) == ["Gericht", "Alicia"]
    desk(browse(gm), battle)
    assert tile_of(battle, alicia) == tile


def test_an_assumption_without_a_fallback_is_refused(browse, teammate, battle, alicia):
    refused = give(browse(teammate), battle, alicia, to("A-5"), assumes=("e1",))
    assert "Add a fallback, to say what Alicia does if Bandit A stands" in refused.text
    assert not battle.orders.exists()


def test_a_fallback_that_is_seen_and_left_empty_is_a_wait(browse, teammate, battle, alicia):
    client, draft = browse(teammate), Draft(Order(alicia.uid, (to("A-5"),), assumes=("e1",)), True)
    page = client.get(url(battle, f"units/{alicia.uid}/?{draft.query}")).text
    assert "And if Bandit A stands? Alicia waits, unless you tap" in page
    assert 'name="else_wait"' in page
    give(client, battle, alicia, to("A-5"), assumes=("e1",), else_wait="on")
    assert battle.orders.get().order.fallback == WAIT


def test_two_cannot_wait_for_each_other(browse, player, teammate, battle, alicia, gericht):
    give(browse(teammate), battle, alicia, *WAIT, after=gericht.uid)
    refused = give(browse(player), battle, gericht, *WAIT, after=alicia.uid)
    assert "Alicia already waits for Gericht" in refused.text


def test_one_may_take_the_tile_of_a_teammate_who_posted_later(browse, gm, battle, alicia, gericht):
    client = browse(gm)
    give(client, battle, alicia, *WAIT)
    give(client, battle, gericht, to("A-3"))
    assert "A-2 is taken" in give(client, battle, alicia, to("A-2")).text
    give(client, battle, alicia, to("A-2"), after=gericht.uid)
    desk(client, battle)
    assert tile_of(battle, alicia) == "A-2"


def test_the_gm_cannot_shift_it_ahead_but_may_resolve_it_alone(browse, gm, battle, alicia, gericht):
    client = browse(gm)
    give(client, battle, gericht, attack(gericht, "e1", 1))
    slip_through(client, battle, alicia, gericht)
    for shift in (f"earlier {alicia.uid}", f"later {gericht.uid}"):
        assert "Alicia's order is to come after Gericht's" in desk(client, battle, shift).text
    desk(client, battle, f"resolve {alicia.uid}")
    assert tile_of(battle, alicia) == "B-1"


def test_it_waits_for_a_standing_order_too(browse, gm, battle, alicia, gericht):
    StandingOrder.objects.create(sheet=gericht, policy="evade")
    give(browse(gm), battle, alicia, *WAIT, after=gericht.uid)
    desk(browse(gm), battle)
    commands = [event.units[0] for event in battle.steps.latest("number").events if event.kind == "command"]
    assert (commands[0], commands[-1]) == (gericht.uid, alicia.uid)


def test_where_orders_resolve_on_posting_it_waits_and_then_follows(
    browse, gm, campaign, battle, alicia, gericht
):
    house(campaign, HouseRules(resolve_on_posting=True))
    load_dice(battle, gericht.uid)
    slip_through(browse(gm), battle, alicia, gericht)
    assert tile_of(battle, alicia) == "A-1"
    give(browse(gm), battle, gericht, attack(gericht, "e1", 1))
    assert tile_of(battle, alicia) == "A-5"


def page_of(client, battle, order, rest=""):
    return client.get(url(battle, f"units/{order.unit}/{rest}?{Draft(order).query}"))


def test_the_chance_of_an_assumed_fall_is_that_of_the_teammates_forecast(browse, gm, battle, alicia, gericht):
    client, order = browse(gm), Order(alicia.uid, (to("A-5"),), assumes=("e1",))
    assert "No earlier order attacks Bandit A" in page_of(client, battle, order, "peril/").text
    strike = Order(gericht.uid, (attack(gericht, "e1", 1),))
    foreseen = page_of(client, battle, strike).context["planner"].preview.bouts[0].forecast.defender.death
    give(client, battle, gericht, *strike.actions)
    shown = re.search(
        r"([\d.]+)%</b> that Bandit A falls to Gericht", page_of(client, battle, order, "peril/").text
    )
    assert float(shown[1]) == pytest.approx(100 * foreseen, abs=0.05)


def test_terms_that_name_nobody_are_dropped_with_a_word(browse, teammate, battle, alicia):
    order = Order(alicia.uid, WAIT, assumes=("e9", alicia.uid), after="e1")
    page = page_of(browse(teammate), battle, order)
    assert page.context["planner"].draft.order == Order(alicia.uid, WAIT)
    assert "It is assumed no more" in page.text


def test_the_danger_is_for_whoever_gives_the_order(browse, player, teammate, battle, alicia):
    order = Order(alicia.uid, (to("A-3"),))
    assert "to fall at A-3" in " ".join(page_of(browse(teammate), battle, order, "peril/").text.split())
    assert page_of(browse(player), battle, order, "peril/").status_code == 204
