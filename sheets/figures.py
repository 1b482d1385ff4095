"""The numbers of a character as every page shows them, so that no two pages can total differently."""

from dataclasses import dataclass
from functools import cached_property

from akkad.rules.attacks import Armament, armaments
from akkad.rules.catalogue import Gear, Trait
from akkad.rules.character import Character, HeldTrait, Piece
from akkad.rules.derived import Derived, derive, stat_total
from akkad.rules.equipment import carried, slots, why_unequippable
from akkad.rules.mastery import Proficiency, proficiencies, rank_in
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Kind, Mastery, Stat
from akkad.rules.totals import Total
from sheets.charts import Chart, growth_charts


@dataclass(frozen=True)
class StatLine:
    stat: Stat
    total: Total
    growth: int
    scale: int


@dataclass(frozen=True)
class GearLine:
    piece: Piece
    gear: Gear
    unusable: str | None
    fault: str | None

    @property
    def tone(self) -> str:
        return "bad" if self.piece.condition * 4 <= self.gear.condition else "good"


@dataclass(frozen=True)
class Figures:
    """Each is worked out only if a template asks for it."""

    character: Character
    book: Rulebook

    @cached_property
    def derived(self) -> Derived:
        return derive(self.character, self.book)

    @property
    def slots(self) -> int:
        return slots(self.character, self.book).value

    @cached_property
    def stats(self) -> list[StatLine]:
        scale = max(30, *self.derived.stats.values())
        return [
            StatLine(stat, stat_total(self.character, self.book, stat), self.character.growths[stat], scale)
            for stat in Stat
        ]

    @cached_property
    def armaments(self) -> list[Armament]:
        return armaments(self.character, self.book, self.derived)

    @cached_property
    def gear(self) -> list[GearLine]:
        """A piece can stand equipped and not count, after a change of rules."""
        return [
            GearLine(
                piece,
                gear,
                None if gear.kind is Kind.ITEM else why_unequippable(self.character, self.book, piece),
                self.derived.loadout.faults.get(piece.id),
            )
            for piece, gear in carried(self.character, self.book)
        ]

    @cached_property
    def masteries(self) -> list[Proficiency]:
        return proficiencies(self.character, self.book)

    @property
    def notable_ranks(self) -> list[str]:
        """Without the rank E that everyone has in each weapon."""
        ranks = ((mastery, rank_in(self.character, self.book, mastery)) for mastery in Mastery)
        return [f"{each.label} {rank}" for each, rank in ranks if rank and (rank.step or each.is_magic)]

    @cached_property
    def traits(self) -> list[tuple[HeldTrait, Trait | None]]:
        return [(held, self.book.traits.get(held.name)) for held in self.character.traits]

    @cached_property
    def charts(self) -> list[Chart]:
        return growth_charts(self.character, self.book)
