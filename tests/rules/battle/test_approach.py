import pytest

from akkad.rules.battle.approach import closing_on
from akkad.rules.battle.orders import Order
from akkad.rules.battle.planning import sentence
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK
from tests.rules.battle.field import Field, who

SWORD = "Bronze Short Sword*"


def closing(drawing, *pieces, notes=""):
    battle = Field(drawing, notes, A=who(*pieces), foe1=who(SWORD)).battle
    return sentence(battle, BOOK, closing_on(battle, BOOK, Order("A"), battle.unit("1")))


def test_a_caster_stops_out_of_reach_of_the_counter():
    assert closing("A . . . 1", "Flame*") == "Hero A moves two tiles to A-3 and attacks Foe 1 with Flame."


def test_cover_is_worth_a_longer_walk():
    assert "to B-4 and attacks" in closing("A . . 1 / . . . f", SWORD)


def test_the_weapon_in_hand_is_kept_if_it_can_reach_and_changed_if_not():
    assert closing("A . . . 1", SWORD, "Flame").endswith("with Bronze Short Sword.")
    assert closing("A . . l 1", SWORD, "Flame").endswith("with Flame.")


def test_a_mine_of_ones_own_is_avoided_and_a_hidden_one_changes_nothing():
    assert "to B-3" in closing("A . 1 / . . .", SWORD, notes="Mine A-2: side Company")
    assert "to A-2" in closing("A . 1 / . . .", SWORD, notes="Mine A-2")


def test_a_foe_too_far_off_is_refused():
    with pytest.raises(Refusal, match="Hero A cannot get at Foe 1 this turn"):
        closing("A . . . . . . . 1", SWORD)
