"""The drawn land as layers of pictures, which SVG and PNG lay down alike."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from akkad.rules.battle.ground import LARGEST_SIDE, SYMBOLS, TERRAIN_OF, Ground
from akkad.rules.battle.looks import LOOK_OF, LOOKS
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

# A place is a tile as one number, row * DOWN + column, since hundreds are compared with all their neighbours.
DOWN = LARGEST_SIDE + 2
STEPS = (-DOWN, 1, DOWN, -1)
KEYS = {symbol: terrain.key for symbol, terrain in TERRAIN_OF.items()}
Places = defaultdict[str, set[int]]


class Layer(NamedTuple):
    name: str  # the same for the same picture, on any board
    art: Art
    tiles: Sequence[tuple[int, int]]


def _layer(name: str, art: Art, places: Iterable[int]) -> Layer:
    return Layer(name, art, [divmod(place, DOWN) for place in places])


def _places(ground: Ground) -> tuple[Places, Places]:
    """Of each terrain, and of each look where it shows."""
    terrains: Places = defaultdict(set)
    looks: Places = defaultdict(set)
    for row, symbols in enumerate(ground.rows):
        for place, symbol in enumerate(symbols, row * DOWN):
            terrains[KEYS[symbol]].add(place)
    for row, (symbols, given) in enumerate(zip(ground.rows, ground.looks, strict=False)):
        for place, (symbol, look) in enumerate(zip(symbols, given, strict=False), row * DOWN):
            if (name := LOOK_OF.get(look)) and KEYS[symbol] in LOOKS[name].shows_on:
                looks[name].add(place)
    return terrains, looks


def _beyond(ground: Ground) -> set[int]:
    """The ring of places around the map."""
    ends = {row * DOWN + column for row in (-1, ground.height) for column in range(-1, ground.width + 1)}
    return ends | {row * DOWN + column for row in range(ground.height) for column in (-1, ground.width)}


def _variants(
    name: str, draw: Callable[[Joins], Art], found: Mapping[int, tuple[bool, ...]]
) -> Iterator[Layer]:
    places = defaultdict(list)
    for place, joins in found.items():
        places[joins].append(place)
    for joins in sorted(places):
        number = sum(joined << bit for bit, joined in enumerate(joins))
        yield _layer(f"{name}-{number}", draw(Joins(*joins)), places[joins])


def _sides(places: set[int], onto: set[int]) -> dict[int, tuple[bool, ...]]:
    return {at: (at - DOWN in onto, at + 1 in onto, at + DOWN in onto, at - 1 in onto) for at in places}


def _all_round(places: set[int], onto: set[int]) -> dict[int, tuple[bool, ...]]:
    return {
        at: (
            *(north, east, south, west),
            north and west and at - DOWN - 1 in onto,
            north and east and at - DOWN + 1 in onto,
            south and east and at + DOWN + 1 in onto,
            south and west and at + DOWN - 1 in onto,
        )
        for at, (north, east, south, west) in _sides(places, onto).items()
    }


def _crossings(
    name: str, draw: Callable[[Joins], Art], places: set[int], flanks: set[int]
) -> Iterator[Layer]:
    """Each leads between its flanks: north and south, unless more of them lie that way."""

    def flanked(place: int, step: int) -> bool:
        while place in places:
            place += step
        return place in flanks

    def lean(place: int) -> int:
        north, east, south, west = (flanked(place, step) for step in STEPS)
        return north + south - east - west

    sides, across = _sides(places, places), {place for place in places if lean(place) > 0}
    yield from _variants(
        name, draw, {at: (False, sides[at][1], False, sides[at][3]) for at in places - across}
    )
    sideways = {at: (False, sides[at][2], False, sides[at][0]) for at in across}
    yield from _variants(f"{name}-across", lambda joins: turned(draw(joins)), sideways)


def _layers(ground: Ground) -> Iterator[Layer]:
    (terrains, looks), beyond = _places(ground), _beyond(ground)
    laid, walls, bridges = set().union(*looks.values()), terrains["wall"], looks["bridge"]
    furnished, water = looks["pillar"] | looks["throne"], terrains["river"] | terrains["lake"]
    paved, ways = (looks["floor"] | furnished) - walls, laid - walls
    for key, art in TERRAIN.items():
        yield _layer(key, art, terrains[key] - ways)
        yield _layer(f"{key}-bare", art[:1], terrains[key] & looks["road"])
    meadow = terrains["clear"] - laid
    yield _layer("flowers", FLOWERS, (place for place in meadow if (place * place + place // 3) % 19 == 7))
    deep = {place for place in bridges if any(place + step in terrains["lake"] for step in STEPS)}
    yield _layer("lake-under", TERRAIN["lake"], deep)
    yield _layer("river-under", TERRAIN["river"], bridges - deep)
    shores = _all_round(water | bridges, water | bridges | beyond)
    yield from _variants("bank", bank, {place: joins for place, joins in shores.items() if not all(joins)})
    yield from _variants("floor", floor, _sides(paved, paved | looks["stairs"] | walls | beyond))
    exits = {at + step for at in looks["road"] for step in STEPS if at + step in beyond and at - step in ways}
    yield from _variants("road", road, _all_round(looks["road"], ways | exits))
    yield from _crossings("bridge", bridge, bridges, water)
    yield from _crossings("stairs", stairs, looks["stairs"], walls | water | terrains["peak"])
    yield _layer("shade", SHADE, {place + DOWN for place in walls} - walls - beyond)
    standing = ways - furnished - terrains["clear"]
    for key, art in TERRAIN.items():
        yield _layer(f"{key}-on", art[1:], terrains[key] & standing)
    for name, art in FURNITURE.items():
        yield _layer(name, art, looks[name])


def wall_tiles(ground: Ground) -> list[Tile]:
    rows = enumerate(ground.rows)
    return [
        Tile(row, at)
        for row, symbols in rows
        for at, symbol in enumerate(symbols)
        if symbol == SYMBOLS["wall"]
    ]


def land_layers(ground: Ground) -> list[Layer]:
    """Lowest first."""
    return [layer for layer in _layers(ground) if layer.tiles]
