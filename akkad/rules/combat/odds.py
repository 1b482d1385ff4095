"""The numbers of one strike, each with its parts."""

from dataclasses import dataclass

from akkad.rules.attacks import is_physical, strike_with
from akkad.rules.catalogue import RANK_TABLES, Gear
from akkad.rules.combat.situation import Situation
from akkad.rules.combat.stance import Stance
from akkad.rules.combat.status import status_parts
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Kind, Mastery, Stat
from akkad.rules.totals import Part, Total, total

TRIANGLE_HIT = 20
HASTENED_HIT = -15
DEFENSIVE = ("Dire Parry", "Miracle", "Riposte")  # the chance traits that are the target's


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
    attack = strike_with(me.fighter.character, book, me.numbers, weapon)
    if not (attack.hit and attack.damage and attack.crit):
        raise Refusal(f"{weapon.name} deals no damage.")
    edge = triangle(weapon, foe.weapon)

    hit = attack.hit.plus(
        Part("Adjacent", weapon.accuracy_adjacent if situation.distance == 1 else 0),
        Part("Weapon triangle", edge * TRIANGLE_HIT),
        Part("Hastened Spell", HASTENED_HIT if initiates and hastens(me) else 0),
        *me.bonus("hit"),
        *_against([Part("AVO", foe.numbers.avoidance.value), *foe.bonus("AVO")]),
        *_against(_cover(foe, weapon, situation.distance)),
    )
    for label, halves in (("Gamble", gambles), ("Blinded", me.fighter.under("blind"))):
        if halves and hit.value > 0:
            hit = hit.plus(Part(f"{label}: halved", hit.value // 2 - hit.value))
    if situation.mode == "parting":
        hit = total(Part("A sure hit", 100))

    power = attack.damage.plus(
        Part("Effective", _effective_might(me, foe, weapon, book)),
        Part("Weapon triangle", edge),
        *(me.bonus("MGT") if physical else ()),
    )
    if physical:
        guard = total(Part("DEF", foe.numbers.defense.unfloored), *foe.bonus("DEF"))
        guard = guard if guard.value >= 0 else total()
    else:
        guard = total(Part("RES", foe.numbers.resistance.value))
    damage = power.plus(*_against(guard.parts)).at_least(0)

    crit = attack.crit.plus(
        *status_parts(me.fighter.statuses, "CRIT"),
        *me.bonus("crit"),
        *_against([Part("LUK", foe.numbers.stats[Stat.LUK])]),
    )
    if gambles and crit.value > 0:
        crit = crit.plus(Part("Gamble: doubled", crit.value))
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


def _against(parts: list[Part] | tuple[Part, ...]) -> list[Part]:
    return [Part(f"Foe's {part.label}", -part.amount) for part in parts]


def _as_chance(chance: Total) -> Total:
    return chance.at_least(0).plus(Part("Never above 100", min(0, 100 - chance.value)))


def _cover(foe: Stance, weapon: Gear, distance: int) -> list[Part]:
    ranged = weapon.mastery is Mastery.BOWS or (weapon.thrown and distance > 1)
    return [Part(gear.name, gear.avoidance_against_ranged) for gear in foe.numbers.loadout.worn if ranged]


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
    level, stats = me.fighter.character.level, me.numbers.stats
    foe_level, foe_stats = foe.fighter.character.level, foe.numbers.stats
    armed = physical and not plain
    rows = (
        ("Focused Strike", me, True, level * 3 // 2 + 25),
        ("Dire Parry", foe, armed, min(20, foe_level // 2 + 5)),
        ("Silencer", me, armed and not foe.fighter.flags.boss, level // 2 + 10),
        ("Kink in the Armor", me, armed, level + 20),
        ("Miracle", foe, True, 3 * foe_stats[Stat.LUK]),
        ("The Black Word", me, armed, level + stats[Stat.MND] + stats[Stat.SRT] + 10),
        ("Riposte", foe, armed, foe_stats[Stat.SKI] // 2 + 20),
        ("Alacrity", me, True, level + stats[Stat.SKI] // 2 + 5),
    )
    return {trait: chance for trait, holder, applies, chance in rows if applies and holder.has(trait)}
