"""Resolving orders, and passing from one phase to the next."""

from collections.abc import Sequence

from akkad.rules.battle.acting import needs_no_rehearsal, play, rehearse, up_to_command, why_cannot_act
from akkad.rules.battle.commands import end_rallies_of
from akkad.rules.battle.events import Step
from akkad.rules.battle.facts.effects import Freed, VitChanged
from akkad.rules.battle.facts.turns import Balked, PhaseBegan, Placed
from akkad.rules.battle.harm import fall, free_captives
from akkad.rules.battle.movement import nearest_free_tile
from akkad.rules.battle.orders import Action, Order
from akkad.rules.battle.rewards import earn
from akkad.rules.battle.scenario.firing import after_phase_start, after_round
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.sightings import with_sightings
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.supposing import still_standing
from akkad.rules.battle.teamwork import in_resolving_order
from akkad.rules.combat import upkeep
from akkad.rules.dice import Dice
from akkad.rules.frozen import replace
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.wording import listed


def resolve_order(battle: Battle, book: Rulebook, order: Order, dice: Dice) -> Step:
    """If neither the order nor its fallback is possible, nothing is spent and `Refusal` says why."""
    scene = _playing(battle, book, dice)
    _resolve(scene, order)
    return replace(scene.step, resolved=(order.unit,))


def _playing(battle: Battle, book: Rulebook, dice: Dice, witnessed: bool = True) -> Scene:
    if battle.verdict:
        remedy = "" if battle.verdict.confirmed else " The GM must confirm that, or play on."
        raise Refusal(f"Play has stopped, because the battle is {battle.verdict.outcome}.{remedy}")
    return Scene(battle, book, dice, witnessed)


def resolve_phase(
    battle: Battle, book: Rulebook, orders: Sequence[Order], dice: Dice, witnessed: bool = True
) -> Step:
    """Resolve the orders, have everyone else Wait, and start the next phase. Pass none just to end it.

    A verdict stops it at once. The orders that the step's `resolved` leaves out are then unspent.
    """
    scene = _playing(battle, book, dice, witnessed)
    ordered, resolved = {order.unit for order in orders}, []
    inspiring = [
        Order(unit.id) for unit in battle.yet_to_act if unit.id not in ordered and unit.has("Inspirational")
    ]
    for order in in_resolving_order(battle, [*orders, *inspiring]):
        if scene.battle.verdict:
            break
        resolved += [order.unit] if order.unit in ordered else []
        if order.unit not in scene.battle.by_id or why_cannot_act(scene.battle, order.unit):
            continue
        try:
            _resolve(scene, order)
        except Refusal as refusal:
            _tell_refused(scene, order, refusal)
            play(scene, order.unit, ())
    for unit in scene.battle.yet_to_act:
        if not (scene.battle.verdict or why_cannot_act(scene.battle, unit.id)):
            play(scene, unit.id, ())
    if not scene.battle.verdict:
        _end_phase(scene)
        _next_phase(scene)
    return replace(scene.step, resolved=tuple(resolved))


def _why_impossible(scene: Scene, unit_id: str, actions: Sequence[Action]) -> Refusal | None:
    """A last move that has become impossible does not cost the unit its command."""
    try:
        rehearse(Scene(scene.seen_by(scene[unit_id].side), scene.book), unit_id, up_to_command(actions))
    except Refusal as refusal:
        return refusal.with_traceback(None)  # which would tie the whole scene into a cycle
    return None


def _why_unfounded(scene: Scene, order: Order) -> Refusal | None:
    names = [foe.name for foe in still_standing(scene.battle, order)]
    return Refusal(f"{listed(names)} still {'stand' if names[1:] else 'stands'}.") if names else None


def _resolve(scene: Scene, order: Order) -> None:
    refusal = _why_unfounded(scene, order)
    if not refusal and needs_no_rehearsal(scene, order.unit, order.actions):
        try:
            play(scene, order.unit, order.actions, rehearsed=False)
        except Refusal as refused:
            refusal = refused.with_traceback(None)
        else:
            return
    refusal = refusal or _why_impossible(scene, order.unit, order.actions)
    if refusal and (not order.fallback or _why_impossible(scene, order.unit, order.fallback)):
        raise refusal
    if refusal:
        _tell_refused(scene, order, refusal)
    play(scene, order.unit, order.fallback if refusal else order.actions)


