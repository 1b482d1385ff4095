"""A fight or a heal in words, with its arithmetic."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from akkad.rules.combat.engagement import ATTACKER, DEFENDER, SIDES, Engagement
from akkad.rules.combat.fighter import Fighter
from akkad.rules.combat.healing import Healing
from akkad.rules.combat.luck import Roll
from akkad.rules.combat.play import Outcome, Strike
from akkad.rules.totals import Total
from akkad.rules.wording import listed

VERBS = {1: "attacks", 2: "counters", 3: "follows up"}
ROLL_NAMES = {"hit": "Hit", "crit": "Crit", "status": "Status"}


@dataclass(frozen=True)
class Passage:
    text: str
    arithmetic: tuple[str, ...] = ()


def sum_text(name: str, number: Total) -> str:
    """Such as "Damage 13 = 6 (MGT) + 6 (Iron Short Sword) + 1 (Weapon triangle)"."""
    terms = " ".join(
        f"{'−' if amount < 0 else '+'} {abs(amount)} ({label})" for label, amount in number.parts
    )
    return f"{name} {number.value} = {terms.removeprefix('+ ')}" if terms else f"{name} 0"


def roll_texts(rolls: Iterable[Roll]) -> Iterator[str]:
    for roll in rolls:
        if roll.dice:
            averaged = f" (the average of {listed(map(str, roll.dice))})" if len(roll.dice) > 1 else ""
            name, result = ROLL_NAMES.get(roll.name, roll.name), "succeeds" if roll.passed else "fails"
            yield f"{name} roll {roll.die}{averaged} against {roll.chance}: {result}"


def summary(outcome: Outcome) -> str:
    attacker, defender = outcome.engagement.fighters
    harm = [
        f"{side.fighter.name} {f'takes {side.taken}' if side.fighter.is_alive else 'falls'}"
        for side in (outcome.defender, outcome.attacker)
        if side.taken
    ]
    return f"{attacker.name} attacks {defender.name}: {listed(harm) or 'neither is hurt'}."


def tell(outcome: Outcome, discreet: bool = False) -> list[Passage]:
    """`discreet` is for players: it leaves out whatever spells out a hidden fighter's stats."""
    engagement = outcome.engagement
    attacker, defender = engagement.fighters
    passages = []
    if engagement.pairity:
        passages.append(Passage("Pairity: neither side has its terrain, auras or other traits."))
    if outcome.feint:
        result = f"leaves {defender.name} no counter" if outcome.feint.passed else "fools nobody"
        passages.append(Passage(f"{attacker.name}'s Feint {result}.", tuple(roll_texts([outcome.feint]))))
    for strike in outcome.strikes:
        text = " ".join((_blow_text(engagement, strike, discreet), *_consequences(engagement, strike)))
        passages.append(Passage(text, tuple(_arithmetic(engagement, strike))))
    if engagement.no_counter and outcome.defender.fighter.is_alive and not engagement.lone:
        passages.append(Passage(f"No counter: {engagement.no_counter}"))
    for side in outcome.sides:
        if side.xp.value:
            passages.append(
                Passage(f"{side.fighter.name} earns {side.xp.value} XP.", (sum_text("XP", side.xp),))
            )
    if discreet and (attacker.flags.hidden or defender.flags.hidden):
        return [Passage(passage.text) for passage in passages]
    return passages


def _vit_note(fighter: Fighter, vit: int, discreet: bool) -> str:
    return "" if discreet and fighter.flags.hidden else f" ({fighter.name}: {vit} VIT)"


