"""Sets of tiles as the bits of one integer, so that a whole army's reach takes a few shifts to work out."""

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


@lru_cache(maxsize=64)
def terrain_regions(rows: tuple[str, ...]) -> dict[str, Region]:
    """Where each terrain lies, by its key."""
    digits = "".join(row.ljust(_STRIDE) for row in rows)[::-1]
    blank = dict.fromkeys(map(ord, (*TERRAIN_OF, " ")), "0")
    return {
        terrain.key: int(digits.translate(blank | {ord(symbol): "1"}), 2)
        for symbol, terrain in TERRAIN_OF.items()
        if symbol in digits
    }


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
