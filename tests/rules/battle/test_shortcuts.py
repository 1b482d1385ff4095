"""Quick ways to an answer give what the plain way does."""

import pytest

from akkad.rules.battle.ground import LARGEST_SIDE
from akkad.rules.battle.movement import movement_of
from akkad.rules.battle.orders import Command, Order
from akkad.rules.battle.regions import at_distance, names_of, region, tiles_of
from akkad.rules.battle.teamwork import outlook
from akkad.rules.battle.tiles import Tile, read_tile
from akkad.rules.rulebook import BOOK
from tests.rules.battle.field import Field, attack, go, who

LAST = LARGEST_SIDE - 1
EVERY_TILE = [Tile(row, column) for row in range(LARGEST_SIDE) for column in range(LARGEST_SIDE)]


@pytest.mark.parametrize("distances", [range(1, 2), range(2, 3), range(1, 3), range(2, 4)])
def test_no_reach_wraps_round_an_edge(distances):
    for start in (Tile(row, column) for row in (0, 5, LAST) for column in (0, 1, 5, LAST - 1, LAST)):
        found = list(tiles_of(at_distance(region([start]), distances)))
        assert found == [tile for tile in EVERY_TILE if start.distance(tile) in distances]


def test_a_region_is_named_in_reading_order():
    assert list(names_of(region([Tile(26, 0), Tile(0, 0), Tile(1, 11)]))) == ["A-1", "B-12", "AA-1"]
    assert list(names_of(0)) == []


def test_foes_of_one_kind_share_no_number_in_which_they_differ():
    field = Field("A . 1 2", foe2=who(traits=["Mounted"]))
    battle = field.battle.with_sums_shared()
    assert [movement_of(battle.unit(mark), BOOK) for mark in "12"] == [6, 8]


def test_an_outlook_gives_the_course_of_each_possible_order():
    field = Field("A . . 1 . . . . . . . . . . B", A=who("Flame*", traits=["Mounted"]))
    orders = [Order("A", (go("A-3"), attack("1"), go("A-2"))), Order("B", (go("A-5"),))]
    found = outlook(field.battle, BOOK, orders)
    assert list(found.clashes) == ["B"]
    path = tuple(map(read_tile, ["A-1", "A-2", "A-3", "A-2"]))
    assert found.courses == {"A": (path, 2, Command.ATTACK, (read_tile("A-4"),))}
