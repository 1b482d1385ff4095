"""What the book lists, validated as it loads from data/."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from pydantic import with_config

from akkad.rules.catalogue import STRICT, load

CHECKS = ("Strength", "Reflexes", "Perception", "Intelligence", "Spirit", "Empathy")
DEFENSES = ("Weapon", "Heat", "Crushing", "Internal")
Defense = tuple[int, int, int, int]


class Resource(StrEnum):
    FOOD = "Food"
    TECHNOLOGY = "Technology"
    HORSES = "Horses"
    MINERAL = "Mineral"
    FORESTS = "Forests"
    FINANCES = "Finances"


@with_config(STRICT)
@dataclass(frozen=True)
class PeerRank:
    name: str
    level: int
    support_count: int
    size: str


@with_config(STRICT)
@dataclass(frozen=True)
class Characteristic:
    name: str
    category: str
    description: str
    gives: dict[Resource, int] = field(default_factory=dict)
    choices: int = 0  # how many different resources the players pick
    each_choice: int = 0


@with_config(STRICT)
@dataclass(frozen=True, kw_only=True)
class Levelled:
    """Something whose effect is a sentence with other numbers in it at each level."""

    name: str
    timing: str
    effect: str
    numbers: dict[str, tuple[int | str, ...]] = field(default_factory=dict)

    def effect_at(self, level: int) -> str:
        return self.effect.format(level=level, **{name: row[level - 1] for name, row in self.numbers.items()})


@with_config(STRICT)
@dataclass(frozen=True, kw_only=True)
class Support(Levelled):
    prices: tuple[int, ...]
    raises: Resource | None = None
    has_uses: bool = False  # one a scenario for each level

    @property
    def max_level(self) -> int:
        return len(self.prices)

    def price(self, level: int) -> int:
        return self.prices[level - 1] if level else 0


@with_config(STRICT)
@dataclass(frozen=True, kw_only=True)
class Ability(Levelled):
    morale: int


@with_config(STRICT)
@dataclass(frozen=True)
class Artifact:
    name: str
    kind: Literal["Consumable", "Tool", "Weapon", "Shield", "Armour"]
    level: int
    cost: int
    weight: int
    effect: str
    most: int | None = None
    asks: str = ""  # what is chosen when it is acquired
    form: str = ""
    slot: str = ""
    skill: str = ""
    accuracy: int | None = None
    power: int | None = None
    range: str = ""
    guard: int | None = None
    evasion: int | None = None
    defense: Defense | None = None
    initiative: int | None = None
    movement: int | None = None

    @property
    def is_consumable(self) -> bool:
        return self.kind == "Consumable"

    @property
    def facts(self) -> list[str]:
        """Its numbers as they are printed under its name."""
        modifiers = {
            "Accuracy": self.accuracy,
            "Power Strength": self.power,
            "Evasion": self.evasion,
            "Initiative": self.initiative,
            "Movement": self.movement,
        }
        plain = {
            "Slot": self.slot,
            "Skill": self.skill,
            "Range": self.range,
            "Guard": self.guard,
            "Defence": "/".join(map(str, self.defense or ())),
            "Weight": self.weight,
        }
        return [
            self.form or self.kind,
            *(f"{label} {amount:+}" for label, amount in modifiers.items() if amount is not None),
            *(f"{label} {value}" for label, value in plain.items() if value not in (None, "")),
        ]


@with_config(STRICT)
@dataclass(frozen=True)
class Force:
    type: str
    level: int
    description: str
    morale: int
    checks: tuple[int, int, int, int, int, int]
    hp: int
    initiative: int
    movement: int
    power: int
    defense: Defense
    needs: dict[Resource, int] = field(default_factory=dict)
    needs_other: int = 0  # of any one resource that `needs` does not name
    ability: str = ""

    @property
    def name(self) -> str:
        return f"Level {self.level} {self.type}"

    @property
    def requirement(self) -> str:
        other = [f"any other resource {self.needs_other}"] if self.needs_other else []
        return ", ".join([f"{name} {amount}" for name, amount in self.needs.items()] + other) or "nothing"


_HERE = "akkad.systems.grancrest"
PEERAGE = {row.name: row for row in load("peerage", PeerRank, _HERE)}
CHARACTERISTICS = {row.name: row for row in load("characteristics", Characteristic, _HERE)}
SUPPORTS = {row.name: row for row in load("supports", Support, _HERE)}
ARTIFACTS = {row.name: row for row in load("artifacts", Artifact, _HERE)}
FORCES = {row.name: row for row in load("forces", Force, _HERE)}
ABILITIES = {row.name: row for row in load("abilities", Ability, _HERE)}

POSSESSION = "Artifact Possession"
FINE_ARMS = "High Quality Arms"
EXCHANGE = "Resource Exchange"
APPRENTICE = "Apprentice Mage Employment"
ELITE = "Elite Forces"
