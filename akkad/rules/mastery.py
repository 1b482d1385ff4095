"""Ranks, and the weapon XP that raises them."""

from dataclasses import dataclass, replace

from akkad.rules.character import Character
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Mastery, Rank
from akkad.rules.traits import traits_of

# The weapon XP that it takes to leave each rank.
THRESHOLDS = {Rank.E: 30, Rank.D: 40, Rank.C: 55, Rank.B: 70, Rank.A: 100}


@dataclass(frozen=True)
class Proficiency:
    mastery: Mastery
    rank: Rank | None
    weapon_xp: int

    @property
    def threshold(self) -> int | None:
        return THRESHOLDS.get(self.rank) if self.rank else None

    @property
    def to_next_rank(self) -> int | None:
        return self.threshold - self.weapon_xp if self.threshold else None


def rank_in(character: Character, book: Rulebook, mastery: Mastery) -> Rank | None:
    if not mastery.is_magic or any(trait.opens is mastery for trait in traits_of(character, book)):
        return character.ranks.get(mastery, Rank.E)
    return None if mastery in character.schools_by_trait else character.ranks.get(mastery)


def proficiencies(character: Character, book: Rulebook) -> list[Proficiency]:
    return [
        Proficiency(mastery, rank_in(character, book, mastery), character.weapon_xp.get(mastery, 0))
        for mastery in Mastery
    ]


def gain_weapon_xp(character: Character, book: Rulebook, mastery: Mastery, amount: int) -> Character:
    rank = rank_in(character, book, mastery)
    if rank is None:
        raise Refusal(f"{mastery.label} has no rank, so it cannot gain weapon XP.")
    points = character.weapon_xp.get(mastery, 0) + amount
    while rank.following and points >= THRESHOLDS[rank]:
        points -= THRESHOLDS[rank]
        rank = rank.following
    if mastery.is_magic and mastery not in character.ranks:
        character = replace(character, schools_by_trait=(*character.schools_by_trait, mastery))
    return replace(
        character,
        ranks=character.ranks | {mastery: rank},
        weapon_xp=character.weapon_xp | {mastery: points if rank.following else 0},
    )
