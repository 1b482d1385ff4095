"""Ranks, and the weapon XP that raises them."""

from dataclasses import dataclass

from akkad.rules.character import Character
from akkad.rules.frozen import replace
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Mastery, Rank
from akkad.rules.traits import traits_of

# The weapon XP that it takes to leave each rank.
THRESHOLDS = {Rank.E: 30, Rank.D: 40, Rank.C: 55, Rank.B: 70, Rank.A: 100}
MOST_TRAINING = sum(THRESHOLDS.values())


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


def training(character: Character, mastery: Mastery) -> int:
    """Weapon XP counted from rank E."""
    step = character.ranks.get(mastery, Rank.E).step
    climbed = sum(points for rank, points in THRESHOLDS.items() if rank.step < step)
    return climbed + character.weapon_xp.get(mastery, 0)


def _climbed(rank: Rank, points: int) -> tuple[Rank, int]:
    while rank.following and points >= THRESHOLDS[rank]:
        points -= THRESHOLDS[rank]
        rank = rank.following
    return rank, points


def with_training(character: Character, mastery: Mastery, points: int, is_granted: bool) -> Character:
    """A rank in a school that is not granted hangs on a trait."""
    ranks = {other: rank for other, rank in character.ranks.items() if other is not mastery}
    weapon_xp = {other: held for other, held in character.weapon_xp.items() if other is not mastery}
    by_trait = tuple(other for other in character.schools_by_trait if other is not mastery)
    if points or is_granted:
        ranks[mastery], weapon_xp[mastery] = _climbed(Rank.E, points)
        by_trait += (mastery,) * (mastery.is_magic and not is_granted)
    return replace(character, ranks=ranks, weapon_xp=weapon_xp, schools_by_trait=by_trait)


def gain_weapon_xp(character: Character, book: Rulebook, mastery: Mastery, amount: int) -> Character:
    rank = rank_in(character, book, mastery)
    if rank is None:
        raise Refusal(f"{mastery.label} has no rank, so it cannot gain weapon XP.")
    rank, points = _climbed(rank, character.weapon_xp.get(mastery, 0) + amount)
    if mastery.is_magic and mastery not in character.ranks:
        character = replace(character, schools_by_trait=(*character.schools_by_trait, mastery))
    if character.ranks.get(mastery) is not rank:
        character = replace(character, ranks=character.ranks | {mastery: rank})
    return replace(character, weapon_xp=character.weapon_xp | {mastery: points if rank.following else 0})
