"""How a battle stands with its objectives, as pages, posts and the API tell it."""

from dataclasses import dataclass
from typing import Any

from akkad.rules.battle.scenario.checklist import Item, checklist
from akkad.rules.battle.scenario.progress import Outcome
from akkad.rules.battle.scenario.vocabulary import Goal
from akkad.rules.battle.state import Battle as State
from akkad.rules.refusal import Refusal
from akkad.rules.wording import counted
from campaigns.battles.drawing.marking import BADGES, MARKS
from campaigns.battles.models import Battle

RESULTS: dict[Outcome, Battle.Result] = {"won": Battle.Result.VICTORY, "lost": Battle.Result.DEFEAT}


def stopped_for(state: State) -> Battle.Result | None:
    """The result that waits for the GM's word, if play is stopped for an objective. It serves any view."""
    return RESULTS[state.verdict.outcome] if state.verdict else None


def require_play(state: State) -> None:
    if result := stopped_for(state):
        raise Refusal(f"Play has stopped, until the GM confirms the {result} or plays on.")


@dataclass(frozen=True)
class Entry:
    """One line of the checklist."""

    item: Item

    @property
    def heading(self) -> str:
        return f"{self.item.role.title()}:"

    @property
    def sign(self) -> str:
        """Its mark on the map, if it has one."""
        return MARKS.get(self.item.kind) or BADGES.get(
            self.item.kind, "quarry" * (self.item.kind is Goal.ROUT)
        )

    @property
    def status(self) -> str:
        item = self.item
        if item.state != "open":
            met, failed = ("Happened", "Averted") if item.role == "lose" else ("Done", "Missed")
            return {"met": met, "failed": failed, "retired": "Set aside"}[item.state]
        if item.rounds_left is None:
            return item.progress
        return "Last round" if item.rounds_left <= 1 else f"{counted(item.rounds_left, 'round')} left"

    @property
    def tone(self) -> str:
        item = self.item
        if item.state == "open":
            return "gold" if item.rounds_left is not None and item.rounds_left <= 1 else "lapis"
        if item.state == "retired":
            return "retired"
        return "good" if (item.state == "met") != (item.role == "lose") else "bad"

    @property
    def reward(self) -> str:
        return f" ({self.item.reward})" if self.item.reward else ""

    def __str__(self) -> str:
        return f"{self.heading} {self.item.text}{self.reward}." + (f" {self.status}." if self.status else "")


class Checklist:
    """It shows all that it is given: take the state from a vantage."""

    def __init__(self, state: State) -> None:
        self.entries = [Entry(item) for item in checklist(state)]
        self.terms = [each for each in self.entries if each.item.role != "bonus"]
        self.bonuses = [each for each in self.entries if each.item.role == "bonus"]
        self.bonuses_met = sum(each.item.state == "met" for each in self.bonuses)
        self.decisive = [each.item.text for each in self.terms if each.item.decisive]
        self._is_decided = state.verdict is not None

    @property
    def summary(self) -> list[str]:
        """For the ending's entry."""
        met = "earned" if self._is_decided else "met, but not paid without a victory or a defeat"
        return [
            *(f"What decided it: {text}." for text in self.decisive),
            *(
                f"Bonus {met if each.item.state == 'met' else 'missed'}: {each.item.text}{each.reward}."
                for each in self.bonuses
            ),
        ]

    @property
    def data(self) -> list[dict[str, Any]]:
        return [
            {
                "role": item.role,
                "text": item.text,
                "state": item.state,
                "tiles": [str(tile) for tile in item.tiles],
                "units": list(item.units),
                "rounds_left": item.rounds_left,
                "progress": item.progress or None,
                "reward": str(item.reward) or None,
            }
            for item in (each.item for each in self.entries)
        ]
