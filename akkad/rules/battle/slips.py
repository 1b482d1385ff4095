"""The lines of a text that cannot be read, gathered so that one try shows them all."""

from collections.abc import Iterator
from contextlib import contextmanager

from akkad.rules.refusal import Refusal

MOST_SLIPS = 10


class BadLines(Refusal):
    def __init__(self, *messages: str) -> None:
        super().__init__(" ".join(messages))
        self.messages = messages


class Slips:
    def __init__(self) -> None:
        self._found: dict[int, str] = {}

    @contextmanager
    def on_line(self, number: int) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self._found.setdefault(number, f"Line {number}: {refusal}")
            if len(self._found) == MOST_SLIPS:
                self.refuse_any()

    def refuse_any(self) -> None:
        if self._found:
            raise BadLines(*(self._found[number] for number in sorted(self._found)))
