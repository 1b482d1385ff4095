"""An engagement on the map: fought, told, and felt by those who stand near."""

from collections.abc import Iterator
from dataclasses import replace

from akkad.rules.battle.harm import credit_kill, fall, wound
from akkad.rules.battle.rewards import grant
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.state import Unit
from akkad.rules.catalogue import Gear
from akkad.rules.combat.engagement import ATTACKER, SIDES, Engagement
from akkad.rules.combat.play import Outcome, fight
from akkad.rules.combat.status import Status
from akkad.rules.combat.telling import facts_of_fight
from akkad.rules.combat.workings import Workings
from akkad.rules.results import Result
from akkad.rules.totals import total

FEAR = Status("Fear of the Gods", effect="rooted", turns=1, harmful=True)
FEAR_REACH = 3


def _foretold(scene: Scene, attacker: str, target: str) -> dict[str, int]:
    """The dice that an Oracle showed for this fight, which are now used up."""
    omens = [omen for omen in scene.battle.omens if (omen.attacker, omen.target) == (attacker, target)]
    if omens:
        scene.alter(omens=tuple(omen for omen in scene.battle.omens if omen not in omens))
    return {
        purpose: die
        for omen in omens
        for purpose, die in zip((omen.roll, f"{omen.roll}, second die"), omen.dice, strict=False)
    }


def clash(scene: Scene, engagement: Engagement, occasion: str) -> Outcome:
    """Fight it out and tell it. In an area the caster's XP, and its splash, are left to the cast."""
    units = [scene[fighter.id] for fighter in engagement.fighters]
    attacker, defender = units
    mode = engagement.situation.mode
    foretold = {} if mode == "parting" else _foretold(scene, attacker.id, defender.id)
    outcome = told = fight(engagement, scene.dice_for(attacker.id, occasion, foretold))
    if mode == "area":
        told = replace(told, attacker=replace(told.attacker, xp=total(), earned=Result()))
    if not scene.battle.are_hostile(attacker, defender):
        told = replace(told, defender=replace(told.defender, xp=total(), earned=Result()))
    _record(scene, told)
    for side in SIDES:
        _keep_one_captive(scene, told, side)
    for aftermath in told.sides:
        scene.update(aftermath.fighter)
    for side in SIDES:
        if not told.sides[side].fighter.is_alive:
            fall(scene, units[side].id, units[1 - side], told=True)
    if mode == "engagement":
        _spread(scene, outcome, units)
    for aftermath in told.sides:
        grant(scene, aftermath.fighter.id, aftermath.earned)
    return outcome


def _record(scene: Scene, outcome: Outcome) -> None:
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


def _spread(scene: Scene, outcome: Outcome, units: list[Unit]) -> None:
    sorcerers = {side for side in SIDES if outcome.engagement.acting[side].character.has("Dangerous Sorcery")}
    for strike in outcome.strikes:
        side, blow, spell = strike.turn.side, strike.blow, strike.odds.weapon
        if not blow.hit or strike.odds.physical:
            continue
        caster, target = units[side], units[1 - side]
        if spell.original == "Meteor":
            for unit in scene.battle.beside(target.tile):
                splash(scene, caster, unit, blow.damage // 2, spell.name, f"{blow.damage} ÷ 2")
        if spell.original == "Voltaic Waltz":
            for unit, before in list(_chain(scene, caster, target, blow.damage)):
                splash(scene, caster, unit, before // 2, spell.name, f"{before} ÷ 2")
        if blow.dealt and side in sorcerers:
            sorcerers.remove(side)
            dangerous_sorcery(scene, caster, target, spell)
        if blow.crit and outcome.engagement.acting[side].character.has("Fear of the Gods"):
            for foe in scene.battle.foes(caster.side):
                if foe.tile.distance(target.tile) <= FEAR_REACH:
                    scene.afflict(foe.id, FEAR)


def _chain(scene: Scene, caster: Unit, target: Unit, damage: int) -> Iterator[tuple[Unit, int]]:
    """Each foe that the lightning reaches, with the damage of the link before it."""
    touched, links = {target.id}, [target]
    while links and damage // 2:
        beside = {unit.id: unit for link in links for unit in scene.battle.beside(link.tile)}
        links = [
            unit
            for unit in beside.values()
            if unit.id not in touched and scene.battle.are_hostile(caster, unit) and is_exposed(unit)
        ]
        touched.update(beside)
        yield from ((unit, damage) for unit in links)
        damage //= 2


def is_exposed(unit: Unit) -> bool:
    return not unit.fighter.under("sealed")


def splash(scene: Scene, caster: Unit, unit: Unit, amount: int, cause: str, arithmetic: str) -> None:
    if amount > 0 and is_exposed(unit) and scene[unit.id].presence == "standing":
        wound(scene, unit.id, amount, cause, caster, [f"Damage {amount} = {arithmetic}"])
        credit_kill(scene, caster, unit.id)


def dangerous_sorcery(scene: Scene, caster: Unit, target: Unit, spell: Gear) -> None:
    might = spell.might or 0
    for unit in scene.battle.beside(target.tile):
        splash(scene, caster, unit, -(-might // 2), "Dangerous Sorcery", f"Might {might} ÷ 2, rounded up")


def has_hit(outcome: Outcome) -> bool:
    return any(strike.blow.hit for strike in outcome.strikes if strike.turn.side == ATTACKER)
