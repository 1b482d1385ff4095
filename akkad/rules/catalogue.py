"""What the book lists: gear, traits, terrain and rank tables, validated as they load from data/."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Literal, TypeVar

from pydantic import ConfigDict, TypeAdapter, with_config

from akkad.rules.frozen import kept_while
from akkad.rules.terms import Kind, Mastery, Rank, Stat

Row = TypeVar("Row")
STRICT = ConfigDict(extra="forbid")

Modified = Literal[
    "VIT",
    "MGT",
    "SKI",
    "SPD",
    "SRT",
    "MND",
    "LUK",
    "ACC",
    "AVO",
    "DEF",
    "RES",
    "MVT",
    "CRIT",
    "slots",
    "growth",
]


@with_config(STRICT)
@dataclass(frozen=True)
class Scale:
    """A number that grows with a stat: floor(stat x times / over) + plus."""

    stat: Stat
    times: int = 1
    over: int = 1
    plus: int = 0

    def of(self, stats: Mapping[Stat, int]) -> int:
        return stats[self.stat] * self.times // self.over + self.plus

    def __str__(self) -> str:
        times = f"{self.times}×" if self.times != 1 else ""
        over = f"/{self.over}" if self.over != 1 else ""
        plus = f" {'+' if self.plus > 0 else '−'} {abs(self.plus)}" if self.plus else ""
        return f"{times}{self.stat}{over}{plus}"


@with_config(STRICT)
@dataclass(frozen=True)
class Gear:
    name: str
    kind: Kind
    condition: int
    cost: int | None = None
    description: str = ""
    aliases: tuple[str, ...] = ()
    family: str = ""  # the name without its metal or size
    weight: int = 0
    retired: bool = False  # homebrew that its owners keep and nobody new can get
    based_on: str = ""  # the book's piece that this homebrew was copied from, whose special effect it has

    # Weapons and spells
    mastery: Mastery | None = None
    rank: Rank | None = None
    might: int | None = None
    accuracy: int | None = None
    crit: int = 0
    nearest: int | Scale = 1
    farthest: int | Scale = 1
    range_label: str = ""  # for a reach that is a shape and not a distance
    not_mounted: bool = False
    no_shield: bool = False
    thrown: bool = False
    accuracy_on_foot: int = 0
    accuracy_adjacent: int = 0
    effective_against_mounted: bool = False
    never_countered: bool = False
    never_doubles: bool = False
    inflicts: Literal["bind", "hold", "blind", "poison", "frost", "swarm"] | None = None  # on a hit
    drains: bool = False  # each hit heals its wielder by half the VIT removed

    # Spells
    glyph: str = ""
    use: Literal["attack", "area", "heal", "support", "status"] = "attack"
    as_melee: bool = False  # its Might and Accuracy are for clubbing with the medium
    power: Scale | None = None  # VIT healed, or damage where that is not the school's whole stat
    xp: int | None = None
    life_cost: int = 0  # Grave Magick: VIT paid for each cast, in place of condition

    # Armour and shields
    defense: int | None = None
    avoidance: int = 0
    avoidance_against_ranged: int = 0
    movement: int = 0

    @kept_while("based_on", "name")
    def original(self) -> str:
        """The name that its special effect goes by."""
        return self.based_on or self.name

    @property
    def is_sold(self) -> bool:
        return self.cost is not None and not self.retired

    @kept_while("kind")
    def is_wielded(self) -> bool:
        return self.kind in (Kind.WEAPON, Kind.SPELL)

    @kept_while("kind")
    def is_worn(self) -> bool:
        return self.kind in (Kind.ARMOR, Kind.SHIELD)

    @property
    def range_text(self) -> str:
        if self.range_label:
            return self.range_label
        if self.nearest == self.farthest:
            return str(self.nearest)
        joint = " to " if isinstance(self.farthest, Scale) else "–"
        return f"{self.nearest}{joint}{self.farthest}"

    def reach(self, stats: Mapping[Stat, int]) -> range:
        """The distances at which it works for a bearer with these stats."""
        if self._fixed_reach:
            return self._fixed_reach
        nearest, farthest = (
            max(1, end.of(stats)) if isinstance(end, Scale) else end for end in (self.nearest, self.farthest)
        )
        return range(nearest, farthest + 1)

    @kept_while("nearest", "farthest")
    def _fixed_reach(self) -> range | None:
        nearest, farthest = self.nearest, self.farthest
        return (
            range(nearest, farthest + 1) if isinstance(nearest, int) and isinstance(farthest, int) else None
        )


@with_config(STRICT)
@dataclass(frozen=True)
class Trait:
    name: str
    section: Literal["utility", "battle"]
    description: str
    aliases: tuple[str, ...] = ()
    modifiers: dict[Modified, int] = field(default_factory=dict)  # only those that always apply
    requires_one_of: tuple[str, ...] = ()
    chooses_stat: bool = False
    opens: Mastery | None = None
    permanent: bool = False
    retired: bool = False


@with_config(STRICT)
@dataclass(frozen=True)
class Terrain:
    key: str
    name: str
    description: str
    defense: int = 0
    avoidance: int = 0
    heal: int = 0
    move: int | None = None
    move_mounted: int | None = None


@with_config(STRICT)
@dataclass(frozen=True)
class RankTable:
    mastery: Mastery
    description: str
    accuracy: dict[Rank, int]
    might: dict[Rank, int]
    beats: Mastery | None = None


def load(name: str, row: type[Row], package: str = "akkad.rules") -> tuple[Row, ...]:
    """The rows of data/<name>.toml, which holds one array of tables called <name>."""
    text = (files(package) / "data" / f"{name}.toml").read_text(encoding="utf-8")
    return tuple(map(TypeAdapter(row).validate_python, tomllib.loads(text)[name]))


GEAR = load("weapons", Gear) + load("armor", Gear) + load("items", Gear) + load("spells", Gear)
TRAITS = load("traits", Trait)
TERRAINS = {terrain.key: terrain for terrain in load("terrains", Terrain)}
RANK_TABLES = {table.mastery: table for table in load("ranks", RankTable)}
