"""Support, healing and area spells, on targets that the GM has found to be in range."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from akkad.rules.catalogue import Gear
from akkad.rules.combat import support
from akkad.rules.combat.experience import Toll, casting_xp
from akkad.rules.combat.fighter import Fighter, current, spend_use, why_cannot_use
from akkad.rules.combat.healing import heal
from akkad.rules.combat.luck import roll_chance
from akkad.rules.combat.matchup import engage, holding
from akkad.rules.combat.situation import Position, Situation
from akkad.rules.combat.splash import Splash
from akkad.rules.combat.telling import roll_texts, sum_text, tell_healing
from akkad.rules.combat.volley import RAIN, rain_damage, rainfall, volley
from akkad.rules.dice import Dice
from akkad.rules.refusal import Refusal
from akkad.rules.skirmish.state import Skirmish
from akkad.rules.terms import Kind, Stat
from akkad.rules.wording import listed


@dataclass(frozen=True)
class Aim:
    """Whom a spell can be cast on."""

    whom: Literal["allies", "foes", "others", "anyone", "nobody"]
    several: bool = False
    optional: bool = False  # it can be cast with nobody ticked
    by_terrain: bool = False  # it rolls to hit, so where each target stands counts


@dataclass(frozen=True)
class _OnOne:
    """Gives each target of one cast dice of its own."""

    dice: Dice
    target: str

    def roll(self, sides: int, purpose: str) -> int:
        return self.dice.roll(sides, f"{self.target}/{purpose}")


def is_cast(gear: Gear) -> bool:
    """Any other spell is an attack."""
    return gear.kind is Kind.SPELL and gear.use != "attack"


def aim_of(spell: Gear) -> Aim:
    name, several = spell.original, spell.original in support.ON_EVERY_ALLY
    if spell.use == "area":
        return Aim("foes", several=True) if name == RAIN else Aim("others", several=True, by_terrain=True)
    if name == "Creeping Shade":
        return Aim("anyone", several=True)
    if name in support.HEXES:
        return Aim("others" if name == "Word of Zuzu" else "foes")
    if name in support.ON_THE_CASTER:
        return Aim("allies" if several else "nobody", several, optional=True)
    if spell.use == "heal" or name in support.SHIELDS or name == "Restore":
        return Aim("allies", several)
    return Aim("anyone", several=True, optional=True)


def may_target(aim: Aim, is_caster: bool, is_foe: bool) -> bool:
    if is_caster or aim.whom in ("anyone", "nobody"):
        return aim.whom == "anyone"
    return aim.whom == "others" or is_foe == (aim.whom == "foes")


def cast(
    skirmish: Skirmish,
    caster_id: str,
    piece_id: str,
    targets: Sequence[str],
    dice: Dice,
    terrains: Mapping[str, str] | None = None,
) -> str:
    """Gives the sentence that sums it up. `terrains` are by target, for a spell that rolls to hit."""
    book, targets = skirmish.book, list(dict.fromkeys(targets))
    caster = holding(skirmish[caster_id], book, piece_id)
    spell = book.gear[caster.character.piece(piece_id).name]
    at_foes = any(skirmish.are_hostile(caster_id, unit) for unit in targets)
    attacks = spell.use == "area" or (at_foes and spell.original in support.HEXES)
    _check_caster(caster, spell, attacks)
    _check_targets(skirmish, caster, spell, targets)
    skirmish.update(caster.without("phased") if attacks else caster)
    names = listed(skirmish[unit].name for unit in targets)
    if spell.use == "heal":
        _heal(skirmish, caster, targets, dice)
        return f"{caster.name} heals {names}."
    if spell.original == RAIN:
        damage = rain_damage(caster, book, spell).value
        drops = (Splash(caster_id, unit, damage, spell.name, str(spell.power)) for unit in targets)
        done = rainfall(spell, skirmish.spread(drops).get(caster_id, Toll(book)).xp)
        xp, practised = done.xp, done.practised
    elif spell.use == "area":
        outcomes = []
        for unit in targets:
            situation = Situation(defender=Position((terrains or {}).get(unit, "clear")), mode="area")
            outcome = skirmish.clash(
                engage(skirmish[caster_id], skirmish[unit], book, situation), _OnOne(dice, unit)
            )
            outcomes += [outcome] if skirmish.are_hostile(caster_id, unit) else []
        done = volley(spell, outcomes)
        xp, practised = done.xp, done.practised
    else:
        worked = _work(skirmish, caster, spell, targets, dice)
        xp, practised = casting_xp(spell, caster.character.level), spell.mastery if worked else None
    # Paid for last, so that a spell on its last use still reaches everyone.
    skirmish.update(spend_use(skirmish[caster_id], book, piece_id))
    skirmish.earn(caster_id, xp, targets, practised, dice)
    return f"{caster.name} casts {spell.name}{f' on {names}' if names else ''}."


def _check_caster(caster: Fighter, spell: Gear, attacks: bool) -> None:
    if not is_cast(spell):
        raise Refusal(f"{spell.name} is for an attack. Roll it as one.")
    if not caster.is_alive or caster.under("sleep"):
        raise Refusal(f"{caster.name} is {'asleep' if caster.is_alive else 'down'} and cannot cast.")
    if attacks and caster.under("sealed"):
        raise Refusal(f"{caster.name} is sealed in glass and cannot attack.")
    if reason := why_cannot_use(caster, spell):
        raise Refusal(reason)


def _check_targets(skirmish: Skirmish, caster: Fighter, spell: Gear, targets: Sequence[str]) -> None:
    aim = aim_of(spell)
    if not (targets or aim.optional):
        raise Refusal(f"Tick whom {spell.name} is cast on.")
    if len(targets) > 1 and not aim.several:
        who = "ally" if aim.whom == "allies" else "unit"
        raise Refusal(f"{spell.name} is for one {who} at a time. Tick only one.")
    for target in map(skirmish.__getitem__, targets):
        is_foe = skirmish.are_hostile(caster.id, target.id)
        if not may_target(aim, target.id == caster.id, is_foe):
            whom = {"nobody": "its caster alone", "others": "others"}.get(
                aim.whom, f"the caster's {aim.whom}"
            )
            raise Refusal(f"{spell.name} is for {whom}, and cannot be cast on {target.name}.")
        if not target.is_alive:
            raise Refusal(f"{target.name} is down.")
        if not target.is_exposed and (spell.use == "area" or (is_foe and spell.original in support.HEXES)):
            raise Refusal(f"{target.name} is sealed in glass, and {spell.name} cannot reach it.")


def _heal(skirmish: Skirmish, caster: Fighter, targets: Sequence[str], dice: Dice) -> None:
    done = heal(caster, [skirmish[unit] for unit in targets], skirmish.book, dice)
    for fighter in (done.caster, *done.targets):
        skirmish.update(fighter)
    for passage in tell_healing(done):
        skirmish.tell(passage.text, [caster.id], passage.arithmetic)
    skirmish.grant(caster.id, done.earned)


def _work(skirmish: Skirmish, caster: Fighter, spell: Gear, targets: Sequence[str], dice: Dice) -> bool:
    """Whether it took hold of anyone."""
    name, stats = spell.original, current(caster, skirmish.book).stats
    if name in support.HEXES:
        return sum(_hex(skirmish, caster, spell, skirmish[unit], dice) for unit in targets) > 0
    if name in support.SHIELDS:
        blessing = support.shield(spell, stats[Stat.SRT], *support.SHIELDS[name])
        for unit in targets:
            skirmish.afflict(unit, blessing.status, [caster.id], blessing.arithmetic)
    elif name in support.ON_THE_CASTER:
        for unit in (caster.id, *targets):
            skirmish.afflict(unit, support.ON_THE_CASTER[name])
    elif name == "Restore":
        [ally] = map(skirmish.__getitem__, targets)
        if not (ailments := support.ailments(ally)):
            raise Refusal(f"{ally.name} is under no harmful effect.")
        skirmish.update(support.cured(ally))
        skirmish.tell(f"{ally.name} is rid of {listed(status.name for status in ailments)}.")
    else:
        skirmish.tell(f"The GM applies {spell.name}: {spell.description or 'it has no text.'}")
    return True


def _hex(skirmish: Skirmish, caster: Fighter, spell: Gear, victim: Fighter, dice: Dice) -> bool:
    book, is_ally = skirmish.book, not skirmish.are_hostile(caster.id, victim.id)
    chance = support.hex_chance(spell, current(caster, book).stats, victim, current(victim, book), is_ally)
    roll = roll_chance(dice, chance.value, victim.id, "status")
    arithmetic = (sum_text("Chance", chance), *roll_texts([roll]))
    if roll.passed:
        skirmish.afflict(victim.id, support.HEXES[spell.original], [caster.id], arithmetic)
    else:
        skirmish.tell(f"{victim.name} resists {spell.name}.", [victim.id, caster.id], arithmetic)
    return roll.passed
