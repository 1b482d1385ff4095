"""A character's mechanical state. Nothing here can be worked out from anything else here."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from akkad.rules.frozen import kept_while, replace
from akkad.rules.refusal import Refusal
from akkad.rules.terms import Mastery, Rank, Stat

BASE_VIT = 15
MOST_AURUMS = 9_999_999


@dataclass(frozen=True)
class Piece:
    id: str
    name: str
    condition: int
    equipped: bool = False
    paid: int | None = None  # None for loot
    permitted: bool = False  # the GM lets this bearer use it, whatever their rank or mount


@dataclass(frozen=True)
class HeldTrait:
    name: str
    choice: Stat | None = None

    def __str__(self) -> str:
        return f"{self.name} ({self.choice})" if self.choice else self.name


class GrowthRoll(NamedTuple):
    stat: Stat
    rate: int
    die: int

    @property
    def target(self) -> int:
        return self.rate % 100

    @property
    def gain(self) -> int:
        return self.rate // 100 + (self.die <= self.target)


@dataclass(frozen=True)
class LevelUp:
    level: int
    rates: tuple[int, ...]  # in the order of Stat, as are the dice
    dice: tuple[int, ...]
    rerolls: int = 0

    @kept_while("rates", "dice")
    def rolls(self) -> list[GrowthRoll]:
        return [GrowthRoll(*roll) for roll in zip(Stat, self.rates, self.dice, strict=True)]

    @property
    def gains(self) -> str:
        return ", ".join(f"{roll.stat} +{roll.gain}" for roll in self.rolls if roll.gain) or "no stat rose"


@dataclass(frozen=True)
class Character:
    stats: dict[Stat, int]  # before any trait
    growths: dict[Stat, int]
    ranks: dict[Mastery, Rank] = field(default_factory=dict)  # left out: martial E, magic unranked
    traits: tuple[HeldTrait, ...] = ()
    gear: tuple[Piece, ...] = ()
    level: int = 1
    xp: int = 0
    weapon_xp: dict[Mastery, int] = field(default_factory=dict)
    aurums: int = 0
    dismounted: bool = False
    level_ups: tuple[LevelUp, ...] = ()
    schools_by_trait: tuple[Mastery, ...] = ()  # ranks that lapse without the trait that opened the school
    picks_made: tuple[int, ...] = ()  # the levels whose trait has been picked
    swaps_made: tuple[int, ...] = ()  # the levels whose swap has been made or passed up
    perks_used: dict[str, int] = field(default_factory=dict)  # the chapter of each one's last use
    tomes: dict[str, int] = field(default_factory=dict)  # condition written so far, by spell
    format: Literal[1] = 1
    perks_used_before: dict[str, int] = field(default_factory=dict)  # the chapter of the use before the last

    @kept_while("traits")
    def trait_names(self) -> frozenset[str]:
        return frozenset([held.name for held in self.traits])

    def has(self, trait: str) -> bool:
        return trait in self.trait_names

    @kept_while("traits", "dismounted")
    def is_riding(self) -> bool:
        return self.has("Mounted") and not self.dismounted

    @kept_while("stats", "traits", "ranks", "schools_by_trait", "dismounted", "gear")
    def makeup(self) -> tuple[object, ...]:
        """All that its derived numbers turn on. Wear counts only when it breaks a piece."""
        kit = [(each.id, each.name, each.condition > 0, each.equipped, each.permitted) for each in self.gear]
        build = self.trait_names, self.schools_by_trait, self.dismounted
        return (*build, *self.stats.items(), *self.ranks.items(), *kit)

    def piece(self, piece_id: str) -> Piece:
        for piece in self.gear:
            if piece.id == piece_id:
                return piece
        raise Refusal("That piece is no longer carried. Reload the page to see what is.")

    def with_piece(self, changed: Piece) -> "Character":
        return replace(self, gear=tuple([changed if each.id == changed.id else each for each in self.gear]))

    def without_piece(self, piece_id: str) -> "Character":
        return replace(self, gear=tuple(piece for piece in self.gear if piece.id != piece_id))
