"""An engagement on the map: fought, told, and felt by those who stand near."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from akkad.rules.battle.harm import fall, wound
from akkad.rules.battle.omens import foretold
from akkad.rules.battle.rewards import earn, grant
from akkad.rules.battle.scenario.vocabulary import When
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.state import Unit
from akkad.rules.catalogue import Gear
from akkad.rules.combat.engagement import ATTACKER, SIDES, Engagement
from akkad.rules.combat.experience import Toll
from akkad.rules.combat.fighter import Fighter
from akkad.rules.combat.play import Outcome, as_it_counts, fight
from akkad.rules.combat.splash import Splash, sorcery, splashes
from akkad.rules.combat.status import Status
from akkad.rules.combat.telling import facts_of_fight
from akkad.rules.combat.workings import Workings

FEAR = Status("Fear of the Gods", effect="rooted", turns=1, harmful=True)
FEAR_REACH = 3


def clash(scene: Scene, engagement: Engagement, occasion: str) -> Outcome:
    """Fight it out and tell it. In an area the caster's XP, and its splash, are left to the cast."""
    units = [scene[fighter.id] for fighter in engagement.fighters]
    attacker, defender = units
    mode = engagement.situation.mode
    omens = {} if mode == "parting" else foretold(scene, attacker.id, defender.id)
    outcome = fight(engagement, scene.dice_for(attacker.id, occasion, omens))
    told = as_it_counts(outcome, scene.battle.are_hostile(attacker, defender))
    _record(scene, told)
    for side in SIDES:
        _keep_one_captive(scene, told, side)
    for aftermath in told.sides:
        scene.update(aftermath.fighter)
    for side in SIDES:
        if not told.sides[side].fighter.is_alive:
            fall(scene, units[side].id, units[1 - side], told=True)
    if mode == "engagement":
        _pay(scene, spread(scene, splashes(outcome, partial(_beside, scene), scene.battle.are_foes)))
        _terrify(scene, outcome, units)
    for aftermath in told.sides:
        grant(scene, aftermath.fighter.id, aftermath.earned)
    return outcome


def _record(scene: Scene, outcome: Outcome) -> None:
    both_live = outcome.attacker.fighter.is_alive and outcome.defender.fighter.is_alive
    if scene.is_unheeded and both_live and When.BELOW_HALF not in scene.awaited:
        return
    for fact in facts_of_fight(outcome, scene.who):
        # Each fact takes the dice of its own rolls, which come in the same order.
        workings: Workings | None = getattr(fact, "workings", None)
        scene.record(fact, sum(len(roll.dice) for roll in workings.rolls) if workings else 0)


def _keep_one_captive(scene: Scene, outcome: Outcome, side: int) -> None:
    caught = outcome.sides[side].afflicted
    if caught and caught.effect == "held":
        for unit in scene.battle.units:
            if any(each.effect == "held" and each.source == caught.source for each in unit.fighter.statuses):
                scene.update(unit.fighter.without("held"))


def _beside(scene: Scene, unit_id: str) -> list[Fighter]:
    return [unit.fighter for unit in scene.battle.beside(scene[unit_id].tile)]


def spread(scene: Scene, due: Iterable[Splash]) -> dict[str, Toll]:
    """Gives each caster's toll."""
    tolls: dict[str, Toll] = {}
    for each in due:
        caster, victim = scene[each.caster], scene[each.target]
        removed = wound(
            scene, victim.id, each.amount, each.cause, caster, [f"Damage {each.amount} = {each.arithmetic}"]
        )
        if scene.battle.are_hostile(caster, victim):
            tolls.setdefault(caster.id, Toll(scene.book)).add(victim.fighter, removed, each.kills_only)
    return tolls


def _pay(scene: Scene, tolls: dict[str, Toll]) -> None:
    for caster, toll in tolls.items():
        earn(scene, caster, toll.xp)


def _terrify(scene: Scene, outcome: Outcome, units: list[Unit]) -> None:
    for side in sorted(
        {each.turn.side for each in outcome.strikes if each.blow.crit and not each.odds.physical}
    ):
        if not outcome.engagement.acting[side].character.has("Fear of the Gods"):
            continue
        for foe in scene.battle.foes(units[side].side):
            if foe.tile.distance(units[1 - side].tile) <= FEAR_REACH:
                # For a foe that is yet to act, the turn that it loses is in this very phase.
                is_due = foe.side == scene.battle.phase and not foe.done and foe.id != units[ATTACKER].id
                scene.afflict(foe.id, replace(FEAR, fresh=not is_due))


def is_exposed(unit: Unit) -> bool:
    return not unit.fighter.under("sealed")


def splash(scene: Scene, caster: Unit, unit: Unit, amount: int, cause: str, arithmetic: str) -> None:
    """Deprecated for `spread`."""
    if amount > 0 and is_exposed(unit) and scene[unit.id].presence == "standing":
        _pay(scene, spread(scene, [Splash(caster.id, unit.id, amount, cause, arithmetic, kills_only=True)]))


def dangerous_sorcery(scene: Scene, caster: Unit, target: Unit, spell: Gear) -> None:
    _pay(scene, spread(scene, sorcery(caster.id, spell, _beside(scene, target.id))))


def has_hit(outcome: Outcome) -> bool:
    """Deprecated: `volley` says whether an area spell hit."""
    return any(strike.blow.hit for strike in outcome.strikes if strike.turn.side == ATTACKER)
