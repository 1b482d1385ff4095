"""Where a charging unit goes while it has nobody to strike."""

from dataclasses import replace

import pytest

from akkad.rules.battle.plan import Stance
from akkad.rules.battle.state import Zone
from akkad.rules.battle.tactics import suggest
from akkad.rules.battle.tiles import read_tile
from akkad.rules.rulebook import BOOK
from tests.rules.battle.field import Field, go, who

BOW, SWORD = "Bronze Short Bow*", "Bronze Short Sword*"


def charging(drawing, weapon=SWORD, notes="", deployment=(), **others):
    field = Field(drawing, notes, foe1=who(weapon), **others).change("1", stance=Stance.CHARGE)
    field.battle = replace(field.battle, deployment=tuple(map(read_tile, deployment)))
    return field


def march(field, rounds=1):
    for _ in range(rounds):
        field.next_phase()
        field.next_phase(orders=suggest(field.battle, BOOK))
    return field


@pytest.mark.parametrize("between", ["p", "l", "#", "x"])
def test_an_archer_goes_where_it_can_shoot_across(between):
    field = march(charging(f"A {between} . . . . . . . . . . . 1", BOW), 2)
    assert (field.at("1"), field["A"].vit) == ("A-3", 28)


def test_an_archer_goes_where_it_can_shoot_across_a_glyph():
    field = charging("A . . . . . . . . . . . . 1", BOW)
    field.battle = replace(field.battle, zones=(Zone("barrier", read_tile("A-2"), "Company", 3),))
    assert march(field, 2)["A"].vit == 28


def test_an_archer_shoots_the_barricade_in_its_way():
    field = march(charging("A . . x . . . . . . . . . 1", BOW), 2)
    assert (field.at("1"), field.battle.ground.obstacle_at(read_tile("A-4")).vit) == ("A-6", 18)


def test_one_who_cannot_strike_across_a_lake_goes_to_its_shore():
    assert march(charging("A l l . . . . 1")).at("1") == "A-4"


@pytest.mark.parametrize(
    "drawing", ["A . . . . . . . 1 . . . . . . . .", ". . . . . . . . 1 . . . . . . . A"]
)
def test_in_fog_a_side_that_sees_nobody_makes_for_the_deployment_tiles(drawing):
    assert march(charging(drawing, notes="Fog: 1", deployment=["A-1"])).at("1") == "A-3"


def test_in_fog_it_makes_for_the_foe_that_its_side_sees_and_not_a_nearer_one():
    field = charging("B . . 1 . . . . . . . . . A 2", notes="Fog: 1").change("2", stance=Stance.HOLD)
    assert march(field).at("1") == "A-10"


def test_it_searches_where_a_foe_was_last_seen_and_then_the_deployment_tiles():
    drawing = ". . . . . . . . . . 1 . . A . . . . . . ."
    field = charging(drawing, notes="Fog: 3", deployment=["A-1"]).next_phase(2).do("A", go("A-20"))
    assert [march(field).at("1"), march(field).at("1")] == ["A-13", "A-7"]
