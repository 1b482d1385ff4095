"""What the reader tells the player: notes, refusals, and values that a post gives twice."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from akkad.rules.refusal import Refusal
from akkad.rules.wording import listed
from sheets.forum.reading.account import Account
from sheets.forum.reading.markup import Line, words

MOST_NOTES = 50
MOST_LEFT_OVER = 40  # that one note names
LONGEST_EXCERPT = 60

Key = TypeVar("Key", bound=str)
Value = TypeVar("Value")


def excerpt(text: str) -> str:
    return f"“{text}”" if len(text) <= LONGEST_EXCERPT else f"“{text[:LONGEST_EXCERPT].rstrip()}…”"


def _quoted(texts: list[str]) -> str:
    more = len(texts) - MOST_LEFT_OVER
    return listed([*map(excerpt, texts[:MOST_LEFT_OVER]), *([f"{more:,} more"] if more > 0 else [])])


def refusal(line: Line, advice: str) -> Refusal:
    return Refusal(f"Line {line.number}, {excerpt(line.text)}: {advice}")


@dataclass
class Notes:
    account: Account
    _on_lines: list[tuple[int, str]] = field(default_factory=list)
    _general: list[str] = field(default_factory=list)
    _remarks: dict[tuple[int, str], list[str]] = field(default_factory=dict)
    unread: list[Line] = field(default_factory=list)

    @property
    def is_full(self) -> bool:
        return len(self._on_lines) > MOST_NOTES

    def on(self, line: Line, note: str) -> None:
        self._on_lines.append((line.number, f"Line {line.number}: {note}"))
        self.account.named_in(line.number, re.sub(r"\bline \d+", "", note))

    def remark(self, line: Line, piece: str, text: str) -> None:
        self._remarks.setdefault((line.number, piece), []).append(text)

    def _on_remarks(self, left_over: dict[int, list[str]]) -> Iterator[tuple[int, str]]:
        """Those that no other note on their line quotes."""
        quoted = defaultdict(set, {number: set(words(" ".join(left))) for number, left in left_over.items()})
        for number, note in self._on_lines:
            quoted[number].update(words(note))
        for (number, piece), remarks in self._remarks.items():
            if new := [text for text in remarks if not set(words(text)) <= quoted[number]]:
                was = "was" if len(new) == 1 else "were"
                yield number, f"Line {number}: {_quoted(new)} beside {piece} {was} not understood or applied."

    def add(self, note: str) -> None:
        self._general.append(note)

    def written(self) -> list[str]:
        """What was assumed comes first, since it matters more than the prose that was passed over."""
        for line in self.unread:
            self.account.named_in(line.number, excerpt(line.text))
        left_over = dict(self.account.left_over())
        unread = [
            f"Line {line.number} was not read: {excerpt(line.text)}"
            + (f" It also has {_quoted(left_over.pop(line.number))}." if line.number in left_over else "")
            for line in self.unread
        ]
        on_lines = [*self._on_lines, *self._on_remarks(left_over)]
        latest = {number: index for index, (number, _) in enumerate(on_lines)}
        for number, left in left_over.items():
            unused = f"{_quoted(left)} {'was' if len(left) == 1 else 'were'} not used."
            if number in latest:
                on_lines[latest[number]] = number, f"{on_lines[latest[number]][1]} {unused}"
            else:
                on_lines.append((number, f"Line {number}: {unused}"))
        on_lines.sort(key=lambda noted: noted[0])
        notes = [*self._general, *dict.fromkeys(note for _, note in on_lines), *unread]
        more = len(notes) - MOST_NOTES
        return [*notes[:MOST_NOTES], f"Further notes left out: {more:,}."] if more > 0 else notes


@dataclass
class Claims(Generic[Key, Value]):
    """Values by name, each with the line that gave it."""

    wording: str = "{}"
    given: list[tuple[Key, Value, Line]] = field(default_factory=list)

    def add(self, key: Key, value: Value, line: Line) -> None:
        self.given.append((key, value, line))

    def settled(self) -> dict[Key, Value]:
        first: dict[Key, tuple[Value, Line]] = {}
        for key, value, line in self.given:
            earlier, place = first.setdefault(key, (value, line))
            if value != earlier:
                raise refusal(
                    line,
                    f"{self.wording.format(key)} is {value} here but {earlier} on line {place.number}. "
                    "Keep one of them, and paste one character at a time.",
                )
        return {key: value for key, (value, _) in first.items()}
