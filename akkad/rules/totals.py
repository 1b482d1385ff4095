"""A total is the sum of its labelled parts; the breakdown on screen is this same list."""

from dataclasses import dataclass
from typing import NamedTuple

from akkad.rules.frozen import kept_while

FLOOR = "Never below"


class Part(NamedTuple):
    label: str
    amount: int


@dataclass(frozen=True)
class Total:
    parts: tuple[Part, ...]

    @kept_while("parts")
    def value(self) -> int:
        value = 0
        for _, amount in self.parts:
            value += amount
        return value

    @kept_while("parts")
    def unfloored(self) -> int:
        """For a sum that goes on, and is floored again at its end."""
        return sum(part.amount for part in self.parts if not part.label.startswith(FLOOR))

    def plus(self, *parts: tuple[str, int]) -> "Total":
        """Parts that add nothing are left out. A plain pair is quicker to pass than a `Part`."""
        added = self.parts
        for part in parts:
            if part[1]:
                added += (tuple.__new__(Part, part),)
        return self if added is self.parts else Total(added)

    def at_least(self, floor: int) -> "Total":
        lacking = floor - self.value
        return self.plus(Part(f"{FLOOR} {floor}", lacking)) if lacking > 0 else self


NOTHING = Total(())


def total(*parts: tuple[str, int]) -> Total:
    return NOTHING.plus(*parts)
