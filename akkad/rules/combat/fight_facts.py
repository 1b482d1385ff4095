"""The facts of a fight or a heal, on a map or without one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from akkad.rules.combat.fact import Audience, Cause, Fact, NumberOf, Open, Subject, Sums, vit_left
from akkad.rules.combat.workings import Workings
from akkad.rules.wording import listed

VERBS = {1: "attacks", 2: "counters", 3: "follows up"}
AIDS = ("Focused Strike", "Silencer", "Kink in the Armor")
TELLING_TRAITS = (*AIDS, "Dire Parry", "Miracle", "The Black Word")


@dataclass(frozen=True)
class PairityHeld(Fact):
    kind, audience = "strike", Audience.WITNESSES
    unit: Subject
    target: Subject
    what: Open[Literal["pairity"]] = "pairity"

    @property
    def sentence(self) -> str:
        return "Pairity: neither side has its terrain, auras or other traits."


@dataclass(frozen=True)
class Feinted(Fact):
    kind, audience = "strike", Audience.WITNESSES
    unit: Subject
    target: Subject
    worked: Open[bool]
    workings: Sums[Workings | None] = None
    what: Open[Literal["feinted"]] = "feinted"

    @property
    def sentence(self) -> str:
        result = f"leaves {self.target} no counter" if self.worked else "fools nobody"
        return f"{self.unit.leading}'s Feint {result}."


@dataclass(frozen=True)
class Struck(Fact):
    """One strike of an engagement."""

    kind, audience = "strike", Audience.WITNESSES
    unit: Subject
    target: Subject
    weapon: Open[str]
    number: Open[int]  # 1 for the attack, 2 for the counter, 3 for a follow-up
    by: Open[str]  # the trait that gives the strike or brings it forward, if any
    result: Open[Literal["miss", "hit", "crit"]]
    damage: Open[int]  # as rolled, however little VIT the target had
    traits: Open[tuple[str, ...]]  # those of TELLING_TRAITS that fired
    cost: Open[int]  # in the striker's VIT
    drained: Open[int]
    returned: Open[int]  # by Riposte
    inflicted: Open[str]  # a status's name
    weapon_broke: Open[bool]
    worn_broke: Open[tuple[str, ...]]  # the target's
    vit: Annotated[int | None, NumberOf("target")] = None  # left afterwards
    own_vit: Annotated[int | None, NumberOf("unit")] = None
    hit_chance: Sums[int | None] = None
    crit_chance: Sums[int | None] = None
    multiplier: Sums[int | None] = None  # of a crit
    speeds: Sums[tuple[int, int] | None] = None  # that earned a follow-up
    workings: Sums[Workings | None] = None
    what: Open[Literal["struck"]] = "struck"

    @property
    def sentence(self) -> str:
        return " ".join((self._blow, *self._consequences()))

    @property
    def _blow(self) -> str:
        if self.by == "Alacrity":
            verb = "strikes again by Alacrity"
        elif self.number == 1:
            verb = f"attacks {self.target}"
        else:
            verb = VERBS[self.number] + (f" first by {self.by}" if self.by else "")
        opening = f"{self.unit.leading} {verb} with {self.weapon}"
        if self.result == "miss":
            parried = "Dire Parry" in self.traits
            return f"{opening}, but Dire Parry turns it aside." if parried else f"{opening} and misses."
        aids = listed(trait for trait in AIDS if trait in self.traits)
        lands = "lands a critical hit" if self.result == "crit" else "hits"
        harm = f"{self.damage or 'no damage'}{vit_left(self.target, self.vit)}"
        return f"{opening} and{f', by {aids},' if aids else ''} {lands} for {harm}."

    def _consequences(self) -> Iterator[str]:
        me, foe = self.unit, self.target
        if self.cost:
            yield f"It costs {me} {self.cost} VIT."
        if "Miracle" in self.traits:
            yield f"By a Miracle, {foe} is left standing."
        if self.drained:
            giver = "The Black Word" if "The Black Word" in self.traits else self.weapon
            yield f"{giver} gives {me} back {self.drained} VIT."
        if self.inflicted:
            yield f"{foe.leading} is {self.inflicted.lower()}."
        if self.returned:
            yield f"{foe.leading}'s Riposte returns {self.returned} damage."
        if self.weapon_broke:
            yield f"{me.leading}'s {self.weapon} breaks."
        yield from (f"{foe.leading}'s {name} breaks." for name in self.worn_broke)

    @property
    def arithmetic(self) -> tuple[str, ...]:
        lines = list(super().arithmetic)
        if self.speeds:
            mine, theirs = self.speeds
            lead = f"Attack speed {mine} against {theirs}: a lead of {mine - theirs}"
            lines.insert(0, lead.replace("-", "−"))
        if self.multiplier:
            lines.append(f"A crit multiplies the damage by {self.multiplier}")
        return tuple(lines)


@dataclass(frozen=True)
class Uncountered(Fact):
    kind, audience = "strike", Audience.WITNESSES
    unit: Subject
    target: Subject
    reason: Sums[str] = ""  # it may give a range or a VIT
    what: Open[Literal["uncountered"]] = "uncountered"

    @property
    def sentence(self) -> str:
        return f"No counter: {self.reason}" if self.reason else "No counter."


@dataclass(frozen=True)
class Fell(Fact):
    kind, audience = "fall", Audience.WITNESSES
    unit: Subject
    by: Cause = None
    what: Open[Literal["fell"]] = "fell"

    @property
    def sentence(self) -> str:
        return f"{self.unit.leading} falls."


@dataclass(frozen=True)
class Earned(Fact):
    kind, audience = "gain", Audience.WITNESSES
    unit: Subject
    xp: Open[int]
    foe: Cause = None  # whose stats are in the workings
    workings: Sums[Workings | None] = None
    what: Open[Literal["earned"]] = "earned"

    @property
    def sentence(self) -> str:
        return f"{self.unit.leading} earns {self.xp} XP."


@dataclass(frozen=True)
class Healed(Fact):
    audience = Audience.WITNESSES
    unit: Subject
    target: Subject
    spell: Open[str]
    at_once: Open[bool]  # Invigoration restores nothing yet
    restored: Annotated[int | None, NumberOf("target")] = None
    vit: Annotated[int | None, NumberOf("target")] = None
    workings: Sums[Workings | None] = None
    what: Open[Literal["healed"]] = "healed"

    @property
    def sentence(self) -> str:
        amount = "VIT" if self.restored is None else f"{self.restored} VIT"
        result = f" and restores {amount}{vit_left(self.target, self.vit)}" if self.at_once else ""
        return f"{self.unit.leading} casts {self.spell} on {self.target}{result}."


@dataclass(frozen=True)
class Shared(Fact):
    """What Communal Healing gives back to a healer."""

    audience = Audience.WITNESSES
    unit: Subject
    gain: Annotated[int | None, NumberOf("unit")] = None
    vit: Annotated[int | None, NumberOf("unit")] = None
    what: Open[Literal["shared"]] = "shared"

    @property
    def sentence(self) -> str:
        return f"Communal Healing gives {self.unit} {'some' if self.gain is None else self.gain} VIT."


FightFact = PairityHeld | Feinted | Struck | Uncountered | Fell | Earned | Healed | Shared
