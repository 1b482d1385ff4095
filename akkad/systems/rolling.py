"""Every roll answers two questions: what are the odds, and what happened."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import ClassVar, Generic, NamedTuple, TypeVar

from akkad.rules.dice import Dice
from akkad.rules.totals import Part, Total
from akkad.systems.entries import Entered

State = TypeVar("State", bound=Entered)


class Chance(NamedTuple):
    result: str
    share: Fraction

    @property
    def percent(self) -> str:
        """Rounding never makes a thing look certain or impossible when it is not."""
        if 0 < self.share < Fraction(1, 1000):
            return "under 0.1%"
        if Fraction(999, 1000) < self.share < 1:
            return "over 99.9%"
        return f"{decimal(self.share * 100)}%"


@dataclass(frozen=True)
class Odds:
    chances: tuple[Chance, ...]  # every result that can happen; the shares add up to 1
    notes: tuple[str, ...] = ()
    totals: dict[str, Total] = field(default_factory=dict)

    def of(self, *results: str) -> Fraction:
        return sum((chance.share for chance in self.chances if chance.result in results), Fraction(0))


@dataclass(frozen=True)
class Outcome(Generic[State]):
    after: State
    result: str  # one of the results that the odds named
    telling: tuple[str, ...]
    amount: int | None = None  # the damage, healing, bonus or count, where there is one
    upshot: str = ""  # follows the result in the log's sentence, as in "for 5 damage"


@dataclass(frozen=True)
class Roll(Entered, ABC, Generic[State]):
    """Its fields are what the roller asks. What `make` would refuse, `odds` refuses first.

    Purposes are the same each time a roll is made, so each roll needs dice with a scope of its own.
    """

    title: ClassVar[str]
    summary: ClassVar[str]

    @abstractmethod
    def odds(self, state: State, /) -> Odds: ...

    @abstractmethod
    def make(self, state: State, dice: Dice, /) -> Outcome[State]: ...


@dataclass(frozen=True)
class Resolver(Roll[State]):
    """A roll whose numbers are all typed in, so that its result is known beforehand."""

    @abstractmethod
    def resolve(self, state: State, /) -> Outcome[State]: ...

    def odds(self, state: State, /) -> Odds:
        outcome = self.resolve(state)
        return Odds((Chance(outcome.result, Fraction(1)),), outcome.telling)

    def make(self, state: State, dice: Dice, /) -> Outcome[State]:
        return self.resolve(state)


def shares(results: Iterable[str]) -> tuple[Chance, ...]:
    """The chances, given the result of each of some equally likely cases."""
    cases = Counter(results)
    return tuple(Chance(result, Fraction(count, cases.total())) for result, count in cases.items())


def possible(*chances: Chance) -> tuple[Chance, ...]:
    return tuple(chance for chance in chances if chance.share)


def decimal(amount: Fraction) -> str:
    return f"{float(amount):,.1f}".removesuffix(".0")


def added(*parts: Part) -> Total:
    """Keeps the parts that are 0, which a telling must show."""
    return Total(parts)


def _term(label: str, amount: int) -> str:
    """A label that ends in a number would run into its amount."""
    return f"{amount} (from {label})" if label[-1:].isdigit() else f"{label} {amount}"


def worked(total: Total) -> str:
    """As in "Survive 2 + DEF roll 9 = 11"."""
    if not total.parts:
        return "0"
    first, *rest = total.parts
    terms = "".join(f" {'−' if amount < 0 else '+'} {_term(label, abs(amount))}" for label, amount in rest)
    return _term(*first) + terms + (f" = {total.value}" if rest else "")


def span(faces: Iterable[int]) -> str:
    """A run of faces, as in "2–4"."""
    run = sorted(faces)
    return str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}"


def bands(results: dict[int, str]) -> str:
    """What each face of a die means, as in "1: critical success; 2–4: success"."""
    faces: dict[str, list[int]] = {}
    for face, result in results.items():
        faces.setdefault(result, []).append(face)
    return "; ".join(f"{span(run)}: {result.lower()}" for result, run in faces.items())
