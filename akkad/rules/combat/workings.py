"""The arithmetic behind a result: kept as sums and rolls, and spelt out only when someone reads it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from akkad.rules.combat.luck import Roll
from akkad.rules.totals import Total
from akkad.rules.wording import listed

ROLL_NAMES = {"hit": "Hit", "crit": "Crit", "status": "Status"}


@dataclass(frozen=True)
class Workings:
    sums: dict[str, Total] = field(default_factory=dict)  # by name, such as "Damage"
    rolls: tuple[Roll, ...] = ()
    notes: tuple[str, ...] = ()  # for a formula that is no plain sum

    @property
    def lines(self) -> tuple[str, ...]:
        return (*self.notes, *(sum_text(*each) for each in self.sums.items()), *roll_texts(self.rolls))


def sum_text(name: str, number: Total) -> str:
    """Such as "Damage 13 = 6 (MGT) + 6 (Iron Short Sword) + 1 (Weapon triangle)"."""
    terms = " ".join(
        f"{'−' if amount < 0 else '+'} {abs(amount)} ({label})" for label, amount in number.parts
    )
    return f"{name} {number.value} = {terms.removeprefix('+ ')}" if terms else f"{name} 0"


def roll_texts(rolls: Iterable[Roll]) -> Iterator[str]:
    for roll in rolls:
        if roll.dice:
            averaged = f" (the average of {listed(map(str, roll.dice))})" if len(roll.dice) > 1 else ""
            name, result = ROLL_NAMES.get(roll.name, roll.name), "succeeds" if roll.passed else "fails"
            yield f"{name} roll {roll.die}{averaged} against {roll.chance}: {result}"
