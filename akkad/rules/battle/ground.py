"""The land of a map and the things that lie on it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from akkad.rules.battle.looks import LOOK_OF, LOOKS, NO_LOOK, Backdrop
from akkad.rules.battle.sides import OPPOSITION
from akkad.rules.battle.tiles import LARGEST_SIDE as LARGEST_SIDE
from akkad.rules.battle.tiles import TILE_NAME, Tile, read_tile
from akkad.rules.catalogue import TERRAINS, Terrain
from akkad.rules.refusal import Refusal

OBSTACLE_VIT = 20
SYMBOLS = {
    "clear": ".",
    "forest": "f",
    "desert": "s",
    "mountain": "m",
    "peak": "p",
    "river": "r",
    "lake": "l",
    "village": "v",
    "fort": "o",
    "obstacle": "x",
    "wall": "#",
}
TERRAIN_OF = {symbol: TERRAINS[key] for key, symbol in SYMBOLS.items()}
_SPAN = re.compile(rf"(?P<first>\b{TILE_NAME})(?:\s+to\s+(?P<last>{TILE_NAME}))?", re.IGNORECASE)


@dataclass(frozen=True)
class Obstacle:
    """What stands on an obstacle tile. A tile with no record holds a plain one."""

    tile: Tile
    door: bool = False
    vit: int = OBSTACLE_VIT
    sealed: bool = False  # by magic: no key or Locksmith opens it

    @property
    def name(self) -> str:
        return "door" if self.door else "obstacle"


@dataclass(frozen=True)
class Cache:
    """A chest, or a village that has something for its first visitor."""

    tile: Tile
    kind: Literal["chest", "village"] = "chest"
    gear: tuple[str, ...] = ()
    aurums: int = 0
    sealed: bool = False
    opened: bool = False


@dataclass(frozen=True)
class Mine:
    tile: Tile
    side: str = OPPOSITION  # it is hidden from this side's foes
    layer: str = ""  # the unit that laid it, if any


@dataclass(frozen=True)
class Patch:
    """One tile, with what play can change on it."""

    tile: Tile
    terrain: str
    obstacle: Obstacle | None = None
    cache: Cache | None = None


@dataclass(frozen=True)
class Ground:
    rows: tuple[str, ...]  # one of SYMBOLS for each tile
    obstacles: tuple[Obstacle, ...] = ()
    caches: tuple[Cache, ...] = ()
    mines: tuple[Mine, ...] = ()
    roofs: tuple[Tile, ...] = ()
    unbreakable: tuple[Tile, ...] = ()  # walls and obstacles that not even a Demolisher can bring down
    looks: tuple[str, ...] = ()  # a look's symbol or NO_LOOK for each tile; no rows if it has none
    backdrop: Backdrop | None = None

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @cached_property
    def terrain(self) -> dict[Tile, Terrain]:
        """Every tile of the map, in reading order."""
        return {
            Tile(row, column): TERRAIN_OF[symbol]
            for row, symbols in enumerate(self.rows)
            for column, symbol in enumerate(symbols)
        }

    @cached_property
    def look(self) -> dict[Tile, str]:
        """The tiles that have one of LOOKS, whether or not their terrain lets it show."""
        return {
            Tile(row, column): LOOK_OF[symbol]
            for row, symbols in enumerate(self.looks[: self.height])
            for column, symbol in enumerate(symbols[: self.width])
            if symbol in LOOK_OF
        }

    def with_looks(self, looks: Mapping[Tile, str]) -> "Ground":
        """These in place of all that it has."""
        rows = [[NO_LOOK] * self.width for _ in self.rows] if looks else []
        for tile, name in looks.items():
            rows[tile.row][tile.column] = LOOKS[name].symbol
        return replace(self, looks=tuple(map("".join, rows)))

    def __contains__(self, tile: Tile) -> bool:
        return 0 <= tile[0] < len(self.rows) and 0 <= tile[1] < len(self.rows[0])

    def at(self, tile: Tile) -> Terrain:
        (row, column), rows = tile, self.rows
        if 0 <= row < len(rows) and 0 <= column < len(rows[0]):
            return TERRAIN_OF[rows[row][column]]
        raise Refusal(f"{tile} is off the map, which ends at {Tile(self.height - 1, self.width - 1)}.")

    def obstacle_at(self, tile: Tile) -> Obstacle | None:
        if self.at(tile).key != "obstacle":
            return None
        return next((obstacle for obstacle in self.obstacles if obstacle.tile == tile), Obstacle(tile))

    def cache_at(self, tile: Tile) -> Cache | None:
        return next((cache for cache in self.caches if cache.tile == tile), None)

    def is_covered(self, tile: Tile) -> bool:
        return self.at(tile).key in ("village", "fort") or tile in self.roofs

    def painted(self, tile: Tile, terrain: str) -> "Ground":
        """With another terrain, by its key, on one tile. Any obstacle's record there is gone."""
        self.at(tile)
        if terrain not in SYMBOLS:
            raise Refusal(f"There is no terrain called “{terrain[:20]}”.")
        old = self.rows[tile.row]
        row = old[: tile.column] + SYMBOLS[terrain] + old[tile.column + 1 :]
        return replace(
            self,
            rows=(*self.rows[: tile.row], row, *self.rows[tile.row + 1 :]),
            obstacles=tuple(obstacle for obstacle in self.obstacles if obstacle.tile != tile),
        )

    def with_obstacle(self, obstacle: Obstacle) -> "Ground":
        ground = self.painted(obstacle.tile, "obstacle")
        return replace(ground, obstacles=(*ground.obstacles, obstacle))

    def with_cache(self, cache: Cache) -> "Ground":
        return replace(self, caches=(*(other for other in self.caches if other.tile != cache.tile), cache))

    def patch_at(self, tile: Tile) -> Patch:
        recorded = next((obstacle for obstacle in self.obstacles if obstacle.tile == tile), None)
        return Patch(tile, self.at(tile).key, recorded, self.cache_at(tile))

    def with_patch(self, patch: Patch) -> "Ground":
        ground = (
            self.with_obstacle(patch.obstacle) if patch.obstacle else self.painted(patch.tile, patch.terrain)
        )
        return ground.with_cache(patch.cache) if patch.cache else ground

    def without_mine(self, tile: Tile) -> "Ground":
        return replace(self, mines=tuple(mine for mine in self.mines if mine.tile != tile))


def read_tiles(ground: Ground, text: str) -> Iterator[Tile]:
    for span in _SPAN.finditer(text):
        corners = read_tile(span["first"]), read_tile(span["last"] or span["first"])
        for corner in corners:
            ground.at(corner)
        rows, columns = (range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True))
        yield from (Tile(row, column) for row in rows for column in columns)


def check_size(height: int, width: int) -> None:
    if not (1 <= height <= LARGEST_SIDE and 1 <= width <= LARGEST_SIDE):
        raise Refusal(
            f"A map has 1 to {LARGEST_SIDE} rows and 1 to {LARGEST_SIDE} columns. "
            f"This one has {height:,} by {width:,}."
        )


def blank_ground(height: int, width: int) -> Ground:
    check_size(height, width)
    return Ground((SYMBOLS["clear"] * width,) * height)
