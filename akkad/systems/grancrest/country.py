"""A country as it is stored. Everything that can be worked out from it is left out."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from akkad.systems.grancrest.tables import (
    APPRENTICE,
    CHARACTERISTICS,
    ELITE,
    FINE_ARMS,
    PEERAGE,
    Characteristic,
    PeerRank,
    Resource,
)

FIRST_ROLLS = 2
LEVELS_PER_ROLL = 5


class Stage(StrEnum):
    DRAFT = "draft"
    SUBMITTED = "submitted"
    RETURNED = "returned"
    FOUNDED = "founded"


@dataclass(frozen=True)
class Feature:
    """A characteristic that was rolled, with the resources picked for it if it offers a choice."""

    name: str
    chosen: tuple[Resource, ...] = ()

    @property
    def row(self) -> Characteristic:
        return CHARACTERISTICS[self.name]

    @property
    def gives(self) -> dict[Resource, int]:
        return self.row.gives | dict.fromkeys(self.chosen, self.row.each_choice)

    @property
    def is_settled(self) -> bool:
        return len(set(self.chosen)) == len(self.chosen) == self.row.choices

    @property
    def effect(self) -> str:
        return ", ".join(f"{resource} {amount:+}" for resource, amount in self.gives.items())


@dataclass(frozen=True)
class Holding:
    """One artifact. Ten potions are ten holdings, since each may have its own carrier."""

    name: str
    carrier: str = ""
    choice: str = ""
    used: bool = False


@dataclass(frozen=True)
class Command:
    leader: str = ""
    morale_lost: int = 0


@dataclass(frozen=True)
class Scenario:
    """What was spent in another chapter, in case the campaign goes back or on to it."""

    chapter: int
    exchange: dict[Resource, int] = field(default_factory=dict)
    uses_spent: dict[str, int] = field(default_factory=dict)
    used: tuple[Holding, ...] = ()


@dataclass(frozen=True)
class Country:
    format: Literal[1] = 1
    in_use: bool = True  # a campaign that sets these rules aside keeps its country
    name: str = ""
    lord: str = ""
    location: str = ""
    stage: Stage = Stage.DRAFT
    comment: str = ""  # why the GM last sent it back
    level: int = 1
    support_count: int = 1000
    features: tuple[Feature, ...] = ()
    points: dict[Resource, int] = field(default_factory=dict)
    supports: dict[str, int] = field(default_factory=dict)
    artifacts: tuple[Holding, ...] = ()
    elite: tuple[str, ...] = ()
    fine_arms: tuple[str, ...] = ()
    apprentice_spell: str = ""
    commands: dict[str, Command] = field(default_factory=dict)

    # What passes with the session or the scenario
    chapter: int = 1
    exchange: dict[Resource, int] = field(default_factory=dict)
    uses_spent: dict[str, int] = field(default_factory=dict)
    set_aside: tuple[Scenario, ...] = ()

    def __str__(self) -> str:
        return self.name or "The country"

    @property
    def rank(self) -> PeerRank:
        return [rank for rank in PEERAGE.values() if rank.level <= self.level][-1]

    @property
    def is_founded(self) -> bool:
        return self.stage == Stage.FOUNDED

    @property
    def rolls_earned(self) -> int:
        return FIRST_ROLLS + self.level // LEVELS_PER_ROLL

    @property
    def rolls_left(self) -> int:
        return self.rolls_earned - len(self.features)

    def level_of(self, support: str) -> int:
        return self.supports.get(support, 0)

    def count_of(self, artifact: str) -> int:
        return sum(held.name == artifact for held in self.artifacts)

    def uses_left(self, support: str) -> int:
        return max(0, self.level_of(support) - self.uses_spent.get(support, 0))

    def picks_for(self, support: str) -> list[str]:
        """What was chosen with one of the three supports that offer a choice."""
        picks = {APPRENTICE: (self.apprentice_spell,), FINE_ARMS: self.fine_arms, ELITE: self.elite}
        return [pick for pick in picks.get(support, ()) if pick]

    def command_of(self, force: str) -> Command:
        return self.commands.get(force, Command())
