"""What a character does when its player posts no order."""

from dataclasses import replace

import pytest

from akkad.rules.battle.orders import Order
from akkad.rules.battle.stances import Stance
from akkad.rules.battle.tactics import Policy, standing_order
from akkad.rules.combat.support import HEXES
from akkad.rules.rulebook import BOOK
from tests.rules.battle.field import Field, act, attack, cast, go, use, who

SWORD, WAIT = "Bronze Short Sword*", act("wait")
BRUTE = who(SWORD, MGT=30, SKI=30)


def ordered(field, policy, leader="", posted=()):
    return standing_order(field.battle, BOOK, "A", policy, leader, posted).actions


def test_waiting_ignores_a_foe_at_hand():
    assert ordered(Field("A 1", A=who(SWORD)), Policy.WAIT) == ()


def test_keeping_out_of_reach_goes_just_beyond_a_move_and_a_strike():
    field = Field("1 . . . A . . . . . . .", foe1=who(SWORD))
    assert ordered(field, Policy.EVADE) == (go("A-9"), WAIT)


def test_one_who_is_out_of_reach_stays_and_drinks_if_badly_hurt():
    drawing = "1 . . . . . . . A f"
    assert ordered(Field(drawing, foe1=who(SWORD)), Policy.EVADE) == (WAIT,)
    assert ordered(Field(drawing, A=who("Vulnerary (1)", vit=9)), Policy.EVADE)[-1] == use()


def test_following_makes_for_the_leader_or_without_one_for_the_company():
    field = Field("B . . . A . . . . . . . . . . C")
    assert ordered(field, Policy.FOLLOW, "C") == (go("A-11"), WAIT)
    assert ordered(field, Policy.FOLLOW, "nobody") == (go("A-3"), WAIT)


def test_healing_tends_the_worst_hurt_in_reach_and_walks_to_one_beyond_it():
    assert ordered(Field("B A . C", A=who("Heal"), B=who(vit=25), C=who(vit=5)), Policy.HEAL) == (
        go("A-3"),
        cast("C"),
    )
    far = Field("B A . . . . . . . . . C", A=who("Heal"), C=who(vit=5))
    assert ordered(far, Policy.HEAL) == (go("A-8"), WAIT)


def test_a_healer_does_not_walk_into_its_death():
    field = Field(
        "A . . . . . B . . . . 1 / . . . . . . . . . . . .",
        A=who("Heal"),
        B=who(vit=5),
        foe1=who("Flame*", MND=30, SKI=30),
    )
    assert cast("B") not in ordered(field, Policy.HEAL)


def test_fighting_attacks_with_a_fallback_or_advances():
    order = standing_order(Field("A . 1", A=who(SWORD)).battle, BOOK, "A", Policy.FIGHT)
    assert (order.actions, order.fallback) == ((go("A-2"), attack("1")), (go("A-2"), WAIT))
    assert ordered(Field("A . . . . . . . . . 1", A=who(SWORD)), Policy.FIGHT) == (go("A-7"), WAIT)


def test_fighting_stops_short_of_a_foe_that_would_kill():
    field = Field("A . . . . . . . . . 1", A=who(SWORD), foe1=BRUTE)
    assert ordered(field, Policy.FIGHT) == (go("A-3"), WAIT)


def test_it_leaves_a_posted_order_its_tile_and_a_doomed_foe():
    field = Field("1 . A B . 2", A=who(SWORD), B=who(SWORD, MGT=10, SKI=20), foe1=who(vit=3))
    assert ordered(field, Policy.FIGHT)[-1] == attack("1")
    assert ordered(field, Policy.FIGHT, posted=[Order("B", (go("A-2"), attack("1")))]) == (
        go("A-5"),
        attack("2"),
    )


@pytest.mark.parametrize("policy", Policy)
def test_no_unseen_foe_hidden_stat_or_stance_changes_it(policy):
    def order(drawing, stance, **stats):
        foe = who(SWORD, flags={"hidden": True}, **stats)
        field = Field(drawing, "Fog: 3", A=who(SWORD, "Heal"), B=who(vit=9), foe1=foe, foe2=BRUTE)
        return standing_order(field.change("1", stance=stance).battle, BOOK, "A", policy)

    one = order("2 . . . . . B A . 1 . . . .", Stance.HOLD, MGT=1)
    assert one == order(". . . . . . B A . 1 . . . 2", Stance.CHARGE, MGT=40, VIT=90, SPD=30)


def test_one_who_sleeps_or_has_acted_waits():
    field = Field("A 1", A=who(SWORD))
    assert ordered(Field("A 1", A=who(SWORD)).afflict("A", HEXES["Slumber"]), Policy.FIGHT) == ()
    field.battle = field.battle.with_unit(replace(field.battle.unit("A"), done=True))
    assert ordered(field, Policy.FIGHT) == ()
