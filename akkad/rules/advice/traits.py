"""What each trait is for, and which suit a character."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from akkad.rules.advice.company import arms_of, is_sturdy
from akkad.rules.catalogue import load
from akkad.rules.character import Character
from akkad.rules.derived import MIGHT_PER_WEIGHT
from akkad.rules.equipment import carried
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Mastery, Stat

MOST_SUITED = 6


@dataclass(frozen=True)
class Purpose:
    key: str
    label: str
    traits: tuple[str, ...] = ()


HOMEBREW = Purpose("homebrew", "This campaign's own")
PURPOSES = (*load("purposes", Purpose), HOMEBREW)
_PURPOSE_OF = {name: purpose for purpose in PURPOSES for name in purpose.traits}


def purpose_of(trait: str) -> Purpose:
    return _PURPOSE_OF.get(trait, HOMEBREW)


def _reasons(character: Character, book: Rulebook) -> Iterator[tuple[str, str]]:
    """Those that turn on something particular come before those that many characters share."""
    vit, might, skill, speed, spirit, mind, luck = (character.stats[stat] for stat in Stat)
    ranks, has, level = character.ranks, character.has, character.level
    best = max(ranks, key=lambda mastery: (ranks[mastery].step, mastery.is_magic), default=None)
    is_caster, is_fighter = bool(best and best.is_magic), bool(best and not best.is_magic)
    arms = [gear for gear in arms_of(character, book) if gear.mastery is best]
    worn = [gear for piece, gear in carried(character, book) if piece.equipped and gear.is_worn]
    main = arms[0] if arms else None

    if Mastery.THEURGY in ranks:
        yield "Communal Healing", "You know Theurgy, so healing a friend would heal you too."
    if Mastery.MYSTICISM in ranks:
        yield "Mystical Musing", f"With MND {mind}, you would write {mind + 1} free casts between chapters."
    if best is Mastery.BOWS and all(gear.nearest != 1 for gear in arms):
        yield "Close Encounter", "As it is, your bow cannot answer a foe who stands beside you."
    if has("Mounted"):
        yield "Momentum", "You ride, so you often come at a foe from far off."
    if has("Mounted") or has("Selfless Shield"):
        yield "Graceful Savior", "You can carry a friend, which otherwise halves your SKI and SPD."
    if main and main.accuracy_on_foot < 0:
        yield "Mounted", f"Your {main.name} loses {-main.accuracy_on_foot} hit on foot."
    if has("Burglary"):
        yield "Locksmith", "You pick pockets already, and keys cost money."
    if has("Burglary") or has("Locksmith"):
        yield "Clean Getaway", "You could move off again after a lock or a theft."
    if has("Burglary"):
        yield "Deep Pockets", "You cannot steal without a free slot."
    if slowing := next((gear for gear in worn if gear.movement < 0), None):
        yield "Celerity", f"Your {slowing.name} slows you."
    if is_sturdy(vit, worn) and not has("Shade"):
        yield "Provoke", f"With VIT {vit}{' and armour' * bool(worn)}, you can take blows meant for others."
        yield "Unyielding", "You are built to hold a gap while the foes come to you."
    if main and main.accuracy is not None and main.accuracy <= 65:
        yield "Focused Strike", f"Your {main.name} has only {main.accuracy} accuracy."
    if main and best and ranks[best].step and main.weight > might // MIGHT_PER_WEIGHT + 2:
        yield "Weapon Familiarity", f"Your {main.name} weighs {main.weight}, which slows you."
    if is_caster and speed >= 6:
        yield "Hastened Spell", f"Your SPD of {speed} would count as {speed + 3}, so you would double more."
    if is_caster:
        yield "Quick Learner", "Magic starts at a low rank, so you have far to climb."
    if is_caster and vit <= 19 and not has("Provoke"):
        yield "Shade", f"With VIT {vit}, you are better off unnoticed."
    if is_fighter and mind + spirit >= 6:
        yield "The Black Word", f"Your MND and SRT make it {10 + level + mind + spirit}% on each hit."
    if luck >= 5:
        yield "Miracle", f"Your LUK of {luck} makes it {min(100, 3 * luck)}%."
    if speed >= 9:
        yield "Hurricane", f"With SPD {speed} you often strike twice, and could finish a foe unanswered."
    if is_fighter and vit >= 22 and might >= 6:
        yield "Battle Fury", f"With VIT {vit} you last a while below half, and have MGT {might} to raise."
    if is_fighter and might >= 8:
        yield "Chivalry", f"A quarter of your MGT of {might} is worth having."
    if is_fighter and might <= 7:
        yield "Kink in the Armor", f"With MGT {might}, armour stops much of your damage."
    if skill >= 7:
        yield "Feint", f"Your SKI of {skill} makes it {min(100, 10 + skill)}%."
        yield "Alacrity", f"Your SKI of {skill} makes an extra strike likelier."
    if speed >= 10:
        yield "Burglary", f"With SPD {speed}, you could rob most foes."
    if best and vit <= 19:
        yield "Indomitable", f"Your VIT of {vit} is low. This makes it {vit + 7}."
    if best is Mastery.BOWS:
        yield "Hunter's Upbringing", "An archer does well to shoot from the trees."


def suited(character: Character, book: Rulebook) -> dict[str, str]:
    """Traits that it lacks and would do well with, the best first, each with the reason."""
    fresh = (
        (name, reason)
        for name, reason in _reasons(character, book)
        if name in book.traits and not book.traits[name].retired and not character.has(name)
    )
    return dict(islice(fresh, MOST_SUITED))
