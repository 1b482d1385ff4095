"""The prose of a post, which becomes the biography."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from sheets.forum.reading.markup import Line, words
from sheets.forum.reading.notes import Notes
from sheets.prose.bbcode import cleaned
from sheets.prose.html import excerpt
from sheets.prose.literal import as_prose

_WHOLE_STORY = set(words("biography bio background backstory history description"))
_QUOTED = re.compile(r"\s*+\[quote\](.*)\[/quote\]", re.I | re.S)
# Where a long biography was cut between two posts.
_CUT = re.compile(r"\[/quote\]\s*+(?:\[/\w+\]\s*+\[\w+=Biography \(continued\)\]\s*+|(?<=\n))\[quote\]", re.I)
_BLOCK_TAG = re.compile(r"\[/?(?:quote|hider|spoiler|list|\*)", re.I)
_ONLY_CLOSES = re.compile(r"(?:\s*+\[/\w+\])*+\s*+")


@dataclass
class Story:
    notes: Notes
    _lines: list[Line] = field(default_factory=list)
    _loose: list[Line] = field(default_factory=list)  # with no quotation marks to show where they end

    def open(self, line: Line, rest: Line) -> None:
        """A label stays, unless it is the first and only says that this is the story."""
        label = line.masked.removesuffix(rest.masked)
        is_plain = not any(each.prose for each in self._lines) and bool(_WHOLE_STORY & set(words(label)))
        self._lines.append(Line(line.number, ""))
        self.keep(replace(rest, bullet="") if is_plain else line, is_loose=bool(rest.masked))

    def keep(self, line: Line, is_loose: bool = True) -> None:
        self._lines.append(line)
        self._loose += [line] * is_loose
        self.notes.account.use(line, line.prose)

    def told(self) -> str:
        if self._loose:
            first, last = self._loose[0], self._loose[-1]
            self.notes.on(first, f"the biography was taken to start here and end on line {last.number}.")
        return _joined(line.prose for line in self._lines)

    def formatted(self, post: str) -> str:
        """With the post's own markup, wherever that holds the story and nothing else."""
        typed = ["", *post.splitlines()]
        if self._lines and not self._loose and (quoted := self._quoted(typed)):
            return cleaned(quoted).strip()
        return _joined(_as_typed(line, typed[line.number] if line.prose else "") for line in self._lines)

    def _quoted(self, typed: list[str]) -> str:
        """As a sheet is exported: one quotation under its heading."""
        start, end = self._lines[0].number + 1, self._lines[-1].number + 1
        while end < len(typed) and _ONLY_CLOSES.fullmatch(typed[end]):
            end += 1
        if tagged := _QUOTED.match("\n".join(typed[start:end])):
            return _CUT.sub("\n", tagged[1])
        lines = [line for line in typed[start:end] if line.strip()]
        if all(line.startswith(">") for line in lines):
            return "\n".join(line[1:].removeprefix(" ") for line in lines)
        return ""


def _joined(lines: Iterable[str]) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _as_typed(line: Line, typed: str) -> str:
    is_marked = typed.strip() != line.prose and not _BLOCK_TAG.search(typed)
    if is_marked and words(excerpt(typed, len(typed))) == words(line.prose):
        return cleaned(typed).strip()
    return line.prose if line.bulleted and as_prose(line.text) == line.text else as_prose(line.prose)
