from dataclasses import replace
from random import Random

import pytest

from akkad.rules.battle.ground import blank_ground
from akkad.rules.battle.looks import LOOKS
from akkad.rules.battle.map_text import read_plan, write_plan
from akkad.rules.battle.plan import Plan
from akkad.rules.battle.ready_maps import READY_MAPS
from akkad.rules.refusal import Refusal

GRID = "@ . r .\n. . . f\n"


def looks(text):
    return read_plan(text).ground.looks


def test_looks_have_lines_of_their_own_and_leave_the_terrain_alone():
    ground = read_plan(
        f"{GRID}Road B-1 to B-2\nBridge B-3\nPillar B-4\nThrone A-4\nStairs A-1\nFloor A-2"
    ).ground
    assert (ground.rows, ground.looks) == (("..r.", "...f"), ("sf.t", "rrbp"))


@pytest.mark.parametrize(
    "text",
    [
        f"{GRID}ROADS: b1, b2 and b3",
        f"{GRID}\n road at B 3 to B 1,,,\n",
        f"{GRID}Road B-1;;;\nRoad B–2\tB-3",
        f"Road B-1 to B-3\n{GRID}",
        f"Name: Ford\nRoad B-1\n{GRID}Road B-2, B-3.",
    ],
)
def test_a_look_is_read_as_people_type_it(text):
    assert looks(text) == ("....", "rrr.")


def test_a_pillar_stands_on_a_floor_whichever_line_comes_first():
    lines = ["Pillar A-2", "Floor A-1 to B-2"]
    assert {looks(GRID + "\n".join(order)) for order in (lines, lines[::-1])} == {("fp..", "ff..")}


@pytest.mark.parametrize("title", ["Floor B1", "Floor B-1", "Road to 66", "Bridge no 2 at dawn"])
def test_a_title_that_begins_like_a_look_is_still_a_title(title):
    assert read_plan(f"{title}\n{GRID}") == replace(read_plan(GRID), name=title)


def test_a_road_spelt_out_in_the_grid_is_still_only_clear():
    assert read_plan("road, bridge\nfloor, stair") == read_plan("..\n..")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Road C-1", "Line 3: C-1 is off the map"),
        ("Road A-1: paved", "Line 3: “paved” means nothing here"),
        ("Brige A-3", "Did you mean “Bridge”"),
        ("When round 2 starts:\n Fog: off\nRoad A-1", "Line 5: Events come last"),
        ("Floor " + "A1 to B4 " * 626, "more than 5,000 tiles"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_look_is_refused_with_its_cause(line, cause):
    with pytest.raises(Refusal, match=cause):
        read_plan(GRID + line)


def test_looks_are_written_as_rectangles():
    assert write_plan(read_plan(f"{GRID}Floor A1 A2 B1 B2 B4")).endswith("\nFloor A-1 to B-2, B-4\n")


@pytest.mark.parametrize("side", [1, 7, 40])
def test_any_looks_are_read_back_as_they_were_written(side):
    luck, ground = Random(side), blank_ground(side, side)
    strewn = {tile: luck.choice(list(LOOKS)) for tile in ground.terrain if luck.random() < 0.8}
    plan = Plan(ground.with_looks(strewn))
    assert read_plan(write_plan(plan)) == plan


def test_the_ready_maps_show_every_look_between_them():
    shown = [
        {look for tile, look in ground.look.items() if ground.at(tile).key in LOOKS[look].shows_on}
        for ground in (ready.plan.ground for ready in READY_MAPS.values())
    ]
    assert all(shown)
    assert set().union(*shown) == set(LOOKS)