def _blow_text(engagement: Engagement, strike: Strike, discreet: bool) -> str:
    side, blow = strike.turn.side, strike.blow
    me, foe = engagement.fighters[side], engagement.fighters[1 - side]
    fired = {roll.name for roll in strike.rolls if roll.passed}
    if strike.turn.extra:
        verb = "strikes again by Alacrity"
    elif strike.turn.number == 1:
        verb = f"attacks {foe.name}"
    else:
        verb = VERBS[strike.turn.number]
        verb += (
            " first by Final Gambit" if side == DEFENDER and not strike.before[ATTACKER].has_struck else ""
        )
    opening = f"{me.name} {verb} with {strike.odds.weapon.name}"
    if not blow.hit:
        return (
            f"{opening}, but Dire Parry turns it aside."
            if "Dire Parry" in fired
            else f"{opening} and misses."
        )
    aids = [trait for trait in ("Focused Strike", "Silencer", "Kink in the Armor") if trait in fired]
    result = f"{'lands a critical hit' if blow.crit else 'hits'} for {blow.damage or 'no damage'}"
    note = _vit_note(foe, strike.after[1 - side].vit, discreet)
    return f"{opening} and{f', by {listed(aids)},' if aids else ''} {result}{note}."


def _consequences(engagement: Engagement, strike: Strike) -> Iterator[str]:
    side, blow, weapon = strike.turn.side, strike.blow, strike.odds.weapon
    me, foe = engagement.fighters[side].name, engagement.fighters[1 - side].name
    if weapon.life_cost and engagement.situation.mode != "area":
        yield f"It costs {me} {weapon.life_cost} VIT."
    if any(roll.name == "Miracle" and roll.passed for roll in strike.rolls):
        yield f"By a Miracle, {foe} is left standing."
    if blow.drained:
        yield f"{weapon.name if weapon.drains else 'The Black Word'} gives {me} back {blow.drained} VIT."
    if blow.inflicted and (status := engagement.affliction(strike.after, 1 - side)):
        yield f"{foe} is {status.name.lower()}."
    if blow.returned:
        yield f"{foe}'s Riposte returns {blow.returned} damage."
    if strike.after[side].weapon == 0:
        yield f"{me}'s {weapon.name} breaks."
    worn = zip(
        engagement.loadouts[1 - side].worn,
        strike.before[1 - side].worn,
        strike.after[1 - side].worn,
        strict=True,
    )
    yield from (f"{foe}'s {gear.name} breaks." for gear, before, after in worn if before and not after)
    yield from (f"{engagement.fighters[each].name} falls." for each in SIDES if strike.after[each].vit == 0)


def _arithmetic(engagement: Engagement, strike: Strike) -> Iterator[str]:
    odds = strike.odds
    if strike.turn.number == 3 and not strike.turn.extra:
        mine, theirs = (engagement.speeds[side].value for side in (strike.turn.side, 1 - strike.turn.side))
        yield f"Attack speed {mine} against {theirs}: a lead of {mine - theirs}".replace("-", "−")
    yield sum_text("Hit", odds.hit_parts)
    if strike.blow.hit:
        yield sum_text("Damage", odds.damage_parts)
        if odds.crit:
            yield sum_text("Crit", odds.crit_parts)
    yield from roll_texts(strike.rolls)
    if strike.blow.crit:
        yield f"A crit multiplies the damage by {odds.crit_multiplier}"


def tell_healing(healing: Healing) -> list[Passage]:
    caster, spell = healing.caster, healing.spell.name
    passages = [
        Passage(
            f"{caster.name} casts {spell} on {target.name}"
            + (f" and restores {restored} VIT{_vit_note(target, target.vit, True)}." if restored else "."),
            () if caster.flags.hidden else (sum_text("Healing", healing.power),),
        )
        for target, restored in zip(healing.targets, healing.restored, strict=True)
    ]
    if healing.shared:
        passages.append(Passage(f"Communal Healing gives {caster.name} {healing.shared} VIT."))
    if healing.earned.xp:
        base, restored, level = healing.spell.xp or 0, sum(healing.restored), caster.character.level
        formula = f"XP {healing.earned.xp} = {base} ({spell}) + {restored} VIT × 1.5 − level {level} ÷ 3"
        passages.append(
            Passage(f"{caster.name} earns {healing.earned.xp} XP.", (formula, *roll_texts(healing.rolls)))
        )
    return passages
