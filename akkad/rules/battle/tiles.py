"""Tiles, their names (row letter, then column number) and the shapes that they make."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from string import ascii_uppercase
from typing import NamedTuple

from akkad.rules.refusal import Refusal
from akkad.rules.wording import counted

LARGEST_SIDE = 40
TILE_NAME = r"([A-Za-z]{1,2})\s?[-–—_]?\s?([0-9]{1,3})"
NUMBER_WORDS = "no one two three four five six seven eight nine ten eleven twelve"
_WORDS = NUMBER_WORDS.split()


class Tile(NamedTuple):
    """Both count from 0, so A-1 is (0, 0)."""

    row: int
    column: int

    def __str__(self) -> str:
        return _NAMES.get(self) or f"{row_name(self.row)}-{self.column + 1}"

    def distance(self, other: "Tile") -> int:
        return abs(self[0] - other[0]) + abs(self[1] - other[1])

    @property
    def neighbours(self) -> "tuple[Tile, ...]":
        row, column = self
        return Tile(row - 1, column), Tile(row, column - 1), Tile(row, column + 1), Tile(row + 1, column)

    def toward(self, other: "Tile", steps: int) -> "Tile":
        """So many tiles along the row or column that leads to `other`; backward if `steps` is negative."""
        down, right = ((to > at) - (to < at) for at, to in zip(self, other, strict=True))
        return Tile(self.row + down * steps, self.column + right * steps)

    def within(self, radius: int) -> "Iterator[Tile]":
        """The diamond around it, itself included, whether on the map or not."""
        for down in range(-radius, radius + 1):
            span = radius - abs(down)
            for right in range(-span, span + 1):
                yield Tile(self.row + down, self.column + right)

    def square(self, radius: int) -> "list[Tile]":
        span = range(-radius, radius + 1)
        return [Tile(self.row + down, self.column + right) for down in span for right in span]


def row_name(row: int) -> str:
    """A to Z, then AA."""
    laps, letter = divmod(row, len(ascii_uppercase))
    return (row_name(laps - 1) if laps > 0 else "") + ascii_uppercase[letter]


def tiles_text(count: int) -> str:
    return f"{_WORDS[count]} tile{'s' * (count != 1)}" if count < len(_WORDS) else counted(count, "tile")


# Of the largest map. Every order and every page names tiles, and reads them.
_NAMES = {
    Tile(row, column): f"{row_name(row)}-{column + 1}"
    for row, column in product(range(LARGEST_SIDE), repeat=2)
}
_NAMED = {name: tile for tile, name in _NAMES.items()}


def read_tile(text: str) -> Tile:
    """Reads "D-12", "d12" and "D 12"."""
    if text in _NAMED:
        return _NAMED[text]
    found = re.fullmatch(TILE_NAME, text.strip())
    if not found or int(found[2]) == 0:
        raise Refusal(
            f"“{text.strip()[:20]}” is not a tile. Give a row letter and a column number, as in D-12."
        )
    row = 0
    for letter in found[1].upper():
        row = row * len(ascii_uppercase) + ascii_uppercase.index(letter) + 1
    return Tile(row - 1, int(found[2]) - 1)


def spans_text(tiles: Sequence[Tile], joint: str = ", ") -> str:
    """In their order, with a block of three or more as its corners: "A-1 to B-4, D-2"."""
    tiles, spans, start = tuple(tiles), [], 0
    while start < len(tiles):
        (row, column), width, height = tiles[start], 1, 1
        while tiles[start + width : start + width + 1] == ((row, column + width),):
            width += 1
        while tiles[start + width * height : start + width * (height + 1)] == tuple(
            (row + height, column + step) for step in range(width)
        ):
            height += 1
        size = width * height if width * height > 2 else 1
        spans.append(f"{tiles[start]} to {tiles[start + size - 1]}" if size > 1 else str(tiles[start]))
        start += size
    return joint.join(spans)
