"""Pictures of the looks, and of edges that follow what lies beside a tile."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from campaigns.battles.drawing.art import TERRAIN
from campaigns.battles.drawing.shapes import (
    GOLD,
    INK,
    RED,
    SIDE,
    Art,
    Point,
    Shape,
    box,
    disc,
    lines,
    polygon,
)

STONE, JOINT, KERB, SAND = "#ddd3bf", "#bfb39b", "#94876e", "#eee2b0"
BEYOND = -8  # an outline that leaves the tile is drawn this far out, where it is cut off


class Joins(NamedTuple):
    """Whether the same goes on past each side of a tile and, where both of its sides do, each corner."""

    north: bool = False
    east: bool = False
    south: bool = False
    west: bool = False
    north_west: bool = False
    north_east: bool = False
    south_east: bool = False
    south_west: bool = False

    @property
    def corners(self) -> tuple[tuple[bool, bool, bool], ...]:
        """Clockwise from the north-west: the side before it, the side after it, and the corner itself."""
        return tuple((self[turns - 1 if turns else 3], self[turns], self[4 + turns]) for turns in range(4))


def _turned(points: tuple[Point, ...], turns: int) -> tuple[Point, ...]:
    for _ in range(turns):
        points = tuple((SIDE - y, x) for x, y in points)
    return points


def turned(art: Art) -> Art:
    """By a quarter."""
    return tuple(replace(shape, points=_turned(shape.points, 1)) for shape in art)


def _outline(joins: Joins, margin: int) -> Iterator[Point]:
    for turns, (before, after, is_filled) in enumerate(joins.corners):
        points: tuple[Point, ...]
        if is_filled:
            points = ((BEYOND, BEYOND),)
        elif before and after:
            points = (
                (BEYOND, margin),
                (0, margin),
                (margin * 0.75, margin * 0.75),
                (margin, 0),
                (margin, BEYOND),
            )
        elif before or after:
            points = ((BEYOND, margin) if before else (margin, BEYOND),)
        else:
            points = tuple((margin + x, margin + y) for x, y in ((0, 9), (1, 5), (5, 1), (9, 0)))
        yield from _turned(points, turns)


@cache
def road(joins: Joins) -> Art:
    return (
        Shape("polygon", tuple(_outline(joins, 5)), "#dfc08c", "#b39562", 1.4),
        *lines("#c2a16b", 1.2, "11,13 14,12", "18,20 21,20"),
        disc(20, 11, 0.9, "#f3e2bd"),
        disc(12, 20, 0.9, "#f3e2bd"),
    )


@cache
def bank(joins: Joins) -> Art:
    """Drawn over water."""
    outline = tuple(_outline(joins, 0))
    closed = (*outline, *outline[:2])
    bare = (turns for turns, (before, after, _) in enumerate(joins.corners) if not (before or after))
    return (
        Shape("polyline", closed, "", "#d9f1f7", 8),
        Shape("polyline", closed, "", SAND, 5),
        *(Shape("polygon", _turned(((0, 0), (7, 0), (0, 7)), turns), SAND) for turns in bare),
    )


def _edged(joins: Joins, edge: Art) -> Art:
    """`edge` lies along the north side, and is turned to each side that does not go on."""
    sides = (turns for turns in range(4) if not joins[turns])
    return tuple(replace(shape, points=_turned(shape.points, turns)) for turns in sides for shape in edge)


FLOOR: Art = (
    box(0, 0, SIDE, SIDE, STONE),
    box(0, 0, 20, 16, "#e4dbc9"),
    box(12, 16, 20, 16, "#d6cbb5"),
    *lines(JOINT, 0.8, "0,16 32,16", "20,0 20,16", "12,16 12,32", "24,22 26,24 25,27"),
)


@cache
def floor(joins: Joins) -> Art:
    return FLOOR + _edged(joins, (box(0, 0, SIDE, 2, KERB),))


def bridge(joins: Joins) -> Art:
    """One that leads north and south, with a rail wherever water is beside it."""
    left, right = 0 if joins.west else 4, SIDE if joins.east else SIDE - 4
    rails = [x for x, is_open in ((left, joins.west), (right, joins.east)) if not is_open]
    return (
        box(left, 0, right - left, SIDE, "#c8965a"),
        *(box(left, y, right - left, 4, "#d6a86c") for y in (0, 8, 20)),
        *lines("#8a5f2e", 0.7, *(f"{left},{y} {right},{y}" for y in range(0, SIDE + 1, 4))),
        *(box(x - 1.5, -1, 3, SIDE + 2, "#8d5a2b", "#4d3118") for x in rails),
        *(disc(x, y, 2.2, "#b07c42", "#4d3118", 0.8) for x in rails for y in (4, 28)),
    )


def stairs(joins: Joins) -> Art:
    """Likewise, with a low wall beside them."""
    walls = [x for x, is_open in ((0, joins.west), (SIDE - 3, joins.east)) if not is_open]
    return (
        box(0, 0, SIDE, SIDE, "#efe7d6"),
        *(box(0, y, SIDE, 3.2, "#a89b82") for y in (4.8, 12.8, 20.8, 28.8)),
        *(box(0, y, SIDE, 0.9, "#7d715b") for y in (7.1, 15.1, 23.1, 31.1)),
        *(box(x, 0, 3, SIDE, KERB) for x in walls),
    )


FURNITURE: dict[str, Art] = {
    "pillar": (
        polygon("9,30 27,30 30,27 27,23 20,22", "#a89b82"),
        box(7, 24, 18, 5, "#cfc3a9", "#5d5240"),
        box(10, 7, 12, 17, "#f6efdf", "#5d5240"),
        box(18.5, 7.5, 3, 16, "#cfc3a9"),
        box(10.5, 10, 11, 3, "#3a5fb0"),
        *lines(KERB, 0.8, "13,15 13,22", "16,15 16,22"),
        box(7, 2.5, 18, 4.5, "#f6efdf", "#5d5240"),
    ),
    "throne": (
        box(3, 21, 26, 9, RED, "#5e140b"),
        polygon("9,20 9,6 12,5 16,1.5 20,5 23,6 23,20", GOLD, INK),
        box(12, 8, 8, 10, "#3a5fb0"),
        box(9, 18, 14, 7, GOLD, INK),
        box(11, 17, 10, 4, "#5b80d4"),
        *(box(x, 14, 4, 13, "#d9a52c", INK) for x in (6, 22)),
        disc(16, 5.5, 1.1, RED),
    ),
}
SHADE: Art = (box(0, 0, SIDE, 5, f"{INK}38"),)  # below a wall
FLOWERS: Art = (
    *(disc(x, y, 1.1, "#fffaf0") for x, y in ((21, 9), (25, 12), (11, 23))),
    disc(8, 20, 1.1, "#e9b93f"),
)

_ONWARD = Joins(north=True, south=True)
LOOK_PICTURES: dict[str, Art] = {
    "floor": FLOOR,
    "road": TERRAIN["clear"][:1] + road(Joins(east=True, south=True)),
    "bridge": TERRAIN["river"] + bridge(_ONWARD),
    "stairs": stairs(_ONWARD),
    **{name: FLOOR + art for name, art in FURNITURE.items()},
    "bare": (*TERRAIN["clear"], *lines(RED, 2.5, "8,24 24,8")),
}
