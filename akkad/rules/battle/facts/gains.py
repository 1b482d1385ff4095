"""Levels, ranks and loot."""

from dataclasses import dataclass
from typing import Annotated, Literal

from akkad.rules.character import LevelUp
from akkad.rules.combat.fact import Audience, Fact, NumberOf, Open, Subject
from akkad.rules.terms import Mastery, Rank


@dataclass(frozen=True)
class Tutored(Fact):
    kind, audience = "gain", Audience.WITNESSES
    unit: Subject
    xp: Open[int]
    earned: Open[int]  # of which it is half
    what: Open[Literal["tutored"]] = "tutored"

    @property
    def sentence(self) -> str:
        return f"Tutoring gives {self.unit} {self.xp} XP more."

    @property
    def arithmetic(self) -> tuple[str, ...]:
        return (f"{self.earned} XP ÷ 2",)


@dataclass(frozen=True)
class LevelReached(Fact):
    kind, audience = "gain", Audience.WITNESSES
    unit: Subject
    level_up: Annotated[LevelUp | None, NumberOf("unit")] = None
    what: Open[Literal["level reached"]] = "level reached"

    @property
    def sentence(self) -> str:
        if self.level_up is None:
            return f"{self.unit.leading} gains a level."
        return f"{self.unit.leading} reaches level {self.level_up.level}: {self.level_up.gains}."

    @property
    def arithmetic(self) -> tuple[str, ...]:
        rolls = self.level_up.rolls if self.level_up else ()
        return tuple(f"{roll.stat} roll {roll.die} against {roll.rate}%" for roll in rolls)


@dataclass(frozen=True)
class RankReached(Fact):
    kind, audience = "gain", Audience.WITNESSES
    unit: Subject
    mastery: Open[Mastery]
    rank: Open[Rank]
    what: Open[Literal["rank reached"]] = "rank reached"

    @property
    def sentence(self) -> str:
        return f"{self.unit.leading} reaches rank {self.rank} in {self.mastery.label}."


@dataclass(frozen=True)
class Looted(Fact):
    """A piece, or else Aurums."""

    kind, audience = "gain", Audience.FRIENDS
    unit: Subject
    gear: Open[str] = ""
    aurums: Open[int] = 0
    what: Open[Literal["looted"]] = "looted"

    @property
    def sentence(self) -> str:
        return f"{self.unit.leading} takes {self.gear or f'{self.aurums:,} Aurums'}."


@dataclass(frozen=True)
class FoundNothing(Fact):
    audience = Audience.FRIENDS
    unit: Subject
    thing: Open[Literal["chest", "village"]]
    what: Open[Literal["found nothing"]] = "found nothing"

    @property
    def sentence(self) -> str:
        return f"The {self.thing} has nothing for {self.unit}."


@dataclass(frozen=True)
class SetAside(Fact):
    kind, audience = "gain", Audience.EVERYONE
    gear: Open[str]
    what: Open[Literal["set aside"]] = "set aside"

    @property
    def sentence(self) -> str:
        return f"{self.gear} is set aside for the company store."


GainFact = Tutored | LevelReached | RankReached | Looted | FoundNothing | SetAside
