"""Judging a new character of any of the games."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass

from akkad.rules.creation.findings import Budget
from akkad.rules.terms import name_key
from akkad.rules.wording import counted
from akkad.systems.entries import Entered, faults

BOUNDS = "Entries"


@dataclass(frozen=True)
class Finding:
    rule: str  # its heading on the checklist
    message: str
    waivable: bool = True  # False where no rule could run on the result


@dataclass(frozen=True)
class Verdict:
    rules: tuple[str, ...]
    problems: list[Finding]
    warnings: list[Finding]
    budgets: dict[str, Budget]

    @property
    def legal(self) -> bool:
        return not self.problems

    @property
    def checklist(self) -> list[tuple[str, list[Finding]]]:
        return [(rule, [found for found in self.problems if found.rule == rule]) for rule in self.rules]


def bound_problems(character: Entered) -> Iterator[Finding]:
    for fault in faults(type(character), asdict(character)):
        yield Finding(BOUNDS, fault, waivable=False)


def start_problems(rule: str, level: int, xp: int) -> Iterator[Finding]:
    if (level, xp) != (1, 0):
        yield Finding(rule, "Start at level 1 with no experience, or ask the GM to allow a later start.")


def overspending(rule: str, budget: Budget, noun: str) -> Iterator[Finding]:
    if budget.left < 0:
        over = counted(-budget.left, noun)
        yield Finding(rule, f"Take back {over}: you have spent {budget.spent} of {budget.allowed}.")


def savings(rule: str, budget: Budget, noun: str) -> Iterator[Finding]:
    if budget.left > 0:
        yield Finding(rule, f"You have {counted(budget.left, noun)} left, to spend now or keep for later.")


def naming_problems(
    rule: str, names: Iterable[str], noun: str, key_of: Callable[[str], str] = name_key
) -> Iterator[Finding]:
    """Rows are found by name in play, so each needs one of its own."""
    seen: Counter[str] = Counter()
    for row, name in enumerate(names, 1):
        key = key_of(name)
        seen[key] += 1
        if not key:
            yield Finding(rule, f"The {noun} in row {row} has no name. Name it or remove it.", waivable=False)
        elif seen[key] == 2:
            yield Finding(rule, f"The {noun} “{name}” is listed more than once. Keep one.", waivable=False)
