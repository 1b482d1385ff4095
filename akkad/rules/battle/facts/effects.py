"""Harm from outside an engagement, statuses, and what else spells and items do."""

from dataclasses import dataclass
from typing import Annotated, Literal

from akkad.rules.battle.facts.places import Place, where
from akkad.rules.combat.fact import Audience, Cause, Fact, NumberOf, Open, Subject, Sums, Whole, vit_left
from akkad.rules.combat.status import Status
from akkad.rules.combat.workings import Workings
from akkad.rules.wording import listed


@dataclass(frozen=True)
class Wounded(Fact):
    """By damage that nothing lessens."""

    kind, audience = "strike", Audience.WITNESSES
    unit: Subject
    cause: Open[str]
    damage: Open[int]
    vit: Annotated[int | None, NumberOf("unit")] = None
    by: Cause = None
    workings: Sums[Workings | None] = None
    what: Open[Literal["wounded"]] = "wounded"

    @property
    def sentence(self) -> str:
        return f"{self.cause} hits {self.unit} for {self.damage}{vit_left(self.unit, self.vit)}."


@dataclass(frozen=True)
class MineMet(Fact):
    kind, audience = "strike", Audience.WITNESSES
    unit: Subject
    result: Open[Literal["disarmed", "miss", "hit"]]
    tile: Place = None
    damage: Open[int] = 0
    vit: Annotated[int | None, NumberOf("unit")] = None
    workings: Sums[Workings | None] = None
    what: Open[Literal["mine met"]] = "mine met"

    @property
    def sentence(self) -> str:
        unit, tile = self.unit, where(self.tile)
        return {
            "disarmed": f"{unit.leading} disarms a mine at {tile}.",
            "miss": f"A mine at {tile} goes off, and misses {unit}.",
            "hit": f"A mine at {tile} hits {unit} for {self.damage}{vit_left(unit, self.vit)}.",
        }[self.result]


@dataclass(frozen=True)
class Battered(Fact):
    """A door, an obstacle or a wall is struck."""

    kind, audience = "strike", Audience.WITNESSES
    unit: Subject
    thing: Open[str]
    tile: Place = None
    left: Whole[int | None] = None  # its VIT; at 0 it is open
    workings: Sums[Workings | None] = None
    what: Open[Literal["battered"]] = "battered"

    @property
    def sentence(self) -> str:
        result = {None: "is struck", 0: "comes down"}.get(self.left, f"has {self.left} VIT left")
        return f"The {self.thing} at {where(self.tile)} {result}."


@dataclass(frozen=True)
class VitChanged(Fact):
    """By terrain, a status or an item."""

    audience = Audience.WITNESSES
    unit: Subject
    cause: Open[str]  # none if the command has just named it
    gained: Open[bool]
    amount: Annotated[int | None, NumberOf("unit")] = None
    vit: Annotated[int | None, NumberOf("unit")] = None
    by: Cause = None
    what: Open[Literal["vit changed"]] = "vit changed"

    @property
    def sentence(self) -> str:
        opening = f"{self.cause}: {self.unit}" if self.cause else self.unit.leading
        amount = "VIT" if self.amount is None else f"{self.amount} VIT"
        return f"{opening} {'regains' if self.gained else 'loses'} {amount}{vit_left(self.unit, self.vit)}."


@dataclass(frozen=True)
class Afflicted(Fact):
    """A status lands, for good or ill."""

    audience = Audience.WITNESSES
    unit: Subject
    name: Open[str]
    status: Annotated[Status | None, NumberOf("unit")] = None  # without its source
    by: Cause = None
    workings: Sums[Workings | None] = None
    what: Open[Literal["afflicted"]] = "afflicted"

    @property
    def sentence(self) -> str:
        return f"{self.unit.leading} is now under {self.status or self.name}."


@dataclass(frozen=True)
class Resisted(Fact):
    audience = Audience.WITNESSES
    unit: Subject
    spell: Open[str]
    by: Cause = None
    workings: Sums[Workings | None] = None
    what: Open[Literal["resisted"]] = "resisted"

    @property
    def sentence(self) -> str:
        return f"{self.unit.leading} resists {self.spell}."


@dataclass(frozen=True)
class Freed(Fact):
    audience = Audience.WITNESSES
    unit: Subject
    how: Open[Literal["lapsed", "restored", "cured", "let go"]]
    names: Open[tuple[str, ...]]  # of the statuses
    what: Open[Literal["freed"]] = "freed"

    @property
    def sentence(self) -> str:
        state = {
            "lapsed": f"no longer under {listed(self.names)}",
            "restored": f"rid of {listed(self.names)}",
            "cured": "cured of poison",
            "let go": "no longer held",
        }[self.how]
        return f"{self.unit.leading} is {state}."


@dataclass(frozen=True)
class LeftToGm(Fact):
    """A homebrew spell or item is used, whose effect is only a text."""

    audience = Audience.WITNESSES
    unit: Subject
    gear: Open[str]
    description: Open[str]
    what: Open[Literal["left to gm"]] = "left to gm"

    @property
    def sentence(self) -> str:
        return f"The GM applies {self.gear}: {self.description or 'it has no text.'}"


@dataclass(frozen=True)
class Foretold(Fact):
    audience = Audience.FRIENDS
    unit: Subject
    attacker: Subject
    target: Subject
    roll: Open[str]  # such as "the attack's hit roll"
    die: Open[int]
    what: Open[Literal["foretold"]] = "foretold"

    @property
    def sentence(self) -> str:
        return f"The Oracle shows {self.roll} if {self.attacker} attacks {self.target}: {self.die}."


EffectFact = Wounded | MineMet | Battered | VitChanged | Afflicted | Resisted | Freed | LeftToGm | Foretold
