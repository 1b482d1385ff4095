"""The prose of a post, which becomes the biography."""

import re
from dataclasses import dataclass, field, replace

from sheets.forum.reading.markup import Line, words
from sheets.forum.reading.notes import Notes

_WHOLE_STORY = set(words("biography bio background backstory history description"))


@dataclass
class Story:
    notes: Notes
    _lines: list[str] = field(default_factory=list)
    _loose: list[Line] = field(default_factory=list)  # with no quotation marks to show where they end

    def open(self, line: Line, rest: Line) -> None:
        """A label stays, unless it is the first and only says that this is the story."""
        label = line.masked.removesuffix(rest.masked)
        is_plain = not any(self._lines) and bool(_WHOLE_STORY & set(words(label)))
        self._lines.append("")
        self.keep(replace(rest, bullet="") if is_plain else line, is_loose=bool(rest.masked))

    def keep(self, line: Line, is_loose: bool = True) -> None:
        self._lines.append(line.prose)
        self._loose += [line] * is_loose
        self.notes.account.use(line, line.prose)

    def told(self) -> str:
        if self._loose:
            first, last = self._loose[0], self._loose[-1]
            self.notes.on(first, f"the biography was taken to start here and end on line {last.number}.")
        return re.sub(r"\n{3,}", "\n\n", "\n".join(self._lines)).strip()
