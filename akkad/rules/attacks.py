"""What a weapon or spell does in a character's hands, before a foe's numbers are taken off."""

from dataclasses import dataclass

from akkad.rules.catalogue import RANK_TABLES, Gear, Scale
from akkad.rules.character import Character, Piece
from akkad.rules.derived import Derived, derive
from akkad.rules.equipment import carried, make_room_and_equip, why_unequippable
from akkad.rules.frozen import replace
from akkad.rules.mastery import rank_in
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import SCHOOL_STAT, Kind, Stat
from akkad.rules.totals import Part, Total, total
from akkad.rules.traits import trait_parts


@dataclass(frozen=True)
class Attack:
    """A number is None where the piece has no such roll or effect."""

    hit: Total | None = None
    damage: Total | None = None
    crit: Total | None = None
    healing: Total | None = None


@dataclass(frozen=True)
class Armament:
    piece: Piece
    gear: Gear
    attack: Attack
    attack_speed: Total
    reach: range
    unusable: str | None


def is_physical(gear: Gear) -> bool:
    """A weapon, or a support spell's medium swung as a club."""
    return gear.kind is Kind.WEAPON or gear.as_melee


def _scaled(scale: Scale, stats: dict[Stat, int]) -> Part:
    return Part(str(replace(scale, plus=0)), scale.of(stats) - scale.plus)


def strike_with(character: Character, book: Rulebook, derived: Derived, gear: Gear) -> Attack:
    """The numbers of one blow. For a support spell this is the club."""
    if gear.might is None or gear.accuracy is None:
        return Attack()
    stats, mastery = derived.stats, gear.mastery  # a natural weapon has no mastery
    rank = rank_in(character, book, mastery) if mastery else None
    rank_label, rank_accuracy, rank_might = "", 0, 0
    if mastery and rank:
        table, rank_label = RANK_TABLES[mastery], f"{mastery.label} rank {rank}"
        rank_accuracy, rank_might = table.accuracy[rank], table.might[rank]
    power = (
        gear.power or Scale(SCHOOL_STAT[mastery]) if mastery and not is_physical(gear) else Scale(Stat.MGT)
    )
    skill = stats[Stat.SKI]
    return Attack(
        hit=total(
            Part(gear.name, gear.accuracy),
            Part("ACC", derived.accuracy.value),
            Part(rank_label, rank_accuracy),
            Part("On foot", 0 if character.is_riding else gear.accuracy_on_foot),
        ),
        damage=total(
            _scaled(power, stats),
            Part(gear.name, gear.might),
            Part(rank_label, rank_might),
        ),
        crit=total(
            Part(f"SKI {skill} ÷ 2", skill // 2),
            Part(gear.name, gear.crit),
            *trait_parts(character, book, "CRIT"),
        ),
    )


def main_use(character: Character, book: Rulebook, derived: Derived, gear: Gear) -> Attack:
    """The numbers of what the piece is carried for."""
    if gear.as_melee and gear.power and gear.use in ("heal", "area"):
        amount = total(_scaled(gear.power, derived.stats), Part(gear.name, gear.power.plus))
        return Attack(healing=amount) if gear.use == "heal" else Attack(damage=amount)
    if gear.as_melee:
        return Attack()
    attack = strike_with(character, book, derived, gear)
    return replace(attack, crit=None) if gear.use == "area" else attack


def armaments(character: Character, book: Rulebook, as_equipped: Derived | None = None) -> list[Armament]:
    """Each weapon and spell carried, as it would be once equipped."""
    found = []
    for piece, gear in carried(character, book):
        if gear.is_wielded:
            if as_equipped and as_equipped.loadout.weapon is gear:
                derived = as_equipped
            else:
                holding = character.with_piece(replace(piece, permitted=True, condition=gear.condition))
                derived = derive(make_room_and_equip(holding, book, piece.id), book)
            attack = main_use(character, book, derived, gear)
            unusable = why_unequippable(character, book, piece)
            found.append(
                Armament(piece, gear, attack, derived.attack_speed, gear.reach(derived.stats), unusable)
            )
    return found
