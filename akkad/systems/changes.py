"""Changes that need no dice: a chapter's awards, and points spent."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from akkad.rules.creation.findings import Budget
from akkad.rules.refusal import Refusal
from akkad.rules.terms import name_key
from akkad.rules.wording import counted, listed
from akkad.systems.entries import Entered, storable
from akkad.systems.rolling import State


@dataclass(frozen=True)
class Change(Entered, ABC, Generic[State]):
    """Its fields are what the form asks."""

    title: ClassVar[str]
    gm_only: ClassVar[bool] = False
    question: ClassVar[str] = ""  # to ask first, where whoever may do it cannot reverse it
    subject: ClassVar[str] = ""  # the entry that names what the others describe, if there is one

    @classmethod
    def opening(cls, state: State, named: str, /) -> dict[str, Any]:
        """For a change that sets values outright: the present ones, which its form starts from."""
        return {}

    @abstractmethod
    def _changed(self, state: State, /) -> tuple[State, list[str]]: ...

    def apply(self, state: State) -> tuple[State, list[str]]:
        """The character afterwards, and a phrase for each thing that happened, as in "gains 40 XP"."""
        after, told = self._changed(state)
        return storable(after), told


class Named(Protocol):
    @property
    def name(self) -> str: ...


Row = TypeVar("Row", bound=Named)


def spelling(name: str) -> str:
    """Sets case, spacing and punctuation aside, but tells "Guards" from "Guard"."""
    return re.sub(r"[\W_]+", "", name.casefold())


def namesake(rows: Iterable[Row], name: str) -> Row | None:
    return next((row for row in rows if spelling(row.name) == spelling(name)), None)


def find(rows: Iterable[Row], name: str) -> Row | None:
    """The row of that name, or else one that differs from it by a plural or an accent."""
    alike = [row for row in rows if name_key(row.name) == name_key(name)]
    return namesake(alike, name) or next(iter(alike), None)


def pick(rows: tuple[Row, ...], name: str, noun: str) -> Row:
    if (row := find(rows, name)) is None:
        advice = f"Choose {listed((row.name for row in rows), 'or')}." if rows else "Add one first."
        raise Refusal(f"There is no {noun} called “{name}”. {advice}" if name else advice)
    return row


def with_new_row(rows: tuple[Row, ...], new: Row) -> tuple[Row, ...]:
    if not name_key(new.name):
        raise Refusal("Give it a name with a letter or a digit in it.")
    return (*rows, new)


def with_row(rows: tuple[Row, ...], changed: Row) -> tuple[Row, ...]:
    """In place of the row with the same name, or else at the end."""
    if not name_key(changed.name) or (old := find(rows, changed.name)) is None:
        return with_new_row(rows, changed)
    return tuple(changed if row is old else row for row in rows)


def afford(budget: Budget, cost: int, noun: str) -> None:
    if cost > max(0, budget.left):
        raise Refusal(
            f"That takes {counted(cost, noun)}, with {max(0, budget.left)} left. "
            "Spend less, or wait for the next level."
        )


def shifted(meter: Budget, change: int, noun: str) -> tuple[int, list[str]]:
    """How much of a pool is gone after a change that stops at empty and at full, and the phrase for it."""
    left = max(0, min(meter.allowed, meter.left + change))
    verb = "regains" if change > 0 else "loses"
    told = f"{verb} {abs(left - meter.left):,} {noun} ({left:,}/{meter.allowed:,})"
    if left == meter.left:
        told = f"stays at {left:,}/{meter.allowed:,} {noun}"
    return meter.allowed - left, [told] if change else []


def pool(gone: int, most: int) -> Budget:
    return Budget(min(gone, most), most)


def xp_phrase(xp: int, unit: str, levels: tuple[int, int], lost: int) -> str:
    before, after = levels
    reached = f" and reaches level {after}" if after > before else ""
    capped = f" ({lost:,} {unit} is lost to the level cap)" if lost else ""
    return f"gains {xp:,} {unit}{reached}{capped}"
