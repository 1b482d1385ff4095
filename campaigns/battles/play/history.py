"""Which steps stand, once rewinds are counted, and how players count them."""

from collections.abc import Mapping

from akkad.rules.battle.state import Battle as State
from campaigns.battles.models import Battle, BattleStep


def line_to(number: int, parents: Mapping[int, int]) -> list[int]:
    """The steps that led to this one, from the opening on."""
    line = []
    while number:
        line.append(number)
        number = parents[number]
    return line[::-1]


class History:
    """Every step, without its state or events."""

    def __init__(self, battle: Battle) -> None:
        rows = battle.steps.values_list("number", "parent", "round", "phase", "is_secret", named=True)
        self.battle, self.steps = battle, {row.number: row for row in rows.order_by("number")}
        self.parents = {number: row.parent for number, row in self.steps.items()}
        self.line = line_to(battle.head, self.parents)

    def public(self, line: list[int]) -> list[int]:
        return [number for number in line if not self.steps[number].is_secret]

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
        return sum(not row.is_secret and row.parent < row.number - 1 for row in self.steps.values())

    def phases(self, line: list[int], with_secrets: bool) -> list[list[int]]:
        """The line's steps, a list for each phase."""
        found: dict[tuple[int, str], list[int]] = {}
        for row in map(self.steps.__getitem__, line):
            if with_secrets or not row.is_secret:
                found.setdefault((row.round, row.phase), []).append(row.number)
        return list(found.values())

    def before_latest(self) -> int:
        """Where to go to take the latest step back; 0 at the opening.

        A rewind changes nothing of the step that it names, so after one it is that step which is taken back.
        """
        number = self.battle.head
        while self.parents[number] < number - 1:
            number = self.parents[number]
        return self.parents[number]

    def load(self, numbers: list[int]) -> list[BattleStep]:
        return list(self.battle.steps.filter(number__in=numbers).defer("packed_state").order_by("number"))
