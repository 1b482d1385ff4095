from io import BytesIO

import pytest
from django.urls import reverse
from PIL import Image

from akkad.rules.battle.map_text import read_plan
from akkad.rules.battle.tiles import read_tile as at
from campaigns.battles.drawing.board import Board
from campaigns.battles.drawing.png import board_png
from campaigns.battles.drawing.svg import board_svg
from campaigns.battles.maps.edits import Brush, resized, stroke
from tests.battles.maps import toll_house
from tests.company import fresh, press

ROAD, GRASS = (0xDF, 0xC0, 0x8C), (0xC5, 0xCF, 0x8E)


def board(text):
    return Board(read_plan(text).ground)


def sides(text, tile):
    """The colours just inside its north, east, south and west sides."""
    picture, (row, column) = Image.open(BytesIO(board_png(board(text)))), at(tile)
    spots = (24, 2), (46, 16), (24, 46), (2, 16)
    return [picture.getpixel((30 + 48 * column + x, 30 + 48 * row + y)) for x, y in spots]


def test_a_road_reaches_only_the_sides_where_it_goes_on():
    assert sides("...\n...\n...\nRoad A-2, B-2, B-3", "B-2") == [ROAD, ROAD, GRASS, GRASS]


def test_a_road_leaves_the_map_where_it_heads_out_and_not_where_it_runs_along():
    assert sides("...\n...\nRoad A-1 to A-3", "A-1") == [GRASS, ROAD, GRASS, ROAD]


def test_a_road_at_one_edge_of_the_widest_map_does_not_join_one_at_the_other():
    widest = "\n".join(["." * 40] * 3)
    assert sides(f"{widest}\nRoad A-40, B-40, B-1, B-2", "A-40") == [ROAD, GRASS, ROAD, GRASS]


@pytest.mark.parametrize(("grid", "is_across"), [(".r.\n...\n.r.", True), ("...\nr.r\n...", False)])
def test_a_bridge_leads_from_bank_to_bank(grid, is_across):
    assert ("bridge-across" in board_svg(board(f"{grid}\nBridge B-2"))) is is_across


@pytest.mark.parametrize("look", ["Road", "Bridge", "Floor", "Stairs", "Pillar", "Throne"])
def test_each_look_shows_on_clear_ground_and_never_on_water(look):
    for draw in (board_svg, board_png):
        assert draw(board(f".r\n{look} A-1")) != draw(board(".r")) == draw(board(f".r\n{look} A-2"))


def test_a_look_keeps_its_tile_through_painting_and_resizing_until_it_is_erased():
    plan = stroke(read_plan("..\n..\nFloor B-2\nRoof B-2"), {at("B-2")}, Brush("forest"))
    plan = resized(plan, 3, 1, at_top=True, at_left=True)
    plan = stroke(plan, {at("C-1")}, Brush("erase"))
    assert (plan.ground.looks, plan.ground.roofs) == ((".", ".", "f"), ())
    assert stroke(plan, {at("C-1")}, Brush("erase")).ground == read_plan(".\n.\nf").ground


def test_a_look_changes_the_terrain_only_when_asked_and_check_tells_of_one_that_is_hidden(
    browse, gm, campaign
):
    row, client = toll_house(campaign), browse(gm)
    url = reverse("battles:map", args=[campaign.pk, row.pk])
    assert (
        "The bridge at A-4 is not drawn, since that tile is Wall"
        in press(client, url, tool="bridge", tiles="A-4").text
    )
    press(client, url, tool="throne", tiles="A-2", usual="on")
    assert (fresh(row).plan.ground.rows[0], fresh(row).plan.ground.looks[0]) == (".of###", ".t.b..")
