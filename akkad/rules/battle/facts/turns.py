"""Phases, moves and commands."""

from dataclasses import dataclass
from typing import Literal

from akkad.rules.battle.facts.places import Place, Places, where
from akkad.rules.battle.orders import ATTACKS, Command
from akkad.rules.battle.tiles import Tile, tiles_text
from akkad.rules.combat.fact import Audience, Fact, Open, Subject, Subjects, Whole
from akkad.rules.wording import listed


@dataclass(frozen=True)
class PhaseBegan(Fact):
    kind, audience = "phase", Audience.EVERYONE
    round: Open[int]
    side: Open[str]
    what: Open[Literal["phase began"]] = "phase began"

    @property
    def sentence(self) -> str:
        return f"Round {self.round}: {self.side} phase."


@dataclass(frozen=True)
class Moved(Fact):
    kind, audience = "move", Audience.WITNESSES
    unit: Subject
    path: Places = ()  # from its start
    to: Place = None
    distance: Whole[int | None] = None  # it would say how far into the fog the move began or ended
    what: Open[Literal["moved"]] = "moved"

    @property
    def places(self) -> list[Tile]:
        return list(self.path)

    @property
    def sentence(self) -> str:
        length = f" {tiles_text(self.distance)}" if self.distance else ""
        return f"{self.unit.leading} moves{length} to {where(self.to)}."


@dataclass(frozen=True)
class Placed(Fact):
    """It comes to a tile without walking there."""

    kind, audience = "move", Audience.WITNESSES
    unit: Subject
    how: Open[Literal["shifted", "arrived", "landed"]]
    to: Place = None
    what: Open[Literal["placed"]] = "placed"

    @property
    def sentence(self) -> str:
        verb = {"shifted": "is now", "arrived": "arrives", "landed": "lands"}[self.how]
        return f"{self.unit.leading} {verb} at {where(self.to)}."


@dataclass(frozen=True)
class Ambushed(Fact):
    audience = Audience.WITNESSES
    unit: Subject
    lurkers: Subjects  # none for a Radiant Glyph
    what: Open[Literal["ambushed"]] = "ambushed"

    @property
    def sentence(self) -> str:
        obstacle = listed(map(str, self.lurkers)) or "a Radiant Glyph"
        return f"{self.unit.leading} runs into {obstacle}, and the turn ends."


@dataclass(frozen=True)
class Acted(Fact):
    """Any command or free action that has no fact of its own."""

    kind, audience = "command", Audience.WITNESSES
    unit: Subject
    command: Open[Command]
    gear: Open[str]
    targets: Subjects
    private: Open[bool]
    tiles: Places = ()
    phrase: Whole[str] = ""  # the order's own words
    what: Open[Literal["acted"]] = "acted"

    @property
    def told_to(self) -> Audience | None:
        return Audience.FRIENDS if self.private else self.audience

    @property
    def sentence(self) -> str:
        return f"{self.unit.leading} {self.phrase or self._glimpsed}."

    @property
    def _glimpsed(self) -> str:
        targets = listed(map(str, self.targets))
        if self.command in ATTACKS and targets:
            return f"attacks {targets} with {self.gear}"
        verb = "casts" if self.command in (Command.ATTACK, Command.ASSIST) else "uses"
        return f"{verb} {self.gear or self.command.title()}" + (f" on {targets}" if targets else "")


@dataclass(frozen=True)
class Opened(Fact):
    """A door or a chest is unlocked, or a village visited."""

    kind, audience = "command", Audience.WITNESSES
    unit: Subject
    thing: Open[Literal["door", "chest", "village"]]
    tile: Place = None
    key: Open[str] = ""
    what: Open[Literal["opened"]] = "opened"

    @property
    def sentence(self) -> str:
        verb, means = "visits" if self.thing == "village" else "opens", self.key and f" with {self.key}"
        return f"{self.unit.leading} {verb} the {self.thing} at {where(self.tile)}{means}."


@dataclass(frozen=True)
class Balked(Fact):
    """An order that cannot be carried out, or not to its end."""

    audience = Audience.FRIENDS
    unit: Subject
    begun: Open[bool]
    reason: Open[str]  # the refusal, which rests on what the unit's side sees
    what: Open[Literal["balked"]] = "balked"

    @property
    def sentence(self) -> str:
        trouble = " cannot go on as ordered" if self.begun else "'s order is no longer possible"
        return f"{self.unit.leading}{trouble}. {self.reason}"


@dataclass(frozen=True)
class Unordered(Fact):
    """No order was posted for a character, so the turn that follows is by its standing order."""

    kind, audience = "command", Audience.FRIENDS
    unit: Subject
    policy: Open[str]  # in words, such as "keep out of reach"
    what: Open[Literal["unordered"]] = "unordered"

    @property
    def sentence(self) -> str:
        return f"{self.unit.leading} acts on a standing order: {self.policy}."


@dataclass(frozen=True)
class Groped(Fact):
    audience = Audience.WITNESSES
    unit: Subject
    slot: Open[int]
    what: Open[Literal["groped"]] = "groped"

    @property
    def sentence(self) -> str:
        return f"{self.unit.leading} gropes in confusion for slot {self.slot}."

    @property
    def arithmetic(self) -> tuple[str, ...]:
        return (f"d4 roll {self.slot}",)


@dataclass(frozen=True)
class Thwarted(Fact):
    """What was meant for a unit comes to nothing."""

    audience = Audience.WITNESSES
    unit: Subject
    how: Open[Literal["stumbled", "nowhere to land", "push blocked"]]
    what: Open[Literal["thwarted"]] = "thwarted"

    @property
    def sentence(self) -> str:
        return {
            "stumbled": f"{self.unit.leading} stumbles and does nothing.",
            "nowhere to land": f"{self.unit.leading} has nowhere to land, and stays.",
            "push blocked": f"The push is blocked, and {self.unit} stays.",
        }[self.how]


TurnFact = PhaseBegan | Moved | Placed | Ambushed | Acted | Opened | Balked | Unordered | Groped | Thwarted
