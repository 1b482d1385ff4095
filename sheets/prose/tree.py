"""Prose in no markup. Every string here is text."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntFlag
from typing import NamedTuple


class Style(IntFlag):
    """From the outermost to the innermost."""

    NONE = 0
    SPOILER = 1
    BOLD = 2
    ITALIC = 4
    UNDERLINE = 8
    STRUCK = 16


_EACH = [tuple(Style(bits)) for bits in range(2 * max(Style))]


class Run(NamedTuple):
    text: str
    style: Style = Style.NONE
    url: str = ""


Line = tuple[Run, ...]


@dataclass(frozen=True)
class Text:
    lines: tuple[Line, ...]  # an empty one parts two paragraphs


@dataclass(frozen=True)
class Title:
    size: int  # 1, the largest, to 3
    line: Line


@dataclass(frozen=True)
class Quotation:
    parts: tuple["Part", ...]


@dataclass(frozen=True)
class Spoiler:
    title: str
    parts: tuple["Part", ...]


@dataclass(frozen=True)
class Items:
    items: tuple[tuple["Part", ...], ...]
    first: int | None = None  # None for bullets


@dataclass(frozen=True)
class SceneBreak:
    pass


Part = Text | Title | Quotation | Spoiler | Items | SceneBreak


@dataclass(frozen=True)
class Styled:
    style: Style
    inner: list["Styled | Run"]


def nested(line: Line, within: Style = Style.NONE) -> list[Styled | Run]:
    """Neighbours that share a style go inside one pair of its marks, the longest stretch outermost."""
    found: list[Styled | Run] = []
    start = 0
    while start < len(line):
        held = _EACH[int(line[start].style) & ~int(within)]
        ends = {style: _end_of(style, line, start) for style in held}
        if not ends:
            found.append(line[start])
            start += 1
            continue
        style = max(ends, key=ends.__getitem__)
        found.append(Styled(style, nested(line[start : ends[style]], within | style)))
        start = ends[style]
    return found


def _end_of(style: Style, line: Line, start: int) -> int:
    return next((end for end in range(start, len(line)) if style not in line[end].style), len(line))


def open_lines(parts: tuple[Part, ...]) -> Iterator[str]:
    """The words, with nothing that a spoiler hides."""
    for part in parts:
        match part:
            case Text(lines):
                yield from map(_open_words, lines)
            case Title(_, line):
                yield _open_words(line)
            case Quotation(inner):
                yield from open_lines(inner)
            case Items(items):
                yield from (line for item in items for line in open_lines(item))
            case Spoiler():
                yield "(spoiler)"


def _open_words(line: Line) -> str:
    words = "".join("\0" if Style.SPOILER in run.style else run.text for run in line)
    return "(spoiler)".join(piece for piece in f" {words} ".split("\0") if piece).strip()
