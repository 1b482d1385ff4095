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
        return sum(part.amount for part in self.parts)

    def plus(self, *parts: Part) -> "Total":
        """Parts that add nothing are left out."""
        return Total(self.parts + tuple(part for part in parts if part.amount))

    def at_least(self, floor: int) -> "Total":
        return self.plus(Part(f"Never below {floor}", max(0, floor - self.value)))


def total(*parts: Part) -> Total:
    return Total(()).plus(*parts)
