"""The drawn land as layers of pictures, which SVG and PNG lay down alike."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import product
from operator import and_
from typing import NamedTuple

from akkad.rules.battle.ground import LARGEST_SIDE, Ground
from akkad.rules.battle.looks import LOOK_OF, LOOKS
from akkad.rules.battle.regions import (
    Region,
    beside,
    facing,
    region,
    symbol_regions,
    terrain_regions,
    tiles_of,
)
from akkad.rules.battle.tiles import Tile
from campaigns.battles.drawing.art import TERRAIN
from campaigns.battles.drawing.looks_art import (
    FLOWERS,
    FURNITURE,
    SHADE,
    Joins,
    bank,
    bridge,
    floor,
    road,
    stairs,
    turned,
)
from campaigns.battles.drawing.shapes import Art

Way = tuple[int, int]  # down and right
WAYS = NORTH, EAST, SOUTH, WEST = (-1, 0), (0, 1), (1, 0), (0, -1)
CORNERS = (NORTH, WEST), (NORTH, EAST), (SOUTH, EAST), (SOUTH, WEST)  # these and WAYS are as `Joins` has them


def _blooms(row: int, column: int) -> bool:
    """A scatter with no pattern that the eye finds."""
    place = row * (LARGEST_SIDE + 2) + column
    return (place * place + place // 3) % 19 == 7


BLOOMING = region(Tile(*each) for each in product(range(LARGEST_SIDE), repeat=2) if _blooms(*each))


class Layer(NamedTuple):
    name: str  # the same for the same picture, on any board
    art: Art
    area: Region


def _variants(
    name: str, draw: Callable[[Joins], Art], area: Region, joined: Sequence[Region]
) -> Iterator[Layer]:
    """`joined` has, for each field of `Joins`, the tiles where it holds."""
    groups: dict[tuple[bool, ...], Region] = {(): area}
    for mask in joined:
        groups = {
            (*joins, is_joined): part
            for joins, group in groups.items()
            for is_joined, part in ((False, group & ~mask), (True, group & mask))
            if part
        }
    for joins, part in groups.items():
        number = sum(is_joined << bit for bit, is_joined in enumerate(joins))
        yield Layer(f"{name}-{number}", draw(Joins(*joins)), part)


def _sides(onto: Region, exits: dict[Way, Region]) -> list[Region]:
    """`exits` are the tiles at which it runs on past each edge of the map."""
    return [facing(onto, *way) | exits[way] for way in WAYS]


def _all_round(onto: Region, exits: dict[Way, Region]) -> list[Region]:
    sides = dict(zip(WAYS, _sides(onto, exits), strict=True))
    corners = [
        sides[one]
        & sides[other]
        & (facing(sides[one], *other) | facing(sides[other], *one) | exits[one] & exits[other])
        for one, other in CORNERS
    ]
    return [*sides.values(), *corners]


def _crossings(name: str, draw: Callable[[Joins], Art], area: Region, flanks: Region) -> Iterator[Layer]:
    """Each leads between its flanks: north and south, unless more of them lie that way."""

    def flanked(way: Way) -> Region:
        found, reached = 0, flanks & ~area
        while reached := area & facing(reached, *way):
            found |= reached
        return found

    north, east, south, west = map(flanked, WAYS)
    across = north & south & ~(east & west) | (north | south) & ~(east | west)
    yield from _variants(name, draw, area & ~across, (0, facing(area, *EAST), 0, facing(area, *WEST)))
    sideways = 0, facing(area, *SOUTH), 0, facing(area, *NORTH)
    yield from _variants(f"{name}-across", lambda joins: turned(draw(joins)), across, sideways)


def _layers(ground: Ground) -> Iterator[Layer]:
    terrains, looks = defaultdict(int, terrain_regions(ground.rows)), dict.fromkeys(LOOKS, 0)
    for symbol, area in symbol_regions(ground.looks, LOOK_OF).items():
        looks[LOOK_OF[symbol]] = area & sum(terrains[key] for key in LOOKS[LOOK_OF[symbol]].shows_on)
    whole, laid, walls, bridges = (
        sum(terrains.values()),
        sum(looks.values()),
        terrains["wall"],
        looks["bridge"],
    )
    edges = {way: whole & ~facing(whole, *way) for way in WAYS}
    furnished, water = looks["pillar"] | looks["throne"], terrains["river"] | terrains["lake"]
    paved, ways = (looks["floor"] | furnished) & ~walls, laid & ~walls
    for key, art in TERRAIN.items():
        yield Layer(key, art, terrains[key] & ~ways)
        yield Layer(f"{key}-bare", art[:1], terrains[key] & looks["road"])
    yield Layer("flowers", FLOWERS, terrains["clear"] & ~laid & BLOOMING)
    deep = bridges & beside(terrains["lake"])
    yield Layer("lake-under", TERRAIN["lake"], deep)
    yield Layer("river-under", TERRAIN["river"], bridges & ~deep)
    if wet := water | bridges:
        shores = _all_round(wet, edges)
        yield from _variants("bank", bank, wet & ~reduce(and_, shores), shores)
    if paved:
        yield from _variants("floor", floor, paved, _sides(paved | looks["stairs"] | walls, edges))
    if roads := looks["road"]:
        exits = {
            (down, right): roads & edges[down, right] & facing(ways, -down, -right) for down, right in WAYS
        }
        yield from _variants("road", road, roads, _all_round(ways, exits))
    if bridges:
        yield from _crossings("bridge", bridge, bridges, water)
    if looks["stairs"]:
        yield from _crossings("stairs", stairs, looks["stairs"], walls | water | terrains["peak"])
    yield Layer("shade", SHADE, facing(walls, *NORTH) & whole & ~walls)
    standing = ways & ~furnished & ~terrains["clear"]
    for key, art in TERRAIN.items():
        yield Layer(f"{key}-on", art[1:], terrains[key] & standing)
    for name, art in FURNITURE.items():
        yield Layer(name, art, looks[name])


def wall_tiles(ground: Ground) -> list[Tile]:
    return list(tiles_of(terrain_regions(ground.rows).get("wall", 0)))


def land_layers(ground: Ground) -> list[Layer]:
    """Lowest first."""
    return [layer for layer in _layers(ground) if layer.area]
