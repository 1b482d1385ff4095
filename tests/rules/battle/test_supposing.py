"""Orders that assume a foe's fall, or come after a teammate's."""

from dataclasses import replace

import pytest

from akkad.rules.battle import planning
from akkad.rules.battle.orders import Order
from akkad.rules.battle.supposing import check_terms
from akkad.rules.battle.teamwork import in_resolving_order, outlook
from akkad.rules.battle.tiles import read_tile
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK
from tests.rules.battle.field import Field, act, attack, go, who

STRIKE = Order("A", (attack("1"),))
THROUGH = Order("B", (go("A-6"),), (go("A-2"),), assumes=("1",))


def doorway(vit=1):
    return Field("B . A 1 . . / C # # # # #", A=who("Iron Short Sword*"), foe1=who(vit=vit))


def turns(*waits, done=""):
    """Each is a unit, then whom it comes after."""
    field = Field("A B C D")
    for unit in done:
        field.change(unit, done=True)
    orders = [Order(wait[0], after=wait[1:]) for wait in waits]
    return "".join(order.unit for order in in_resolving_order(field.battle, orders))


def test_an_assumed_fall_opens_the_tile_and_the_way_beyond():
    battle, beyond = doorway().battle, {read_tile(tile) for tile in ("A-4", "A-5", "A-6")}
    assert not beyond & planning.destinations(battle, BOOK, Order("B")).keys()
    assert beyond <= planning.destinations(battle, BOOK, Order("B", assumes=("1",))).keys()


def test_the_sentence_gives_the_terms():
    assert planning.sentence(doorway().battle, BOOK, replace(THROUGH, after="A")) == (
        "After Hero A, if Foe 1 falls, Hero B moves five tiles to A-6 and waits. "
        "Failing that, Hero B moves one tile to A-2 and waits."
    )


@pytest.mark.parametrize(("vit", "tile"), [(1, "A-6"), (30, "A-2")])
def test_the_fallback_is_taken_if_he_stands(vit, tile):
    field = doorway(vit).next_phase(orders=[STRIKE, THROUGH])
    assert field.at("B") == tile
    assert ("Foe 1 still stands." in field.told) == (vit > 1)


def test_the_fallback_is_taken_though_the_first_choice_is_still_possible():
    field = doorway(30).next_phase(orders=[STRIKE, replace(THROUGH, actions=(act("wait"),))])
    assert field.at("B") == "A-2"


def test_others_plan_on_the_fallback_unless_they_assume_the_same():
    battle = doorway().battle
    assert str(outlook(battle, BOOK, [STRIKE, THROUGH]).battle.unit("B").tile) == "A-2"
    assert str(outlook(battle, BOOK, [STRIKE, THROUGH], ["1"]).battle.unit("B").tile) == "A-6"


def test_two_who_count_on_one_tile_clash():
    orders = [STRIKE, THROUGH, Order("C", (go("A-6"),), (act("wait"),), assumes=("1",))]
    assert outlook(doorway().battle, BOOK, orders).clashes == {
        "C": ["If Foe 1 falls: A-6 is taken by Hero B. The fallback will be tried."]
    }


def test_a_fall_that_nobody_works_for_is_a_clash():
    assert outlook(doorway().battle, BOOK, [THROUGH, STRIKE]).clashes == {
        "B": ["No earlier order attacks Foe 1, so the fallback is taken."]
    }


def test_an_order_goes_straight_after_the_one_that_it_waits_for():
    assert turns("AC", "B", "C", "D") == "BCAD"
    assert turns("AB", "BC", "C", "D") == "CBAD"
    assert turns("A", "B", "CA") == "ABC"


def test_waiting_for_one_with_no_order_is_to_go_last_unless_that_one_has_acted():
    assert turns("BA", "AD", "C") == "CAB"
    assert turns("AD", "C", done="D") == "AC"


def test_orders_that_wait_for_each_other_still_resolve():
    assert turns("AB", "BA", "C") == "CAB"


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        (replace(THROUGH, fallback=()), "Add a fallback, to say what Hero B does if Foe 1 stands"),
        (replace(THROUGH, assumes=("A",)), "has fallen already, or is out of sight"),
        (replace(THROUGH, assumes=tuple("12345")), "at most 4 foes"),
        (Order("B", after="B"), "another unit of its side"),
        (Order("B", after="1"), "another unit of its side"),
        (Order("B", after="nobody"), "another unit of its side"),
        (Order("B", after="A"), "Hero A already waits for Hero B, by way of Hero C"),
    ],
)
def test_terms_that_cannot_hold_are_refused(order, reason):
    with pytest.raises(Refusal, match=reason):
        check_terms(doorway().battle, [Order("A", after="C"), Order("C", after="B")], order)
