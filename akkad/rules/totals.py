"""A total is the sum of its labelled parts; the breakdown on screen is this same list."""

from dataclasses import dataclass
from typing import NamedTuple


class Part(NamedTuple):
    label: str
    amount: int


@dataclass(frozen=True, slots=True)
class Total:
    parts: tuple[Part, ...]

    @property
    def value(self) -> int:
        return sum([part.amount for part in self.parts])

    def plus(self, *parts: Part) -> "Total":
        """Parts that add nothing are left out."""
        added = [part for part in parts if part.amount]
        return Total((*self.parts, *added)) if added else self

    def at_least(self, floor: int) -> "Total":
        lacking = floor - self.value
        return self.plus(Part(f"Never below {floor}", lacking)) if lacking > 0 else self


NOTHING = Total(())


def total(*parts: Part) -> Total:
    return NOTHING.plus(*parts)
