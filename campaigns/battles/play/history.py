"""Which steps stand, once rewinds are counted, and how players count them."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from django.db.models import F, Q, QuerySet

from akkad.rules.battle.state import Battle as State
from akkad.web.queries import Prepared
from campaigns.battles.models import Battle, BattleStep


def line_to(number: int, parents: Mapping[int, int]) -> list[int]:
    """The steps that led to this one, from the opening on."""
    line = []
    while number:
        line.append(number)
        number = parents[number]
    return line[::-1]


@Prepared
def _unusual(battle: int, head: int) -> QuerySet[BattleStep, tuple[int, int, bool]]:
    steps = BattleStep.objects.filter(battle=battle, number__lte=head).order_by("number")
    unusual = steps.filter(Q(is_secret=True) | Q(number__gt=F("parent") + 1))
    return unusual.values_list("number", "parent", "is_secret")


@Prepared
def _run_of_steps(battle: int, first: int, last: int) -> QuerySet[BattleStep]:
    steps = BattleStep.objects.filter(battle=battle, number__gte=first, number__lte=last)
    return steps.defer("packed_state").order_by("number")


class History:
    """Nearly every step is public and follows the one before it, so only the others are read."""

    def __init__(self, battle: Battle) -> None:
        rows = _unusual(battle.pk, battle.head)
        self.battle, self.head = battle, battle.head
        self.secret = {number for number, _, is_secret in rows if is_secret}
        self.rewinds = {number: parent for number, parent, _ in rows if parent < number - 1}
        self.line = self.line_to(battle.head)

    def parent_of(self, number: int) -> int:
        return self.rewinds.get(number, number - 1)

    @cached_property
    def parents(self) -> dict[int, int]:
        return {number: self.parent_of(number) for number in range(1, self.head + 1)}

    def line_to(self, number: int) -> list[int]:
        runs = []
        for rewind, parent in reversed(self.rewinds.items()):
            if rewind <= number:
                runs.append(range(rewind, number + 1))
                number = parent
        line = list(range(1, number + 1))
        for run in reversed(runs):
            line += run
        return line

    @cached_property
    def steps(self) -> dict[int, Any]:
        """Every step's round and phase."""
        return {
            row.number: row for row in self.battle.steps.values_list("number", "round", "phase", named=True)
        }

    def public(self, line: list[int]) -> list[int]:
        return [number for number in line if number not in self.secret] if self.secret else line

    def players_numbers(self, line: list[int], state: State) -> dict[int, int]:
        """Those of the line's steps that players may open, each with its number for them.

        They count only the steps that showed them something, so that no gap tells of the rest. A battle
        begun in 0.1.0, whose `state` has no salt, keeps the numbers that its thread has quoted.
        """
        if not state.salt:
            return {number: number for number in line}
        return {number: count for count, number in enumerate(self.public(line), 1)}

    @property
    def public_rewinds(self) -> int:
        return len(self.rewinds.keys() - self.secret)

    def by_phase(self, numbers: list[int]) -> dict[tuple[int, str], list[int]]:
        """These steps, which are in order, by their round and phase."""
        found: dict[tuple[int, str], list[int]] = {}
        if numbers:
            rows = self.battle.steps.filter(number__range=(numbers[0], numbers[-1]))
            phases = {
                number: (round, phase)
                for number, round, phase in rows.values_list("number", "round", "phase")
            }
            for number in numbers:
                found.setdefault(phases[number], []).append(number)
        return found

    def phases(self, line: list[int], with_secrets: bool) -> list[list[int]]:
        """The line's steps, a list for each phase."""
        return list(self.by_phase(line if with_secrets else self.public(line)).values())

    def before_latest(self) -> int:
        """Where to go to take the latest step back; 0 at the opening.

        A rewind changes nothing of the step that it names, so after one it is that step which is taken back.
        """
        number = self.head
        while number in self.rewinds:
            number = self.rewinds[number]
        return number - 1

    def load_whole(self, numbers: list[int]) -> list[BattleStep]:
        return list(self.battle.steps.filter(number__in=numbers).order_by("number"))

    def load(self, numbers: list[int]) -> list[BattleStep]:
        """Without their states."""
        if numbers and numbers == list(range(numbers[0], numbers[-1] + 1)):
            steps = _run_of_steps(self.battle.pk, numbers[0], numbers[-1])
            for step in steps:
                step.battle = self.battle
            return steps
        return list(self.battle.steps.filter(number__in=numbers).defer("packed_state").order_by("number"))
