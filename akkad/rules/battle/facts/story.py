"""What a scenario's events do, and how its objectives end."""

from dataclasses import dataclass
from typing import Literal

from akkad.rules.battle.facts.places import Place, Places, where
from akkad.rules.battle.scenario.progress import Outcome
from akkad.rules.battle.scenario.vocabulary import Role
from akkad.rules.battle.sides import COMPANY, OPPOSITION
from akkad.rules.battle.tiles import spans_text, tiles_text
from akkad.rules.catalogue import TERRAINS
from akkad.rules.combat.fact import Audience, Fact, Open, Subject, Witness
from akkad.rules.wording import counted


@dataclass(frozen=True)
class Spoke(Fact):
    kind, audience = "speech", Audience.WITNESSES
    unit: Subject
    words: Open[str]
    offstage: Open[bool] = False  # it has yet to arrive, and no fog muffles it
    what: Open[Literal["spoke"]] = "spoke"

    @property
    def told_to(self) -> Audience | None:
        return Audience.EVERYONE if self.offstage else self.audience

    @property
    def sentence(self) -> str:
        return f"{self.unit.leading} says: {self.words}"


@dataclass(frozen=True)
class Narrated(Fact):
    kind, audience = "narration", Audience.EVERYONE
    words: Open[str]
    what: Open[Literal["narrated"]] = "narrated"

    @property
    def sentence(self) -> str:
        return self.words


@dataclass(frozen=True)
class Cued(Fact):
    """A scripted event fires or is cancelled, or one of its actions cannot be done."""

    kind, audience = "story", Audience.GM
    place: Open[int]
    line: Open[str]
    how: Open[Literal["fired", "fired by hand", "cancelled", "skipped"]]
    reason: Open[str] = ""
    what: Open[Literal["cued"]] = "cued"

    @property
    def sentence(self) -> str:
        event = f"event {self.place + 1}"
        opening = {
            "fired": f"{event.capitalize()} fires",
            "fired by hand": f"The GM fires {event}",
            "cancelled": f"The GM cancels {event}",
            "skipped": f"{event.capitalize()} leaves out an action",
        }[self.how]
        return f"{opening}: “{self.line}”." + (f" Reason: {self.reason}" if self.reason else "")


@dataclass(frozen=True)
class Joined(Fact):
    kind, audience = "story", Audience.WITNESSES
    unit: Subject
    side: Open[str]
    what: Open[Literal["joined"]] = "joined"

    @property
    def sentence(self) -> str:
        return f"{self.unit.leading} joins {'the ' * (self.side in (COMPANY, OPPOSITION))}{self.side}."


@dataclass(frozen=True)
class Departed(Fact):
    kind, audience = "story", Audience.WITNESSES
    unit: Subject
    fled: Open[bool]
    what: Open[Literal["departed"]] = "departed"

    @property
    def sentence(self) -> str:
        return f"{self.unit.leading} {'flees' if self.fled else 'leaves'} the field."


@dataclass(frozen=True)
class Stirred(Fact):
    """It takes another stance, which players learn only by what it does."""

    kind, audience = "story", Audience.GM
    unit: Subject
    stance: Open[str]
    what: Open[Literal["stirred"]] = "stirred"

    @property
    def sentence(self) -> str:
        return f"{self.unit.leading} takes the stance “{self.stance}”."


@dataclass(frozen=True)
class Spoiled(Fact):
    kind, audience = "story", Audience.WITNESSES
    unit: Subject
    thing: Open[Literal["chest", "village"]]
    tile: Place = None
    what: Open[Literal["spoiled"]] = "spoiled"

    @property
    def sentence(self) -> str:
        return f"{self.unit.leading} spoils the {self.thing} at {where(self.tile)}."


@dataclass(frozen=True)
class Reshaped(Fact):
    kind, audience = "story", Audience.WITNESSES
    terrain: Open[str]  # its key
    tiles: Places = ()
    what: Open[Literal["reshaped"]] = "reshaped"

    def reaches(self, witness: Witness) -> bool:
        return bool(witness.tiles)

    @property
    def sentence(self) -> str:
        return f"The ground at {spans_text(self.tiles)} is now {TERRAINS[self.terrain].name.lower()}."


@dataclass(frozen=True)
class FogChanged(Fact):
    kind, audience = "story", Audience.EVERYONE
    sight: Open[int | None]
    what: Open[Literal["fog changed"]] = "fog changed"

    @property
    def sentence(self) -> str:
        return f"In the fog, a unit now sees {tiles_text(self.sight)}." if self.sight else "The fog lifts."


@dataclass(frozen=True)
class Banked(Fact):
    kind, audience = "gain", Audience.EVERYONE
    aurums: Open[int]
    what: Open[Literal["banked"]] = "banked"

    @property
    def sentence(self) -> str:
        return f"The company store will gain {counted(self.aurums, 'Aurum')}."


@dataclass(frozen=True)
class AimChanged(Fact):
    kind, audience = "story", Audience.EVERYONE
    role: Open[Role]
    condition: Open[str]  # with no name that the company has yet to learn
    how: Open[Literal["set", "met", "retired"]]
    what: Open[Literal["aim changed"]] = "aim changed"

    @property
    def sentence(self) -> str:
        opening = {
            "set": "A new objective",
            "met": "An objective is met",
            "retired": "An objective is retired",
        }
        return f"{opening[self.how]}. {self.role.title()}: {self.condition}."


@dataclass(frozen=True)
class Decided(Fact):
    kind, audience = "story", Audience.EVERYONE
    outcome: Open[Outcome]
    how: Open[Literal["stopped", "nobody stands", "confirmed", "played on"]]
    what: Open[Literal["decided"]] = "decided"

    @property
    def sentence(self) -> str:
        stop = f"Play stops, for the GM to confirm the {'victory' if self.outcome == 'won' else 'defeat'}."
        return {
            "stopped": stop,
            "nobody stands": f"The company has nobody left standing. {stop}",
            "confirmed": f"The battle is {self.outcome}.",
            "played on": "The GM plays on.",
        }[self.how]


StoryFact = (
    Spoke
    | Narrated
    | Cued
    | Joined
    | Departed
    | Stirred
    | Spoiled
    | Reshaped
    | FogChanged
    | Banked
    | AimChanged
    | Decided
)
