"""The numbers of one strike, each with its parts."""

from collections.abc import Iterable
from dataclasses import dataclass

from akkad.rules.attacks import is_physical
from akkad.rules.catalogue import RANK_TABLES, Gear
from akkad.rules.combat.fighter import blow_with
from akkad.rules.combat.situation import Situation
from akkad.rules.combat.stance import Stance
from akkad.rules.combat.status import status_parts
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Kind, Mastery, Stat
from akkad.rules.totals import Total, total

TRIANGLE_HIT = 20
HASTENED_HIT = -15
DEFENSIVE = ("Dire Parry", "Miracle", "Riposte")  # the chance traits that are the target's
OFFENSIVE = ("Focused Strike", "Silencer", "Kink in the Armor", "The Black Word", "Alacrity")


@dataclass(frozen=True, slots=True)
class Odds:
    """Plain numbers for the strike itself, which the forecast runs many thousands of times."""

    weapon: Gear
    physical: bool
    hit_parts: Total
    damage_parts: Total
    crit_parts: Total
    hit: int
    damage: int
    crit: int
    unarmored_damage: int
    crit_multiplier: int
    status: int  # the chance that a hit inflicts the weapon's status
    chances: dict[str, int]  # of each trait, the striker's or the target's, that can act on this strike


def is_lone(weapon: Gear, situation: Situation) -> bool:
    """A single strike, with no counter, crit or follow-up."""
    return situation.mode != "engagement" or (weapon.use == "area" and not weapon.as_melee)


def hastens(stance: Stance) -> bool:
    return stance.has("Hastened Spell") and stance.weapon is not None and not is_physical(stance.weapon)


def triangle(weapon: Gear, other: Gear | None) -> int:
    """1 with the advantage, -1 against it."""
    if not (weapon.mastery and other and other.mastery):
        return 0
    wins, loses = RANK_TABLES[weapon.mastery].beats, RANK_TABLES[other.mastery].beats
    return (wins is other.mastery) - (loses is weapon.mastery)


def odds_of(me: Stance, foe: Stance, book: Rulebook, situation: Situation, initiates: bool) -> Odds:
    weapon = me.weapon
    assert weapon
    physical, gambles = is_physical(weapon), initiates and situation.gamble
    attack = blow_with(me.fighter, book, weapon, me.carrying)
    if not (attack.hit and attack.damage and attack.crit):
        raise Refusal(f"{weapon.name} deals no damage.")
    edge, mine, theirs = triangle(weapon, foe.weapon), me.bonuses, foe.bonuses

    hit = attack.hit.plus(
        ("Adjacent", weapon.accuracy_adjacent if situation.distance == 1 else 0),
        ("Weapon triangle", edge * TRIANGLE_HIT),
        ("Hastened Spell", HASTENED_HIT if initiates and hastens(me) else 0),
        *mine.get("hit", ()),
        ("Foe's AVO", -foe.numbers.avoidance.value),
        *_against([*theirs.get("AVO", ()), *_cover(foe, weapon, situation.distance)]),
    )
    for label, halves in (("Gamble", gambles), ("Blinded", me.fighter.under("blind"))):
        if halves and hit.value > 0:
            hit = hit.plus((f"{label}: halved", hit.value // 2 - hit.value))
    if situation.mode == "parting":
        hit = total(("A sure hit", 100))

    power = attack.damage.plus(
        ("Effective", _effective_might(me, foe, weapon, book)),
        ("Weapon triangle", edge),
        *(mine.get("MGT", ()) if physical else ()),
    )
    if physical:
        guard = [("DEF", foe.numbers.defense.unfloored), *theirs.get("DEF", ())]
    else:
        guard = [("RES", foe.numbers.resistance.value)]
    damage = power.plus(*_against(guard))
    damage = (power if physical and damage.value > power.value else damage).at_least(0)

    crit = attack.crit.plus(
        *status_parts(me.fighter.statuses, "CRIT"),
        *mine.get("crit", ()),
        ("Foe's LUK", -foe.numbers.stats[Stat.LUK]),
    )
    if gambles and crit.value > 0:
        crit = crit.plus(("Gamble: doubled", crit.value))
    if is_lone(weapon, situation):
        crit = total()

    hit, crit = _as_chance(hit), _as_chance(crit)
    return Odds(
        weapon,
        physical,
        hit,
        damage,
        crit,
        hit.value,
        damage.value,
        crit.value,
        unarmored_damage=max(0, power.value),
        crit_multiplier=book.house.crit_multiplier,
        status=_status_chance(me, foe, weapon),
        chances=_trait_chances(me, foe, physical, situation.mode == "parting"),
    )


def _against(parts: Iterable[tuple[str, int]]) -> list[tuple[str, int]]:
    return [(f"Foe's {label}", -amount) for label, amount in parts if amount]


def _as_chance(chance: Total) -> Total:
    return chance.plus(("Never above 100", 100 - chance.value)) if chance.value > 100 else chance.at_least(0)


def _cover(foe: Stance, weapon: Gear, distance: int) -> list[tuple[str, int]]:
    ranged = (weapon.thrown and distance > 1) or weapon.mastery is Mastery.BOWS
    return [(gear.name, gear.avoidance_against_ranged) for gear in foe.numbers.loadout.worn] if ranged else []


def _effective_might(me: Stance, foe: Stance, weapon: Gear, book: Rulebook) -> int:
    unhorses = weapon.effective_against_mounted and foe.fighter.character.is_riding
    slays = me.has("Slayer") and weapon.kind is Kind.WEAPON and foe.fighter.flags.monster
    return max(0, weapon.might or 0) * (book.house.effective_multiplier - 1) if unhorses or slays else 0


def _status_chance(me: Stance, foe: Stance, weapon: Gear) -> int:
    stats = me.numbers.stats
    if weapon.inflicts == "poison":
        return 50 + stats[Stat.MND] - foe.numbers.resistance.value
    if weapon.inflicts == "blind":
        return 20 + stats[Stat.SRT]
    return 100 if weapon.inflicts else 0


def _trait_chances(me: Stance, foe: Stance, physical: bool, plain: bool) -> dict[str, int]:
    mine, theirs = me.fighter.character.trait_names, foe.fighter.character.trait_names
    if mine.isdisjoint(OFFENSIVE) and theirs.isdisjoint(DEFENSIVE):
        return {}
    level, stats = me.fighter.character.level, me.numbers.stats
    foe_level, foe_stats = foe.fighter.character.level, foe.numbers.stats
    armed = physical and not plain
    rows = (
        ("Focused Strike", mine, True, level * 3 // 2 + 25),
        ("Dire Parry", theirs, armed, min(20, foe_level // 2 + 5)),
        ("Silencer", mine, armed and not foe.fighter.flags.boss, level // 2 + 10),
        ("Kink in the Armor", mine, armed, level + 20),
        ("Miracle", theirs, True, 3 * foe_stats[Stat.LUK]),
        ("The Black Word", mine, armed, level + stats[Stat.MND] + stats[Stat.SRT] + 10),
        ("Riposte", theirs, armed, foe_stats[Stat.SKI] // 2 + 20),
        ("Alacrity", mine, True, level + stats[Stat.SKI] // 2 + 5),
    )
    return {trait: chance for trait, held, applies, chance in rows if applies and trait in held}
