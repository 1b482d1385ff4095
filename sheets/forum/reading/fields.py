"""Regrouping lines so that each holds one label and all of its values."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from akkad.rules.terms import Stat, find_mastery, find_stat
from sheets.forum.reading.headings import Section, section_named
from sheets.forum.reading.markup import Line, words
from sheets.forum.reading.numbers import subject_of

MOST_CELLS = 4
LONGEST_SHEET_ON_A_LINE = 5_000
_BESIDE_STATS = (Section.NAME, Section.RANKS, Section.TRAITS, Section.GEAR)
_OTHER_LABELS = ("age", "class", "gender", "race", "height")
_LABEL = re.compile(r"\b(?:[a-z]++ ){0,2}[a-z]++:", re.I)
_STAT = re.compile(r"\b([a-z]++)\W{0,5}\d(?:[\W\d]|growth(?!s)\b)*+", re.I)
_CELL = re.compile(r"[\d %/]{1,9}|[A-ES]|N/A", re.I)
_GROWTH = re.compile(r"growth(?: rate)?\W{1,4}\d{1,3} ?%?", re.I)
_NEXT_FIELD = re.compile(r"(?<!:) \| (?!growth:|growth rate:)(?=[a-z ]{2,20}+:)", re.I)


def whole_rows(lines: list[Line]) -> Iterator[Line]:
    """Joins a table that was copied with each cell on its own line."""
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
        yield first.holding(" | ".join(cell.masked for cell in (first, *cells))) if cells else first


def fields_of(line: Line) -> list[Line]:
    """Parts "Name: Ur | Level: 3", and a whole sheet that has lost its line breaks."""
    if line.fold_title:
        return [line]
    parts = _NEXT_FIELD.split(line.masked)
    if len(line.masked) <= LONGEST_SHEET_ON_A_LINE and (cuts := _cuts(line.masked)):
        parts = [line.masked[start:end].rstrip(" ,;./") for start, end in pairwise([0, *cuts, None])]
    return [
        replace(line.holding(part), bullet="" if index else line.bullet) for index, part in enumerate(parts)
    ]


def _cuts(text: str) -> list[int]:
    """Before each label, and around each run of stats, if the line has the stats and more."""
    stats = [found for found in _STAT.finditer(text) if find_stat(found[1])]
    if len({find_stat(found[1]) for found in stats}) < len(Stat) - 2:
        return []
    labels = {start for found in _LABEL.finditer(text) if (start := _label_start(found)) is not None}
    runs = {found.start() for found in stats} ^ {found.end() for found in stats}
    has_more = any(section_named(text[start:].partition(":")[0]) in _BESIDE_STATS for start in labels)
    if not has_more and not any(map(find_mastery, words(text[stats[-1].end() :])[:1])):
        return []
    return sorted((labels | runs) - {0, len(text)})


def _label_start(found: re.Match[str]) -> int | None:
    """Of the words before a colon, where the most that make a label start."""
    for word in re.finditer(r"\w+", found[0]):
        label = found[0][word.start() : -1]
        is_heading = section_named(label) and label.lower() not in ("skill", "growth", "armor", "shield")
        if (
            is_heading
            or label.lower() in _OTHER_LABELS
            or subject_of([label.lower()]) in ("level", "xp", "aurums")
        ):
            return found.start() + word.start()
    return None


def _continues(row: list[Line], line: Line) -> bool:
    label = row[0].masked
    if len(row) >= MOST_CELLS or len(label) > 30 or row[0].fold_title:
        return False
    if _GROWTH.fullmatch(line.masked):
        return bool(subject_of(words(label)))
    is_lone = not re.search(r"\d", label) and bool(subject_of(words(label)) or find_mastery(label))
    return is_lone and bool(_CELL.fullmatch(line.masked))