def _tell_refused(scene: Scene, order: Order, refusal: Refusal) -> None:
    scene.record(Balked(scene.who(scene[order.unit]), begun=False, reason=str(refusal)))


def _present(battle: Battle, side: str) -> list[Unit]:
    return [unit for unit in battle.units if unit.side == side and unit.is_present]


def _tell_lapses(scene: Scene, before: Unit) -> None:
    for status in upkeep.lapsed(before.fighter, scene[before.id].fighter):
        scene.record(Freed(scene.who(before), "lapsed", (status.name,)))


def _end_phase(scene: Scene) -> None:
    battle = scene.battle
    for unit in _present(battle, battle.phase):
        if unit.fighter.statuses:
            scene.update(upkeep.end_phase(unit.fighter, scene.book))
            _tell_lapses(scene, unit)
    # A rallier who is down or carried has had no turn, and a side with nobody left will get no phase.
    absent = set(battle.sides) - {unit.side for unit in battle.units if unit.is_present}
    end_rallies_of(scene, {unit.id for unit in battle.units if unit.side in (battle.phase, *absent)})
    scene.alter(omens=tuple(o for o in battle.omens if o.side != battle.phase or o.round == battle.round))


def _next_phase(scene: Scene) -> None:
    """A side with nobody on the map is passed over, unless it is the company."""
    sides = scene.battle.sides
    for side in sides[sides.index(scene.battle.phase) + 1 :]:
        if _present(scene.battle, side) or _due(scene.battle, side):
            _turn_to(scene, side)
            return
        _age_zones(scene, side)
    after_round(scene)
    if not scene.battle.verdict:
        start_round(scene)


def start_round(scene: Scene) -> None:
    scene.alter(round=scene.battle.round + 1)
    _turn_to(scene, COMPANY)


def _turn_to(scene: Scene, side: str) -> None:
    scene.battle = replace(scene.battle.rested(), phase=side)
    _age_zones(scene, side)
    start_phase(scene)
    after_phase_start(scene)


def _age_zones(scene: Scene, side: str) -> None:
    if not scene.battle.zones:
        return
    lasting = (zone for zone in scene.battle.zones if zone.side != side or zone.turns > 1)
    scene.alter(zones=tuple(replace(zone, turns=zone.turns - (zone.side == side)) for zone in lasting))


def _due(battle: Battle, side: str) -> list[Unit]:
    awaited = (unit for unit in battle.units if unit.presence == "awaited" and unit.side == side)
    return [unit for unit in awaited if unit.arrives <= battle.round and not unit.waiting]


def start_phase(scene: Scene) -> None:
    battle = scene.battle
    scene.record(PhaseBegan(battle.round, battle.phase))
    _upkeep(scene)
    for unit in _due(battle, battle.phase):
        if tile := nearest_free_tile(scene.battle, unit, unit.tile):
            # It first acts in the next round, so that nobody falls to a foe that could not be seen coming.
            scene.change(unit.id, presence="standing", tile=tile, done=True)
            scene.record(Placed(scene.who(unit), "arrived", tile))
    free_captives(scene)
    scene.battle = with_sightings(scene.battle, battle)


def _upkeep(scene: Scene) -> None:
    battle = scene.battle
    side = _present(battle, battle.phase)
    terrains = {
        unit.id: battle.ground.at(unit.tile).key if unit.presence == "standing" else "clear" for unit in side
    }
    fighters = {unit.id: unit.fighter for unit in battle.units}
    done = upkeep.side_upkeep(fighters, terrains, scene.book, battle.are_foes)
    for bearer, tick in done.ticks:
        who, by = scene.who(bearer), scene.cause(battle.by_id.get(tick.source))
        scene.record(VitChanged(who, tick.cause, tick.change > 0, abs(tick.change), bearer.vit, by))
    for unit_id, fighter in done.fighters.items():
        if fighter is not fighters[unit_id]:
            scene.update(replace(fighter, name=scene[unit_id].name))
            _tell_lapses(scene, battle.unit(unit_id))
    for victim, killer in done.deaths.items():
        fall(scene, victim, battle.by_id.get(killer))
    for unit_id, xp in done.earned.items():
        earn(scene, unit_id, xp)
