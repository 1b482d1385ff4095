"""The few shapes that the art is made of, so that SVG and PNG draw the same pictures."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from akkad.rules.battle.tiles import Tile

SIDE = 32  # of a tile
INK = "#2b2116"
PAPER = "#fffaf0"
GOLD, LAPIS, RED = "#f0c24b", "#23448f", "#a8281a"

Point = tuple[float, float]


@dataclass(frozen=True)
class Shape:
    kind: Literal["polygon", "polyline", "circle"]
    points: tuple[Point, ...]  # for a circle, its centre
    fill: str = ""
    stroke: str = ""
    width: float = 1
    radius: float = 0


Art = tuple[Shape, ...]


def _points(text: str) -> tuple[Point, ...]:
    return tuple((float(x), float(y)) for x, y in (pair.split(",") for pair in text.split()))


def polygon(points: str, fill: str, stroke: str = "", width: float = 1) -> Shape:
    return Shape("polygon", _points(points), fill, stroke, width)


def box(x: float, y: float, across: float, down: float, fill: str, stroke: str = "") -> Shape:
    return Shape("polygon", ((x, y), (x + across, y), (x + across, y + down), (x, y + down)), fill, stroke)


def disc(x: float, y: float, radius: float, fill: str, stroke: str = "", width: float = 1) -> Shape:
    return Shape("circle", ((x, y),), fill, stroke, width, radius)


def lines(stroke: str, width: float, *strokes: str) -> Art:
    return tuple(Shape("polyline", _points(points), "", stroke, width) for points in strokes)


def enlarged(art: Art, times: float = 2.4) -> Art:
    """A badge, made to fill a tile."""
    across, down = zip(*(point for shape in art for point in shape.points), strict=True)
    x, y = (min(across) + max(across)) / 2, (min(down) + max(down)) / 2
    return tuple(
        replace(
            shape,
            points=tuple((SIDE / 2 + (a - x) * times, SIDE / 2 + (b - y) * times) for a, b in shape.points),
            width=shape.width * times,
            radius=shape.radius * times,
        )
        for shape in art
    )


def inset(art: Art, times: float = 0.4375) -> Art:
    """Made small and framed, in a tile's lower right corner."""
    start, side = (SIDE - 1) - SIDE * times, SIDE * times
    small = (
        replace(
            shape,
            points=tuple((round(start + x * times, 1), round(start + y * times, 1)) for x, y in shape.points),
            width=round(shape.width * times, 2),
            radius=round(shape.radius * times, 2),
        )
        for shape in art
    )
    return box(start, start, side, side, PAPER), *small, box(start, start, side, side, "", INK)


def corner(tile: Tile) -> tuple[int, int]:
    return tile.column * SIDE, tile.row * SIDE


def borders(tiles: Collection[Tile]) -> Iterator[tuple[int, int, int, int]]:
    """The outline of a region: where each edge starts, and how far across and down it runs."""
    inside: set[tuple[int, int]] = set(tiles)
    for row, column in sorted(inside):
        x, y = column * SIDE, row * SIDE
        if (row - 1, column) not in inside:
            yield x, y, SIDE, 0
        if (row, column - 1) not in inside:
            yield x, y, 0, SIDE
        if (row, column + 1) not in inside:
            yield x + SIDE, y, 0, SIDE
        if (row + 1, column) not in inside:
            yield x, y + SIDE, SIDE, 0
