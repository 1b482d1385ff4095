"""Typed text as a tree. It never fails: what is not markup is text.

Blocks are read a line at a time, as on a forum. CommonMark's would join lines, drop blank ones, and carry a
quote or a list on into the reply below it.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from sheets.prose.bbcode import DEEPEST, UNTITLED, Box, boxes, cleaned
from sheets.prose.inline import Inline
from sheets.prose.tree import Items, Line, Part, Quotation, Run, SceneBreak, Spoiler, Style, Text, Title

LONGEST_TITLE = 80
_QUOTED = re.compile(r"[ \t]*+>(?: |$|(?=[^\W_]|[>\"“*\[]))")
_TITLE = re.compile(r"[ \t]*+(#{1,6}) ++(?=\S)")
_BREAK = re.compile(r"[ \t]*+([-*_])(?: *+\1){2,}+[ \t]*+$")
_ITEM = re.compile(r"([ \t]*+)(?:[-+]|\*(?!.* \*$)|(\d{1,3})[.)])[ \t]++(?=\S)")
# As text copied from a web page may have it.
_HARD_SPACE = re.compile(r"^([ \t]*+(?:#{1,6}|[-+*>]|\d{1,3}[.)]))\xa0", re.M)
OPENS_A_BLOCK = re.compile(r"[ \t]*+(?:[>#]|[-+*_][-+*_ \t]|\d{1,3}[.)][ \t])")


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parsed(text: str) -> tuple[Part, ...]:
    return Reader(text).parts


def _trimmed(lines: list[Line]) -> tuple[Line, ...]:
    filled = [index for index, line in enumerate(lines) if line]
    return tuple(lines[filled[0] : filled[-1] + 1]) if filled else ()


class Reader:
    def __init__(self, text: str) -> None:
        text = with_line_feeds(text).lstrip("\ufeff")
        text = _HARD_SPACE.sub(r"\1 ", text) if "\xa0" in text else text
        text = cleaned(text) if "[" in text or "\u200b" in text else text
        self._inline = Inline(text)
        whole, self.is_too_deep = boxes(text) if "[" in text else (Box("", inner=[text]), False)
        self.parts = self._inside(whole, 0)

    def _inside(self, box: Box, depth: int) -> tuple[Part, ...]:
        parts: list[Part] = []
        for is_text, members in groupby(box.inner, lambda member: isinstance(member, str)):
            if is_text:
                parts += self._lines("".join(map(str, members)).split("\n"), depth)
            else:
                parts += (
                    part for each in members if isinstance(each, Box) for part in self._box(each, depth)
                )
        return tuple(parts)

    def _box(self, box: Box, depth: int) -> Iterator[Part]:
        if box.kind == "list":
            yield from self._listed(box, depth + 1)
            return
        inner = self._inside(box, depth + (box.kind != "heading"))
        if box.kind == "hr":
            yield SceneBreak()
        elif box.kind == "spoiler" and inner:
            yield Spoiler(" ".join(box.option.split())[:LONGEST_TITLE] or UNTITLED, inner)
        elif box.kind == "quote" and inner:
            yield Quotation(_credited(inner, box.option))
        elif inner and isinstance(first := inner[0], Text):
            # One that is never closed is a heading for one line.
            yield Title(int(box.option) if box.option in ("1", "2") else 3, first.lines[0])
            yield from [Text(rest)] if (rest := _trimmed(list(first.lines[1:]))) else []
            yield from inner[1:]
        else:
            yield from inner

    def _listed(self, box: Box, depth: int) -> Iterator[Part]:
        items: list[tuple[Part, ...]] = []
        for member in box.inner:
            is_item = isinstance(member, Box) and member.kind == "*"
            item = self._inside(
                member if isinstance(member, Box) and is_item else Box("", "", [member]), depth
            )
            items += [item] if item else []
        if items:
            yield Items(tuple(items), 1 if box.option else None)

    def _lines(self, lines: list[str], depth: int) -> Iterator[Part]:
        start = at = 0
        while at < len(lines):
            if not (OPENS_A_BLOCK.match(lines[at]) and self._opens(lines[at], depth)):
                at += 1
                continue
            yield from self._text(lines[start:at])
            part, at = self._block(lines, at, depth + 1)
            yield from [part] if part else []
            start = at
        yield from self._text(lines[start:])

    def _opens(self, line: str, depth: int) -> bool:
        if _BREAK.match(line) or _TITLE.match(line):
            return True
        nests = bool(_QUOTED.match(line) or _ITEM.match(line))
        self.is_too_deep |= nests and depth >= DEEPEST
        return nests and depth < DEEPEST

    def _text(self, lines: list[str]) -> Iterator[Text]:
        read: list[Line] = []
        for is_filled, run in groupby(lines, lambda line: bool(line.strip(" \t"))):
            alike = list(run)
            read += self._inline.lines("\n".join(alike)) if is_filled else [()] * len(alike)
        if trimmed := _trimmed(read):
            yield Text(trimmed)

    def _block(self, lines: list[str], at: int, depth: int) -> tuple[Part | None, int]:
        if _BREAK.match(lines[at]):
            return SceneBreak(), at + 1
        if title := _TITLE.match(lines[at]):
            line = self._inline.lines(lines[at][title.end() :])[0]
            return Title(min(3, len(title[1])), line) if line else None, at + 1
        if not _QUOTED.match(lines[at]):
            return self._items(lines, at, depth)
        quoted = []
        while at < len(lines) and (mark := _QUOTED.match(lines[at])):
            quoted.append(lines[at][mark.end() :])
            at += 1
        inner = tuple(self._lines(quoted, depth))
        return Quotation(inner) if inner else None, at

    def _items(self, lines: list[str], at: int, depth: int) -> tuple[Part, int]:
        """A number that does not count on starts a new list, so that none is changed."""
        items: list[list[str]] = []
        first, indent, end = None, 0, at
        for place in range(at, len(lines)):
            line = lines[place].expandtabs(4)
            if not line.strip():
                continue
            mark = None if _BREAK.match(line) else _ITEM.match(line)
            number = int(mark[2]) if mark and mark[2] else None
            if items and line.startswith(" " * (indent + 2)):
                items[-1] += [""] * (place - end) + [line[indent + 2 :]]
            elif mark and (not items or number in (first, None if first is None else first + len(items))):
                first, indent = first if items else number, len(mark[1])
                items.append([line[mark.end() :]])
            else:
                break
            end = place + 1
        return Items(tuple(tuple(self._lines(item, depth)) for item in items), first), end


def _credited(parts: tuple[Part, ...], option: str) -> tuple[Part, ...]:
    """As a line of the quotation: in its tag, the name would notify its owner."""
    if not (name := re.split(r'[,;"]| \w+=', option)[0].lstrip("@").strip()):
        return parts
    credit = (Run(f"{name} wrote:", Style.BOLD),)
    if isinstance(parts[0], Text):
        return Text((credit, *parts[0].lines)), *parts[1:]
    return Text((credit,)), *parts
