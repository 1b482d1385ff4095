"""The grid of a map as text: one symbol or terrain name a tile, with or without labels and separators."""

import re
from collections.abc import Sequence
from itertools import chain, pairwise

from akkad.rules.battle.ground import SYMBOLS, check_size
from akkad.rules.battle.tiles import Tile, row_name
from akkad.rules.catalogue import TERRAINS
from akkad.rules.refusal import Refusal
from akkad.rules.terms import name_key

DOOR, CHEST, DEPLOYMENT = "+", "$", "@"
LEGEND = {symbol: TERRAINS[key].name for key, symbol in SYMBOLS.items()} | {
    DOOR: "Door",
    CHEST: "Chest",
    DEPLOYMENT: "Deployment tile",
}
_OTHER_SYMBOLS = {"_": ".", "-": ".", "·": ".", "=": ".", "~": "r", "^": "p", "h": "m", "w": "#"}
_OTHER_NAMES = {
    ".": "clear,path,plain,grass,road,bridge,floor,stair",
    "f": "wood,tree",
    "s": "sand",
    "m": "hill",
    "l": "sea",
    "v": "house",
    "x": "snag,weak wall",
    "#": "cliff,fence",
    DEPLOYMENT: "deploy,deployment,start",
}
_WORDS = {
    name_key(name): symbol
    for symbol, label in LEGEND.items()
    for name in (label, *filter(None, _OTHER_NAMES.get(symbol, "").split(",")))
}


def _symbol(cell: str) -> str | None:
    letter = cell.casefold()
    if letter in LEGEND:
        return letter
    return _OTHER_SYMBOLS.get(letter) or _WORDS.get(name_key(cell)) if cell.strip("_") else "."


def _cells(line: str) -> list[str]:
    if re.search(r"[|,;\t]", line):
        unframed = line.strip().removeprefix("|").removesuffix("|") if "|" in line else line
        return [cell.strip(' "') for cell in re.split(r"[|,;\t]", unframed)]
    words = line.replace("…", "...").split()
    return [cell for word in words for cell in ([word] if len(word) > 2 and _symbol(word) else word)]


def _is_ruling(line: str) -> bool:
    """Column numbers, or a line drawn across a table."""
    numbers = re.search(r"\d", line) and not re.search(r"[^\d\s|,;\"]", line)
    return bool(numbers or re.fullmatch(r"[\s|+:=-]*--[\s|+:=-]*|[\s,;]*", line))


def _is_title(line: str, following: Sequence[str]) -> bool:
    """Words on top, and not a first row with a slip in it."""
    cells = _cells(line)
    if not following or not re.search(r"[^\W\d_]{3}", line) or _label(line, 0):
        return False
    unknown = sum(_symbol(cell) is None for cell in cells)
    if unknown > 1 or _label(following[0], 0):
        return True
    return line.strip().istitle() and len(cells) != len(_cells(following[0]))


def _label(line: str, row: int) -> re.Match[str] | None:
    return re.match(rf"[ |]*\"?{row_name(row)}\"?(?: *(?=\|)| *[,;\t:)]| |$)", line, re.IGNORECASE)


def first_row(lines: Sequence[str]) -> int:
    """The place among the lines at which the grid starts, below any title."""
    places = (place for place, line in enumerate(lines) if not _is_ruling(line))
    for place, following in pairwise(chain(places, [len(lines)])):
        if not _is_title(lines[place], lines[following : following + 1]):
            return place
    return len(lines)


def read_grid(lines: Sequence[str]) -> tuple[str, list[str]]:
    """The title, if there is one on top, and the rows in the symbols of LEGEND."""
    start = first_row(lines)
    titles = [line.strip(" \t#*,;") for line in lines[:start] if not _is_ruling(line)]
    lines = [line for line in lines[start:] if not _is_ruling(line)]
    if not lines:
        raise Refusal("There is no grid here. Paste one row a line, such as “. . f f #”.")
    check_size(len(lines), 1)
    if _label(lines[0], 0):
        lines = [_unlabelled(line, row) for row, line in enumerate(lines)]
    grid = [_cells(line) for line in lines]
    while all(len(cells) > 1 and not cells[-1] for cells in grid):
        grid = [cells[:-1] for cells in grid]
    check_size(len(grid), max(map(len, grid)))
    rows = [_row(cells, row) for row, cells in enumerate(grid)]
    widths = [len(row) for row in rows]
    usual = max(widths, key=widths.count)
    for row, width in enumerate(widths):
        if width != usual:
            raise Refusal(
                f"Row {row_name(row)} ends at column {width}, but row {row_name(widths.index(usual))} "
                f"ends at column {usual}. Make every row as long."
            )
    return next(iter(titles), ""), rows


def _unlabelled(line: str, row: int) -> str:
    if label := _label(line, row):
        return line[label.end() :]
    raise Refusal(f"Row {row_name(row)} should come next, but the line there starts “{line.strip()[:12]}”.")


def _row(cells: list[str], row: int) -> str:
    symbols = ""
    for column, cell in enumerate(cells):
        symbol = _symbol(cell)
        if symbol is None:
            known = ", ".join(f"{symbol} {name.lower()}" for symbol, name in LEGEND.items())
            raise Refusal(
                f"Row {row_name(row)}, column {column + 1} ({Tile(row, column)}) has “{cell[:20]}”, "
                f"which is no terrain. Use one of these: {known}."
            )
        symbols += symbol
    return symbols


def write_grid(rows: Sequence[str]) -> list[str]:
    numbers = "".join(f"{column + 1:>3}" for column in range(len(rows[0])))
    return [f"  {numbers}", *(f"{row_name(row):<4}{'  '.join(symbols)}" for row, symbols in enumerate(rows))]
