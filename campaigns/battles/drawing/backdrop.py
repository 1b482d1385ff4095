"""What lies over the GM's own picture: the tiles that play has changed, and the terrain as a layer."""

from collections.abc import Iterator
from typing import NamedTuple

from akkad.rules.battle.ground import SYMBOLS, Ground
from akkad.rules.battle.looks import Backdrop
from akkad.rules.battle.regions import terrain_regions
from akkad.rules.battle.tiles import Tile
from campaigns.battles.drawing.art import TERRAIN
from campaigns.battles.drawing.land import Layer
from campaigns.battles.drawing.shapes import SIDE, box, inset

CLEAR, BARRIERS = SYMBOLS["clear"], (SYMBOLS["obstacle"], SYMBOLS["wall"])
TINTS = {
    "forest": "#0f8a2e",
    "desert": "#ffd95e",
    "mountain": "#b9722a",
    "peak": "#6f6690",
    "river": "#3fc4ff",
    "lake": "#1247c9",
    "village": "#ff7a59",
    "fort": "#a45cff",
    "obstacle": "#ff4a2e",
    "wall": "#17110a",
}
TRACED = {key: (box(0, 0, SIDE, SIDE, f"{tint}66"), *inset(TERRAIN[key])) for key, tint in TINTS.items()}


class Changes(NamedTuple):
    borrowed: dict[Tile, Tile]  # a door or a wall that has gone takes the picture of the open tile beside it
    holes: list[Tile]  # through which the drawn land shows


def pictured(backdrop: Backdrop, tile: Tile) -> str:
    """The symbol of the terrain that the picture has there, if it reaches so far."""
    is_within = 0 <= tile.row < len(backdrop.rows) and 0 <= tile.column < len(backdrop.rows[0])
    return backdrop.rows[tile.row][tile.column] if is_within else ""


def _changed(ground: Ground, backdrop: Backdrop) -> Iterator[tuple[Tile, str, str]]:
    for row, (before, after) in enumerate(zip(backdrop.rows, ground.rows, strict=False)):
        for column, (was, now) in enumerate(zip(before, after, strict=False) if before != after else ()):
            if was != now:
                yield Tile(row, column), was, now


def changes(ground: Ground, backdrop: Backdrop) -> Changes:
    found, chests = Changes({}, []), {cache.tile for cache in ground.caches}
    for tile, was, now in _changed(ground, backdrop):
        # South first, since in most pictures that is the side from which a door is seen.
        beside = [each for each in tile.neighbours[::-1] if pictured(backdrop, each) == CLEAR]
        lender = next((each for each in beside if each not in chests), None)
        if lender and was in BARRIERS and now == CLEAR:
            found.borrowed[tile] = lender
        else:
            found.holes.append(tile)
    return found


def traced(ground: Ground) -> Iterator[Layer]:
    """Each terrain but the clear, as a tint and a small picture of itself."""
    for key, art in TRACED.items():
        if area := terrain_regions(ground.rows).get(key):
            yield Layer(f"traced-{key}", art, area)
