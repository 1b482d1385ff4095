"""A total is the sum of its labelled parts; the breakdown on screen is this same list."""

from dataclasses import dataclass
from typing import NamedTuple

FLOOR = "Never below"


class Part(NamedTuple):
    label: str
    amount: int


@dataclass(frozen=True, slots=True)
class Total:
    parts: tuple[Part, ...]

    @property
    def value(self) -> int:
        return sum([part.amount for part in self.parts])

    @property
    def unfloored(self) -> int:
        """For a sum that goes on, and is floored again at its end."""
        return sum(part.amount for part in self.parts if not part.label.startswith(FLOOR))

    def plus(self, *parts: Part) -> "Total":
        """Parts that add nothing are left out."""
        added = [part for part in parts if part.amount]
        return Total((*self.parts, *added)) if added else self

    def at_least(self, floor: int) -> "Total":
        lacking = floor - self.value
        return self.plus(Part(f"{FLOOR} {floor}", lacking)) if lacking > 0 else self


NOTHING = Total(())


def total(*parts: Part) -> Total:
    return NOTHING.plus(*parts)
