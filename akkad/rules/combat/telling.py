"""A fight or a heal as facts, and in words."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from akkad.rules.combat.engagement import ATTACKER, DEFENDER, SIDES, Engagement
from akkad.rules.combat.fact import Fact, Who, Witness
from akkad.rules.combat.fight_facts import (
    TELLING_TRAITS,
    VERBS,
    Earned,
    Feinted,
    Fell,
    FightFact,
    Healed,
    PairityHeld,
    Shared,
    Struck,
    Uncountered,
)
from akkad.rules.combat.fighter import Fighter
from akkad.rules.combat.healing import Healing
from akkad.rules.combat.play import Outcome, Strike
from akkad.rules.combat.workings import ROLL_NAMES, Workings, roll_texts, sum_text
from akkad.rules.wording import listed

__all__ = [
    "ROLL_NAMES",
    "VERBS",
    "Passage",
    "facts_of_fight",
    "facts_of_healing",
    "passages_of",
    "roll_texts",
    "sum_text",
    "summary",
    "tell",
    "tell_healing",
]

Naming = Callable[[Fighter], Who]


@dataclass(frozen=True)
class Passage:
    text: str
    arithmetic: tuple[str, ...] = ()


def summary(outcome: Outcome) -> str:
    attacker, defender = outcome.engagement.fighters
    harm = [
        f"{side.fighter.name} {f'takes {side.taken}' if side.fighter.is_alive else 'falls'}"
        for side in (outcome.defender, outcome.attacker)
        if side.taken
    ]
    return f"{attacker.name} attacks {defender.name}: {listed(harm) or 'neither is hurt'}."


def tell(outcome: Outcome, discreet: bool = False) -> list[Passage]:
    return passages_of(facts_of_fight(outcome), discreet)


def tell_healing(healing: Healing) -> list[Passage]:
    return passages_of(facts_of_healing(healing), discreet=True)


def passages_of(facts: Iterable[Fact], discreet: bool = False) -> list[Passage]:
    """For a fight in plain sight. `discreet` is for players, who may not know a hidden fighter's stats."""
    passages: list[Passage] = []
    for fact in facts:
        told = fact.seen_by("players", Witness(tuple(who.id for who in fact.cast))) if discreet else fact
        if isinstance(told, Fell) and passages:
            passages[-1] = replace(passages[-1], text=f"{passages[-1].text} {told.sentence}")
        elif told:
            passages.append(Passage(told.sentence, told.arithmetic))
    return passages


def facts_of_fight(outcome: Outcome, who: Naming = Who.of) -> Iterator[FightFact]:
    engagement = outcome.engagement
    pair = attacker, defender = who(engagement.fighters[ATTACKER]), who(engagement.fighters[DEFENDER])
    if engagement.pairity:
        yield PairityHeld(attacker, defender)
    if outcome.feint:
        yield Feinted(attacker, defender, outcome.feint.passed, Workings(rolls=(outcome.feint,)))
    for strike in outcome.strikes:
        yield _struck(engagement, strike, pair[strike.turn.side], pair[1 - strike.turn.side])
        yield from (Fell(pair[side], pair[1 - side]) for side in SIDES if strike.after[side].vit == 0)
    if engagement.no_counter and outcome.defender.fighter.is_alive and not engagement.lone:
        yield Uncountered(attacker, defender, engagement.no_counter)
    for side, aftermath in enumerate(outcome.sides):
        if xp := aftermath.xp.value:
            yield Earned(pair[side], xp, pair[1 - side], Workings({"XP": aftermath.xp}))


def _struck(engagement: Engagement, strike: Strike, unit: Who, target: Who) -> Struck:
    turn, blow, odds = strike.turn, strike.blow, strike.odds
    mine, theirs = turn.side, 1 - turn.side
    me, foe = strike.after[mine], strike.after[theirs]
    gambit = mine == DEFENDER and not strike.before[ATTACKER].has_struck
    status = blow.inflicted and engagement.affliction(strike.after, theirs)
    worn = zip(engagement.loadouts[theirs].worn, strike.before[theirs].worn, foe.worn, strict=True)
    sums = {"Hit": odds.hit_parts}
    if blow.hit:
        sums["Damage"] = odds.damage_parts
    if blow.hit and odds.crit:
        sums["Crit"] = odds.crit_parts
    follows_up = turn.number == 3 and not turn.extra
    return Struck(
        unit,
        target,
        weapon=odds.weapon.name,
        number=turn.number,
        by="Alacrity" if turn.extra else "Final Gambit" if gambit else "",
        result="crit" if blow.crit else "hit" if blow.hit else "miss",
        damage=blow.damage,
        traits=tuple(roll.name for roll in strike.rolls if roll.name in TELLING_TRAITS and roll.passed),
        cost=0 if engagement.situation.mode == "area" else odds.weapon.life_cost,
        drained=blow.drained,
        returned=blow.returned,
        inflicted=status.name if status else "",
        weapon_broke=me.weapon == 0,
        worn_broke=tuple(gear.name for gear, before, after in worn if before and not after),
        vit=foe.vit,
        own_vit=me.vit,
        hit_chance=odds.hit,
        crit_chance=odds.crit,
        multiplier=odds.crit_multiplier if blow.crit else None,
        speeds=(engagement.speeds[mine].value, engagement.speeds[theirs].value) if follows_up else None,
        workings=Workings(sums, strike.rolls),
    )


def facts_of_healing(healing: Healing, who: Naming = Who.of) -> Iterator[FightFact]:
    caster, spell, power = who(healing.caster), healing.spell.name, Workings({"Healing": healing.power})
    for target, restored in zip(healing.targets, healing.restored, strict=True):
        yield Healed(caster, who(target), spell, restored > 0, restored, target.vit, power)
    if healing.shared:
        yield Shared(caster, healing.shared, healing.caster.vit)
    if xp := healing.earned.xp:
        base, restored, level = healing.spell.xp or 0, sum(healing.restored), healing.caster.character.level
        formula = f"XP {xp} = {base} ({spell}) + {restored} VIT × 1.5 − level {level} ÷ 3"
        yield Earned(caster, xp, workings=Workings(rolls=healing.rolls, notes=(formula,)))
