"""What stances do by themselves, whoever chose the moves, and a unit's coming and going."""

from collections.abc import Iterable, Sequence

from akkad.rules.battle.events import Event
from akkad.rules.battle.facts.effects import Afflicted, Resisted, Wounded
from akkad.rules.battle.facts.story import Departed, Spoiled, Stirred
from akkad.rules.battle.facts.turns import Placed
from akkad.rules.battle.ground import Cache
from akkad.rules.battle.harm import free_captives
from akkad.rules.battle.movement import move_cost, nearest_free_tile
from akkad.rules.battle.scenario.cast import members
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.stances import Stance, stance_text
from akkad.rules.battle.state import Unit
from akkad.rules.battle.tiles import Tile


def take_stance(
    scene: Scene, unit: Unit, stance: Stance, goal: Sequence[Tile] = (), leader: str = ""
) -> None:
    scene.change(unit.id, stance=stance, goal=tuple(goal), leader=leader)
    scene.record(Stirred(scene.who(unit), stance_text(stance, goal, leader)))


def raise_alarm(scene: Scene, attacker: Unit, target: Unit) -> None:
    """When one guard of a group is attacked, the whole group charges."""
    if target.group and target.stance is Stance.GUARD and scene.battle.are_hostile(attacker, target):
        for unit in members(scene.battle, target.group):
            is_left = unit.is_present or unit.presence == "awaited"
            if is_left and unit.side == target.side and unit.stance is not Stance.CHARGE:
                take_stance(scene, unit, Stance.CHARGE)


def heed_spells(scene: Scene, events: Iterable[Event]) -> None:
    """A hex or a splash is an attack too, though it is no engagement."""
    for event in events:
        if isinstance(fact := event.fact, Wounded | Afflicted | Resisted) and len(cast := fact.cast) > 1:
            raise_alarm(scene, scene[cast[1].id], scene[cast[0].id])


def set_down_passenger(scene: Scene, carrier: Unit) -> None:
    tile = nearest_free_tile(scene.battle, scene[carrier.passenger], carrier.tile) or carrier.tile
    scene.change(carrier.id, passenger="")
    scene.change(carrier.passenger, presence="standing", tile=tile)
    scene.record(Placed(scene.who(scene[carrier.passenger]), "landed", tile))


def leave(scene: Scene, unit_id: str, fled: bool = False) -> None:
    unit = scene[unit_id]
    scene.record(Departed(scene.who(unit), fled))
    scene.change(unit_id, presence="left", waiting=False)
    for carrier in scene.battle.units:
        if carrier.passenger == unit_id:
            scene.change(carrier.id, passenger="")
    if unit.passenger:
        set_down_passenger(scene, unit)
    free_captives(scene)


def end_turn(scene: Scene, unit: Unit) -> None:
    if unit.stance not in (Stance.FLEE, Stance.RAID) or unit.presence != "standing":
        return
    if unit.fighter.under("sleep"):
        return
    if unit.stance is Stance.RAID:
        _spoil(scene, unit)
    elif unit.tile in unit.goal:
        leave(scene, unit.id, fled=True)


def _spoil(scene: Scene, raider: Unit) -> None:
    ground = scene.battle.ground
    for cache in ground.caches:
        reach = 0 if move_cost(raider.fighter, ground.at(cache.tile).key) else 1
        if not cache.opened and cache.tile.distance(raider.tile) <= reach:
            scene.change_ground(cache.tile, ground.with_cache(Cache(cache.tile, cache.kind, opened=True)))
            scene.record(Spoiled(scene.who(raider), cache.kind, cache.tile))
            return
