"""Text copied from a sheet's page on this site, laid out again as a post.

The page shows stats with their traits counted, each cell on a line of its own, and much that is not the
sheet. `tests/browser/test_copied_page.py` fails when the page and this module part ways.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from akkad.rules.terms import Stat, find_mastery, find_stat
from sheets.forum.reading.markup import Line
from sheets.forum.reading.notes import Notes
from sheets.models.sheet import Status

_STATS = re.compile("(?:Stats )?with growth per level", re.I)
_PARTS = ("in battle", "inventory", "masteries", "traits")
_AFTER_THE_SHEET = re.compile("Post and share|For The Dweomer of Akkad, a forum game .*", re.I)
_STATUS = re.compile(
    rf"(?P<title>.*?) ?(?:{'|'.join(map(str, Status.labels))})"
    r"(?: Rebuild| In battle| Archived)*(?: played by .*)?",
    re.I,
)
_PROGRESS = re.compile(r"Level \d+|[\d,]+ Aurums|\d+/\d+ XP", re.I)
_STAT_PARTS = re.compile(rf"(?:{'|'.join(stat.label for stat in Stat)}) (\W?\d+);.*", re.I)
_WEAR = re.compile(r"\d+/\d+")
_ABOUT_A_PIECE = re.compile(
    r"\d+ of \d+ slots|Bought for [\d,]+ AU|(?:Un)?equip(?: .*)?|Nothing is carried\."
    r"|It [^:]*\.|.* It does not count\.",
    re.I,
)
_RANK = re.compile(r"Rank ?(\S?)|([A-ES–])", re.I)
_WEAPON_XP = re.compile(r"(\d+) of (\d+) · \d+ to \w|Mastered|Not studied", re.I)
_TRAIT = re.compile(r"(.+) (?:Utility|Battle)(?: [a-z ]+ [-+−]\d+)*", re.I)
_GLYPH = re.compile("^[\U00012000-\U0001254f]+ ?")


def as_a_post(lines: list[Line], notes: Notes) -> list[Line]:
    """Any other text comes back as it is."""
    marks = [_find(lines, _STATS, 0)]
    for part in _PARTS:
        marks.append(_find(lines, re.compile(part, re.I), marks[-1]))
    if marks[-1] == len(lines):
        return lines
    ends = [index for index, line in enumerate(lines) if _AFTER_THE_SHEET.fullmatch(line.text)]
    end = next((index for index in ends if index > marks[-1]), len(lines))
    story = min(end, _find(lines, re.compile("biography", re.I), marks[-1]))
    stats, battle, gear, ranks, traits = (
        [line for line in lines[start:stop] if line.masked] for start, stop in pairwise([*marks, story])
    )
    notes.add(
        "This is a copy of a sheet's page. Its menus, battle numbers, dice and history were passed over."
    )
    return [
        *_banner([line for line in lines[: marks[0]] if line.masked]),
        *_stats(stats),
        *(line.holding("Dismounted: yes") for line in battle if line.text.lower() == "on foot"),
        *_gear(gear),
        *_ranks(ranks),
        *_traits(traits),
        *lines[story:end][:1],
        *(replace(line, quote_depth=line.quote_depth + 1) for line in lines[story + 1 : end]),
    ]


def _find(lines: list[Line], pattern: re.Pattern[str], start: int) -> int:
    found = (index for index in range(start, len(lines)) if pattern.fullmatch(lines[index].text))
    return next(found, len(lines))


def _banner(lines: list[Line]) -> Iterator[Line]:
    """The name is above the status, and the level, purse and XP are just below it."""
    statuses = [index for index, line in enumerate(lines) if index and _STATUS.fullmatch(line.masked[:300])]
    levels = [index for index, line in enumerate(lines) if _PROGRESS.fullmatch(line.text)]
    statuses = [index for index in statuses if index + 1 in levels[:1]] or statuses[:1]
    for index in statuses:
        yield lines[index - 1].holding(f"Name: {lines[index - 1].masked}")
        if (status := _STATUS.fullmatch(lines[index].masked)) and status["title"]:
            yield lines[index].holding(f"Title: {status['title']}")
    start = max(statuses, default=0)
    yield from (line for line in lines[start : start + 5] if _PROGRESS.fullmatch(line.text))


def _stats(lines: list[Line]) -> Iterator[Line]:
    yield lines[0].holding("Stats")
    rows: list[list[Line]] = []
    for line in lines[1:]:
        if find_stat(line.text) or not rows:
            rows.append([line])
        elif (parts := _STAT_PARTS.fullmatch(line.text)) and len(rows[-1]) > 1:
            yield line.holding(f"In battle: {rows[-1][0].masked} {rows[-1][1].masked}")
            rows[-1][1] = line.holding(parts[1].lstrip("+"))
        else:
            rows[-1].append(line)
    yield from (row[0].holding(" | ".join(cell.masked for cell in row)) for row in rows)


def _gear(lines: list[Line]) -> Iterator[Line]:
    yield lines[0]
    for above, line, below in zip(lines, lines[1:], [*lines[2:], lines[0]], strict=False):
        is_a_button = above.text.lower() in ("equip", "unequip")  # some browsers copy these, name and all
        if _WEAR.fullmatch(below.text):
            yield replace(line, masked=f"{_GLYPH.sub('', line.masked)} ({below.masked})", bullet="- ")
        elif not (is_a_button or _WEAR.fullmatch(line.text) or _ABOUT_A_PIECE.fullmatch(line.text)):
            yield line
    if not any(line.text.lower().endswith(" equipped") for line in lines):
        yield lines[0].holding("Equipped: nothing")


def _ranks(lines: list[Line]) -> Iterator[Line]:
    letter = ""
    for line, below in pairwise([*lines, lines[0]]):
        if rank := _RANK.fullmatch(line.text):
            letter = rank[1] or rank[2] or ""
        elif find_mastery(line.text) and (earned := _WEAPON_XP.fullmatch(below.text)):
            weapon_xp = f" ({earned[1]}/{earned[2]})" if earned[1] else ""
            yield line.holding(f"{line.masked}: {letter if letter.isalpha() else 'N/A'}{weapon_xp}")
        elif not _WEAPON_XP.fullmatch(line.text):
            yield line


def _traits(lines: list[Line]) -> Iterator[Line]:
    for line in lines:
        if trait := _TRAIT.fullmatch(line.masked[:300]):
            yield replace(line, masked=trait[1], bullet="- ")
        elif line.text.lower() != "none chosen.":
            yield line
