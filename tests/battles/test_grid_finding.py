from io import BytesIO
from random import Random

import pytest
from PIL import Image

from akkad.rules.battle.looks import Tracing
from akkad.rules.battle.tiles import Tile
from campaigns.battles.artworks import opened
from campaigns.battles.maps.picture.alike import alike
from campaigns.battles.maps.picture.cutting import cut, read_upload
from campaigns.battles.maps.picture.proposing import propose
from tests.battles.tilesets import KEEP, saved, tiled


def through(kind, picture):
    return Image.open(BytesIO(saved(picture, kind, quality=75))).convert("RGBA")


def cut_from(picture, *grid):
    return opened(cut(picture, Tracing("0" * 32, *picture.size, *grid), 10, 16)[0])


@pytest.mark.parametrize(
    ("kind", "times", "margin", "around"),
    [
        ("PNG", 1, 0, "white"),
        ("PNG", 1, 16, (0, 0, 0, 0)),
        ("PNG", 3, 11, "#806040"),
        ("JPEG", 1, 5, "white"),
        ("JPEG", 2, 0, "white"),
        ("WEBP", 1, 5, "black"),
    ],
)
def test_the_grid_of_a_tileset_map_is_found(kind, times, margin, around):
    picture = through(kind, tiled(KEEP, times, margin, around))
    assert propose(picture) == (16 * times, margin, margin, 10, 16, True)


def test_a_screenshot_may_have_tiles_of_no_whole_size():
    assert propose(tiled().resize((600, 375))) == (37.5, 0, 0, 10, 16, True)


def test_bricks_are_not_taken_for_tiles():
    assert propose(tiled(["####_###", "#_######", "########", "######_#"], times=3)).tile == 48


def test_a_painting_gets_a_usual_size_and_is_said_to_be_guessed():
    painting = Image.frombytes("RGB", (30, 20), Random(1).randbytes(1800)).resize((480, 320)).convert("RGBA")
    assert propose(painting) == (32, 0, 0, 10, 15, False)


def test_enlarged_pixel_art_is_cut_to_its_own_pixels_without_its_margin():
    assert cut_from(tiled(times=3, margin=7, around="red"), 48, 7, 7).tobytes() == tiled().tobytes()


def test_a_vast_enlargement_is_kept_at_its_own_size():
    rows = [(symbols * 3)[:40] for symbols in KEEP[:2]]
    assert read_upload(BytesIO(saved(tiled(rows, times=5)))).tobytes() == tiled(rows).tobytes()


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_each_tile_is_like_all_of_its_kind_and_no_other(kind):
    picture = cut_from(through(kind, tiled(margin=5, around="white")), 16, 5, 5)
    for symbol in set("".join(KEEP)):
        tiles = {Tile(y, x) for y, row in enumerate(KEEP) for x, drawn in enumerate(row) if drawn == symbol}
        assert alike(picture, 10, 16, [max(tiles)]) == tiles, symbol
