"""Regrouping lines so that each holds one label and all of its values."""

import re
from collections.abc import Iterator

from akkad.rules.terms import find_mastery
from sheets.forum.reading.markup import Line, words
from sheets.forum.reading.numbers import subject_of

MOST_CELLS = 4
_CELL = re.compile(r"[\d %/]{1,9}|[A-ES]|N/A", re.I)
_GROWTH = re.compile(r"growth(?: rate)?\W{1,4}\d{1,3} ?%?", re.I)
_NEXT_FIELD = re.compile(r"(?<!:) \| (?!growth:|growth rate:)(?=[a-z ]{2,20}+:)", re.I)


def one_field_each(lines: list[Line]) -> Iterator[Line]:
    """Parts "Name: Ur | Level: 3", and joins a table that was copied with each cell on its own line."""
    rows: list[list[Line]] = []
    open_row: list[Line] = []
    for line in lines:
        if open_row and _continues(open_row, line):
            open_row.append(line)
            continue
        rows.append([line])
        if line.masked:
            open_row = rows[-1]
    for first, *cells in rows:
        if cells:
            yield first.holding(" | ".join(cell.masked for cell in (first, *cells)))
        elif first.fold_title:
            yield first
        else:
            yield from map(first.holding, _NEXT_FIELD.split(first.masked))


def _continues(row: list[Line], line: Line) -> bool:
    label = row[0].masked
    if len(row) >= MOST_CELLS or len(label) > 30 or row[0].fold_title:
        return False
    if _GROWTH.fullmatch(line.masked):
        return bool(subject_of(words(label)))
    is_lone = not re.search(r"\d", label) and bool(subject_of(words(label)) or find_mastery(label))
    return is_lone and bool(_CELL.fullmatch(line.masked))
