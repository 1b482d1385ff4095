"""Resolving orders, and passing from one phase to the next."""

from collections.abc import Sequence
from dataclasses import replace

from akkad.rules.battle.acting import play, rehearse, up_to_command, why_cannot_act
from akkad.rules.battle.events import Step
from akkad.rules.battle.facts.effects import Freed, VitChanged
from akkad.rules.battle.facts.turns import Balked, PhaseBegan, Placed
from akkad.rules.battle.harm import credit_kill, fall, free_captives
from akkad.rules.battle.movement import nearest_free_tile
from akkad.rules.battle.orders import Action, Order
from akkad.rules.battle.rewards import earn
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.teamwork import in_resolving_order
from akkad.rules.combat import upkeep
from akkad.rules.combat.fight_facts import Shared
from akkad.rules.combat.fighter import healed
from akkad.rules.combat.healing import GRADUAL
from akkad.rules.dice import Dice
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.totals import Part, total


def resolve_order(battle: Battle, book: Rulebook, order: Order, dice: Dice) -> Step:
    """If neither the order nor its fallback is possible, nothing is spent and `Refusal` says why."""
    scene = Scene(battle, book, dice)
    _resolve(scene, order)
    return scene.step


def resolve_phase(battle: Battle, book: Rulebook, orders: Sequence[Order], dice: Dice) -> Step:
    """Resolve the orders, have everyone else Wait, and start the next phase. Pass none just to end it."""
    scene = Scene(battle, book, dice)
    ordered = {order.unit for order in orders}
    inspiring = [
        Order(unit.id) for unit in battle.yet_to_act if unit.id not in ordered and unit.has("Inspirational")
    ]
    for order in in_resolving_order(battle, [*orders, *inspiring]):
        if order.unit not in scene.battle.by_id or why_cannot_act(scene.battle, order.unit):
            continue
        try:
            _resolve(scene, order)
        except Refusal as refusal:
            _tell_refused(scene, order, refusal)
            play(scene, order.unit, ())
    for unit in scene.battle.yet_to_act:
        play(scene, unit.id, ())
    _end_phase(scene)
    _next_phase(scene)
    return scene.step


def _why_impossible(scene: Scene, unit_id: str, actions: Sequence[Action]) -> Refusal | None:
    """A last move that has become impossible does not cost the unit its command."""
    try:
        rehearse(Scene(scene.seen_by(scene[unit_id].side), scene.book), unit_id, up_to_command(actions))
    except Refusal as refusal:
        return refusal
    return None


def _resolve(scene: Scene, order: Order) -> None:
    refusal = _why_impossible(scene, order.unit, order.actions)
    if refusal and (not order.fallback or _why_impossible(scene, order.unit, order.fallback)):
        raise refusal
    if refusal:
        _tell_refused(scene, order, refusal)
    play(scene, order.unit, order.fallback if refusal else order.actions)


def _tell_refused(scene: Scene, order: Order, refusal: Refusal) -> None:
    scene.record(Balked(scene.who(scene[order.unit]), begun=False, reason=str(refusal)))


def _present(battle: Battle, side: str) -> list[Unit]:
    return [unit for unit in battle.units if unit.side == side and unit.presence in ("standing", "carried")]


def _tell_lapses(scene: Scene, before: Unit) -> None:
    lasting = {status.name for status in scene[before.id].fighter.statuses}
    for status in before.fighter.statuses:
        if status.name not in lasting and not status.until_phase and scene[before.id].fighter.is_alive:
            scene.record(Freed(scene.who(before), "lapsed", (status.name,)))


def _end_phase(scene: Scene) -> None:
    battle = scene.battle
    for unit in _present(battle, battle.phase):
        if unit.fighter.statuses:
            scene.update(upkeep.end_phase(unit.fighter, scene.book))
            _tell_lapses(scene, unit)
    scene.alter(omens=tuple(o for o in battle.omens if o.side != battle.phase or o.round == battle.round))


def _next_phase(scene: Scene) -> None:
    """A side with nobody on the map is passed over, unless it is the company."""
    while True:
        battle = scene.battle
        side = battle.sides[(battle.sides.index(battle.phase) + 1) % len(battle.sides)]
        scene.alter(
            phase=side,
            round=battle.round + (side == COMPANY),
            units=tuple(
                replace(unit, done=False, stirred=False) if unit.done or unit.stirred else unit
                for unit in battle.units
            ),
            zones=tuple(
                replace(zone, turns=zone.turns - (zone.side == side))
                for zone in battle.zones
                if zone.side != side or zone.turns > 1
            ),
        )
        if side == COMPANY or _present(scene.battle, side) or _due(scene.battle):
            start_phase(scene)
            return


def _due(battle: Battle) -> list[Unit]:
    awaited = (unit for unit in battle.units if unit.presence == "awaited" and unit.side == battle.phase)
    return [unit for unit in awaited if unit.arrives <= battle.round]


def start_phase(scene: Scene) -> None:
    battle = scene.battle
    scene.record(PhaseBegan(battle.round, battle.phase))
    for unit in _present(battle, battle.phase):
        _upkeep(scene, scene[unit.id])
    for unit in _due(battle):
        if tile := nearest_free_tile(scene.battle, unit, unit.tile):
            # It first acts in the next round, so that nobody falls to a foe that could not be seen coming.
            scene.change(unit.id, presence="standing", tile=tile, done=True)
            scene.record(Placed(scene.who(unit), "arrived", tile))
    free_captives(scene)


def _upkeep(scene: Scene, unit: Unit) -> None:
    terrain = scene.battle.ground.at(unit.tile).key if unit.presence == "standing" else "clear"
    fighter, ticks = upkeep.start_phase(unit.fighter, scene.book, terrain)
    if fighter == unit.fighter and not ticks:
        return
    scene.update(fighter)
    shown = unit.fighter
    for tick in ticks:
        shown = replace(shown, vit=shown.vit + tick.change)
        source = scene.battle.by_id.get(tick.source)
        who, by = scene.who(unit), scene.cause(source)
        scene.record(VitChanged(who, tick.cause, tick.change > 0, abs(tick.change), shown.vit, by))
        if source and tick.cause == GRADUAL:
            _credit_healer(scene, source, tick.change)
        elif not shown.is_alive:
            fall(scene, unit.id, source)
            credit_kill(scene, source, unit.id)
    _tell_lapses(scene, unit)


def _credit_healer(scene: Scene, healer: Unit, restored: int) -> None:
    if healer.has("Communal Healing") and healer.fighter.is_alive:
        shared = healed(healer.fighter, scene.book, restored // 4)
        if gain := shared.vit - healer.fighter.vit:
            scene.update(shared)
            scene.record(Shared(scene.who(healer), gain, shared.vit))
    earn(scene, healer.id, total(Part(f"{restored} VIT restored × 1.5", restored * 3 // 2)))
