"""What a company lacks, and which ready build each of its characters is like."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from akkad.rules.builds import BUILDS, Build
from akkad.rules.catalogue import Gear
from akkad.rules.character import Character
from akkad.rules.derived import permanent_stats
from akkad.rules.equipment import carried, loadout, why_unusable
from akkad.rules.rulebook import BOOK, Rulebook
from akkad.rules.terms import SCHOOL_STAT, Kind, Mastery, Stat

STURDY = 31  # VIT and twice the DEF: what two blows must get through
ABLE_CASTER = 5  # in the school's stat


class Role(StrEnum):
    """In the order in which a company misses them."""

    HEALER = "a healer"
    WALL = "someone to take hits"
    CASTER = "magic against armour"
    SHOOTER = "an archer"
    LOCKPICK = "a thief for locks"
    RIDER = "a rider"


def arms_of(character: Character, book: Rulebook) -> list[Gear]:
    """The weapons and spells that it carries and can use."""
    wielded = (gear for _, gear in carried(character, book) if gear.is_wielded)
    return [gear for gear in wielded if not why_unusable(character, book, gear)]


def is_sturdy(vit: int, worn: Iterable[Gear]) -> bool:
    return vit + 2 * sum(gear.defense or 0 for gear in worn) >= STURDY


def roles_of(character: Character, book: Rulebook) -> set[Role]:
    arms, stats = arms_of(character, book), permanent_stats(character, book)
    schools = {gear.mastery for gear in arms if gear.kind is Kind.SPELL and gear.use in ("attack", "area")}
    filled = {
        Role.HEALER: any(gear.use == "heal" for gear in arms),
        Role.WALL: is_sturdy(stats[Stat.VIT], loadout(character, book).worn),
        Role.CASTER: any(
            stats[stat] >= ABLE_CASTER for school, stat in SCHOOL_STAT.items() if school in schools
        ),
        Role.SHOOTER: any(gear.mastery is Mastery.BOWS for gear in arms),
        Role.LOCKPICK: character.has("Locksmith"),
        Role.RIDER: character.has("Mounted"),
    }
    return {role for role, is_filled in filled.items() if is_filled}


def lacking(company: Iterable[Character], book: Rulebook) -> list[Role]:
    filled = {role for character in company for role in roles_of(character, book)}
    return [role for role in Role if role not in filled]


@dataclass(frozen=True)
class Outline:
    """What tells one kind of character from another."""

    calling: Mastery | None
    mounted: bool
    roles: set[Role]
    names: set[str]  # of its traits and gear

    @classmethod
    def of(cls, character: Character, book: Rulebook) -> "Outline":
        ranks = character.ranks
        masteries = [gear.mastery for gear in arms_of(character, book) if gear.mastery in ranks]
        calling = max(filter(None, masteries), key=lambda mastery: ranks[mastery].step, default=None)
        names = {*character.trait_names, *(piece.name for piece in character.gear)}
        return cls(calling, character.has("Mounted"), roles_of(character, book), names)


OUTLINES = {key: Outline.of(build.character, BOOK) for key, build in BUILDS.items()}


def build_like(character: Character, book: Rulebook) -> Build | None:
    """Of those with its calling and mount, the nearest in roles, and then in traits and gear."""
    own = Outline.of(character, book)
    distances = {
        key: (len(own.roles ^ other.roles), -len(own.names & other.names))
        for key, other in OUTLINES.items()
        if (other.calling, other.mounted) == (own.calling, own.mounted)
    }
    return BUILDS[min(distances, key=distances.__getitem__)] if distances else None
