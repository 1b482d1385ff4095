"""Sets of tiles as the bits of one integer, so that a whole army's reach takes a few shifts to work out."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

from akkad.rules.battle.ground import LARGEST_SIDE, TERRAIN_OF
from akkad.rules.battle.tiles import Tile

Region = int

# A spare column keeps a step off one edge from coming back in at the other.
_STRIDE = LARGEST_SIDE + 1
_TILES = [Tile(*divmod(index, _STRIDE)) for index in range(_STRIDE * LARGEST_SIDE)]
_BITS = {tile: 1 << index for index, tile in enumerate(_TILES) if tile.column < LARGEST_SIDE}
_EVERYWHERE = sum(_BITS.values())
_ADJACENT, _TWO_OFF, _UP_TO_TWO = range(1, 2), range(2, 3), range(1, 3)  # nearly every weapon's reach
_NAMES = [str(tile) for tile in _TILES]
_RUN = re.compile("1+")
_FLAGS = bytes.maketrans(b"01", b"\0\1")


def region(tiles: Iterable[Tile]) -> Region:
    bits = 0
    for tile in tiles:
        bits |= _BITS.get(tile, 0)
    return bits


def holds(area: Region, tile: Tile) -> bool:
    return bool(area & _BITS.get(tile, 0))


def spot(tile: Tile) -> Region:
    """The region of one tile."""
    return _BITS.get(tile, 0)


def tiles_of(area: Region) -> Iterator[Tile]:
    """In reading order."""
    while area:
        first = area & -area
        yield _TILES[first.bit_length() - 1]
        area ^= first


def names_of(area: Region) -> Iterator[str]:
    """Those of `tiles_of`, and far quicker for a wide area."""
    return compress(_NAMES, f"{area:b}"[::-1].encode().translate(_FLAGS))


def runs_of(area: Region) -> list[tuple[Tile, int]]:
    """Each unbroken stretch of a row, in reading order: its first tile and its length."""
    return [(_TILES[run.start()], len(run[0])) for run in _RUN.finditer(f"{area:b}"[::-1])]


def symbol_regions(rows: Iterable[str], symbols: Iterable[str]) -> dict[str, Region]:
    """Where each of the symbols stands in a map's rows, if it does."""
    digits = "".join([row.ljust(_STRIDE) for row in rows])[::-1]
    blank = dict.fromkeys(map(ord, set(digits)), "0")
    return {
        each: int(digits.translate(blank | {ord(each): "1"}), 2) for each in symbols if ord(each) in blank
    }


@lru_cache(maxsize=64)
def terrain_regions(rows: tuple[str, ...]) -> dict[str, Region]:
    """Where each terrain lies, by its key."""
    return {TERRAIN_OF[symbol].key: area for symbol, area in symbol_regions(rows, TERRAIN_OF).items()}


def facing(area: Region, down: int, right: int) -> Region:
    """The tiles from which one step that way, straight or aslant, leads into the area."""
    step = down * _STRIDE + right
    return (area >> step if step > 0 else area << -step) & _EVERYWHERE


def beside(area: Region) -> Region:
    return (area << 1 | area >> 1 | area << _STRIDE | area >> _STRIDE) & _EVERYWHERE


def at_distance(area: Region, distances: range) -> Region:
    """The tiles that lie at one of these distances from some tile of the area."""
    if distances == _ADJACENT:
        return beside(area)
    if distances in (_UP_TO_TWO, _TWO_OFF):
        left, right = area >> 1 & _EVERYWHERE, area << 1 & _EVERYWHERE
        found = left >> 1 | right << 1 | (left | right) << _STRIDE | (left | right) >> _STRIDE
        found |= area << 2 * _STRIDE | area >> 2 * _STRIDE
        return found & _EVERYWHERE | (beside(area) if 1 in distances else 0)
    farthest = min(distances.stop - 1, 2 * LARGEST_SIDE)
    if distances.start == 0 <= farthest:
        for _ in range(farthest):
            area |= beside(area)
        return area
    found, left, right = 0, area, area
    for across in range(farthest + 1):
        both = left | right
        for down in range(max(0, distances.start - across), farthest - across + 1):
            found |= both << down * _STRIDE | both >> down * _STRIDE
        left, right = left >> 1 & _EVERYWHERE, right << 1 & _EVERYWHERE
    return found & _EVERYWHERE


@lru_cache(maxsize=4096)
def around(tile: Tile, distances: range) -> Region:
    """`at_distance` from one tile, which is the same on every map."""
    return at_distance(spot(tile), distances)


class Flood(NamedTuple):
    """Everywhere that a walker gets to from a start. `spent[n]` is reached for exactly n movement."""

    spent: tuple[Region, ...]
    costs: Mapping[int, Region]
    stops: Region

    def within(self, budget: int) -> Region:
        return sum(self.spent[: budget + 1])

    def cost(self, tile: Tile) -> int | None:
        bit = spot(tile)
        for cost, area in enumerate(self.spent):
            if area & bit:
                return cost
        return None

    def path(self, tile: Tile) -> list[Tile]:
        """A cheapest way to a tile that was reached, without the start."""
        path, bit, left = [], spot(tile), self.cost(tile) or 0
        while left:
            path.append(_TILES[bit.bit_length() - 1])
            for cost, area in self.costs.items():
                if area & bit:
                    left -= cost
                    break
            earlier = beside(bit) & self.spent[left] & ~self.stops
            bit = earlier & -earlier
        return path[::-1]


def flood(start: Region, costs: Mapping[int, Region], budget: int, stops: Region = 0) -> Flood:
    """`costs` has the tiles that each cost enters. A walk may end on one of `stops` but not cross it."""
    stops &= ~start
    dearest = max(costs) if costs else 1
    # The fringes are padded, so that a step that costs more than has been spent comes from nowhere.
    spent, fringes, prices = [start], [0] * dearest + [beside(start)], costs.items()
    unreached, crossable, idle = ~start, ~stops, 0
    for _ in range(budget):
        fresh = 0
        for cost, area in prices:
            fresh |= fringes[-cost] & area
        fresh &= unreached
        if fresh:
            idle, unreached, onward = 0, unreached ^ fresh, fresh & crossable
            fringes.append(onward << 1 | onward >> 1 | onward << _STRIDE | onward >> _STRIDE)
        elif (idle := idle + 1) == dearest:
            break
        else:
            fringes.append(0)
        spent.append(fresh)
    return Flood(tuple(spent), costs, stops)
