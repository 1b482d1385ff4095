"""The GM's word over the rules."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from akkad.rules.battle.facts.places import Place, where
from akkad.rules.battle.plan import Stance
from akkad.rules.combat.fact import Audience, Fact, NumberOf, Open, Secret, Subject
from akkad.rules.combat.status import Status
from akkad.rules.wording import levels_up_or_down


@dataclass(frozen=True)
class Ruling(Fact):
    kind = "override"
    reason: Open[str] = field(kw_only=True)

    @property
    def deed(self) -> str:
        """To follow "The GM"."""
        raise NotImplementedError

    @property
    def sentence(self) -> str:
        return f"The GM {self.deed}." + (f" Reason: {self.reason}" if self.reason else "")


@dataclass(frozen=True)
class PositionSet(Ruling):
    audience = Audience.WITNESSES
    unit: Subject
    to: Place = None
    what: Open[Literal["position set"]] = "position set"

    @property
    def deed(self) -> str:
        return f"puts {self.unit} at {where(self.to)}"


@dataclass(frozen=True)
class VitSet(Ruling):
    audience = Audience.WITNESSES
    unit: Subject
    before: Annotated[int | None, NumberOf("unit")] = None
    vit: Annotated[int | None, NumberOf("unit")] = None
    what: Open[Literal["vit set"]] = "vit set"

    @property
    def deed(self) -> str:
        if self.vit is None:
            return f"changes {self.unit}'s VIT"
        return f"sets {self.unit}'s VIT from {self.before} to {self.vit}"


@dataclass(frozen=True)
class StatusSet(Ruling):
    audience = Audience.WITNESSES
    unit: Subject
    name: Open[str]
    given: Open[bool]
    status: Annotated[Status | None, NumberOf("unit")] = None  # without its source
    what: Open[Literal["status set"]] = "status set"

    @property
    def deed(self) -> str:
        if self.given:
            return f"puts {self.unit} under {self.status or self.name}"
        return f"frees {self.unit} from {self.name}"


@dataclass(frozen=True)
class TurnSet(Ruling):
    audience = Audience.WITNESSES
    unit: Subject
    done: Open[bool]
    what: Open[Literal["turn set"]] = "turn set"

    @property
    def deed(self) -> str:
        return f"ends {self.unit}'s turn" if self.done else f"gives {self.unit} another turn"


@dataclass(frozen=True)
class StanceSet(Ruling):
    audience = Audience.GM
    unit: Subject
    stance: Open[Stance]
    what: Open[Literal["stance set"]] = "stance set"

    @property
    def deed(self) -> str:
        return f"has {self.unit} {self.stance}"


@dataclass(frozen=True)
class LevelsShifted(Ruling):
    audience = Audience.EVERYONE
    levels: Secret[int | None] = None
    what: Open[Literal["levels shifted"]] = "levels shifted"

    @property
    def deed(self) -> str:
        return (
            f"sets every enemy {levels_up_or_down(self.levels)}"
            if self.levels
            else "changes the enemies' levels"
        )


@dataclass(frozen=True)
class RollSet(Ruling):
    audience = Audience.EVERYONE
    result: Open[int]
    purpose: Secret[str] = ""
    what: Open[Literal["roll set"]] = "roll set"

    @property
    def deed(self) -> str:
        return f"sets a coming roll to {self.result}"


@dataclass(frozen=True)
class MapChanged(Ruling):
    audience = Audience.EVERYONE
    what: Open[Literal["map changed"]] = "map changed"

    @property
    def deed(self) -> str:
        return "changes the map"


@dataclass(frozen=True)
class EnemyAdded(Ruling):
    audience = Audience.WITNESSES
    unit: Subject
    to: Place = None
    arrives: Secret[int | None] = None  # the round, if it is still to come
    what: Open[Literal["enemy added"]] = "enemy added"

    @property
    def deed(self) -> str:
        if self.arrives:
            return f"calls {self.unit} to {where(self.to)} for round {self.arrives}"
        return f"brings in {self.unit} at {where(self.to)}"


@dataclass(frozen=True)
class Rewound(Ruling):
    """Players count only the steps that they see, and hear of no rewind that changes none of those."""

    audience = Audience.EVERYONE
    shown_as: Open[int | None]  # the step's number to players; None if they notice nothing
    step: Secret[int | None] = None
    what: Open[Literal["rewound"]] = "rewound"

    @property
    def told_to(self) -> Audience | None:
        return self.audience if self.shown_as else Audience.GM

    @property
    def deed(self) -> str:
        return f"rewinds the battle to step {self.step or self.shown_as}"


RulingFact = (
    PositionSet
    | VitSet
    | StatusSet
    | TurnSet
    | StanceSet
    | RollSet
    | MapChanged
    | EnemyAdded
    | Rewound
    | LevelsShifted
)
