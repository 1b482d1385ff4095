"""The reports of the latest phases, back to the reader's last turn."""

from dataclasses import dataclass

from django.db.models import Max

from akkad.rules.battle.sides import COMPANY
from campaigns.battles.models import BattleStep
from campaigns.battles.play.vantage import Vantage
from campaigns.battles.replay.cards import Turn, written
from campaigns.battles.replay.takes import takes_of

FEWEST_PHASES, MOST_PHASES, MOST_STEPS = 2, 10, 80


@dataclass(frozen=True)
class Report:
    """A phase, or as much of it as has been played."""

    steps: list[tuple[BattleStep, list[Turn]]]
    number: int  # by which the reader knows its last step

    @property
    def last(self) -> BattleStep:
        return self.steps[-1][0]


def _reports_of(vantage: Vantage, numbers: list[int]) -> list[Report]:
    phases: dict[tuple[int, str], list[tuple[BattleStep, list[Turn]]]] = {}
    takes = takes_of(vantage.battle, vantage.history.load_whole(numbers))
    for step, turns in written(takes, vantage.book, vantage.side):
        is_voiced = any(item.kind in ("speech", "narration") for turn in turns for item in turn.items)
        if step.parent or is_voiced:  # a silent opening is not worth telling
            phases.setdefault((step.round, step.phase), []).append((step, turns))
    return [Report(steps, vantage.numbers[steps[-1][0].number]) for steps in phases.values()]


def _last_turn(vantage: Vantage) -> int:
    """The round in which the reader last had an order carried out, or else the company did."""
    state = vantage.state
    own = [unit for unit in vantage.own if state.unit(unit).is_present]
    if vantage.directs or not own:
        return state.round - (state.phase == COMPANY)
    orders = vantage.battle.orders.filter(unit__in=own, resolved_in__isnull=False).exclude(by_name="")
    return orders.aggregate(last=Max("round"))["last"] or 1


def recent(vantage: Vantage, before: int | None = None) -> tuple[list[Report], int | None]:
    """The newest first, and the reader's number for the first step told, if there are earlier ones."""
    known = vantage.known if before is None else [n for n in vantage.known if vantage.numbers[n] < before]
    phases = vantage.history.by_phase(known[-MOST_STEPS:])
    since = _last_turn(vantage) if before is None else 0
    wanted = min(max(sum(round >= since for round, _ in phases), FEWEST_PHASES), MOST_PHASES)
    numbers = [number for steps in list(phases.values())[-wanted:] for number in steps]
    earlier = vantage.numbers[numbers[0]] if numbers and numbers[0] != known[0] else None
    return _reports_of(vantage, numbers)[::-1], earlier
