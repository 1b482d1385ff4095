"""The lines of a map's text that give its looks, as in “Road A-1 to A-6, B-6”."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice

from akkad.rules.battle.ground import Ground, read_tiles
from akkad.rules.battle.looks import LOOKS
from akkad.rules.battle.map_lines import MOST_MARKS, TILES_AND_DETAILS, TOO_MANY_MARKS
from akkad.rules.battle.slips import Slips
from akkad.rules.battle.tiles import TILE_NAME, Tile
from akkad.rules.refusal import Refusal

_NAMES = {name.removesuffix("s"): name for name in LOOKS}
LOOK = re.compile(rf"\s*(?a:({'|'.join(_NAMES)})){TILES_AND_DETAILS}", re.IGNORECASE)


def is_bare(line: re.Match[str]) -> bool:
    """Of all but its tiles, and the empty cells of a spreadsheet."""
    return not line["details"].strip(" \t,;.")


def is_title(line: re.Match[str], number: int) -> bool:
    """Above the grid, “Floor B1” and “Road to 66” name the map."""
    is_one = len(re.findall(rf"\b{TILE_NAME}", line["tiles"])) == 1
    return not is_bare(line) or (is_one and (number == 1 or "-" not in line["tiles"]))


def with_looks_read(ground: Ground, lines: Mapping[int, re.Match[str]], slips: Slips) -> Ground:
    named: dict[str, list[Tile]] = {name: [] for name in LOOKS}
    room = MOST_MARKS
    for number, line in lines.items():
        with slips.on_line(number):
            name = _NAMES[line[1].lower()]
            if not is_bare(line):
                raise Refusal(
                    f"“{line['details'].strip()[:40]}” means nothing here. "
                    f"A look takes only tiles, as in “{name.title()} B-2 to B-5, C-5”."
                )
            tiles = list(islice(read_tiles(ground, line["tiles"]), max(room, 0) + 1))
            if (room := room - len(tiles)) < 0:
                raise Refusal(TOO_MANY_MARKS)
            named[name] += tiles
    return ground.with_looks({tile: name for name, tiles in named.items() for tile in tiles})


def _rectangles(tiles: set[Tile]) -> Iterator[str]:
    for first in sorted(tiles):
        if first not in tiles:
            continue
        (top, left), (bottom, right) = first, first
        while Tile(top, right + 1) in tiles:
            right += 1
        columns = range(left, right + 1)
        while all(Tile(bottom + 1, column) in tiles for column in columns):
            bottom += 1
        tiles -= {Tile(row, column) for row in range(top, bottom + 1) for column in columns}
        yield str(first) if first == (bottom, right) else f"{first} to {Tile(bottom, right)}"


def look_lines(ground: Ground) -> Iterator[str]:
    for name in LOOKS:
        if tiles := {tile for tile, look in ground.look.items() if look == name}:
            yield f"{name.title()} {', '.join(_rectangles(tiles))}"
