"""How far a battle has got with its scenario."""

from dataclasses import dataclass
from typing import Literal

from akkad.rules.battle.scenario.vocabulary import Objective

Outcome = Literal["won", "lost"]
AimState = Literal["open", "met", "failed", "retired"]


@dataclass(frozen=True)
class Aim:
    """An objective in play. In a side's view, the name of a unit that it has not met is blank."""

    objective: Objective
    state: AimState = "open"


@dataclass(frozen=True)
class Verdict:
    """Play has stopped. The aims that stopped it are those to win or lose that are "met"."""

    outcome: Outcome
    confirmed: bool = False  # by the GM
    round_over: bool = False  # playing on starts the next round


@dataclass(frozen=True)
class Talk:
    """One unit could give the Talk command beside another. Both are ids."""

    speaker: str
    listener: str
