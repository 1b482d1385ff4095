"""Carrying out the actions of an event. One that cannot be done raises `Refusal`, and changes nothing."""

from collections.abc import Sequence

from akkad.rules.battle.facts.story import AimChanged, FogChanged, Joined, Narrated, Reshaped, Spoke
from akkad.rules.battle.facts.turns import Placed
from akkad.rules.battle.movement import nearest_free_tile, why_closed
from akkad.rules.battle.rewards import found_piece, loot
from akkad.rules.battle.scenario.cast import members, public_condition
from akkad.rules.battle.scenario.conduct import leave, set_down_passenger, take_stance
from akkad.rules.battle.scenario.progress import Aim
from akkad.rules.battle.scenario.vocabulary import Direction, Do, Loot, Objective
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.sight import is_murky, with_ground_reshaped
from akkad.rules.battle.stances import Stance
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.tiles import Tile
from akkad.rules.frozen import replace
from akkad.rules.refusal import Refusal


def direct(scene: Scene, action: Direction, setter: Unit | None) -> None:
    """`setter` is whoever set the event off. An objective is added to those that there are."""
    match action.kind:
        case Do.SAY:
            say(scene, _named(scene.battle, action.name), action.text)
        case Do.NARRATE:
            scene.record(Narrated(action.text))
        case Do.ARRIVE:
            _arrive(scene, action.group)
        case Do.JOIN:
            for unit in _units(scene.battle, action):
                _join(scene, scene[unit.id], action.side)
        case Do.LEAVE:
            for unit in _units(scene.battle, action):
                leave(scene, unit.id)
        case Do.TAKE if action.stance:
            for unit in _units(scene.battle, action):
                take_stance(scene, unit, action.stance, action.tiles, action.leader)
        case Do.BECOME:
            _reshape(scene, action.tiles, action.terrain)
        case Do.FOG if action.number != scene.battle.fog:
            scene.alter(fog=action.number)
            scene.record(FogChanged(action.number))
        case Do.GIVE:
            give(scene, action.loot, setter)
        case Do.AIM if action.objective:
            _add_aim(scene, action.objective)


def _named(battle: Battle, name: str) -> Unit:
    if unit := battle.named(name):
        return unit
    raise Refusal(f"{name} is not in this battle.")


def _units(battle: Battle, action: Direction) -> list[Unit]:
    named = members(battle, action.group) if action.group else [_named(battle, action.name)]
    if left := [unit for unit in named if unit.is_present or unit.presence == "awaited"]:
        return left
    raise Refusal("Whoever it names has fallen or gone.")


def say(scene: Scene, unit: Unit, words: str) -> None:
    scene.record(Spoke(scene.who(unit), words, unit.presence == "awaited" and not is_murky(scene.battle)))


def _arrive(scene: Scene, group: str) -> None:
    if not (awaited := [unit for unit in members(scene.battle, group) if unit.presence == "awaited"]):
        raise Refusal("Nobody of that group is still to come.")
    arrivals = []
    for unit in awaited:
        # With no tile free, it comes as a reinforcement does, as soon as it can.
        scene.change(unit.id, waiting=False, arrives=scene.battle.round)
        if tile := nearest_free_tile(scene.battle, unit, unit.tile):
            scene.change(unit.id, presence="standing", tile=tile, done=unit.side != COMPANY)
            arrivals.append((unit, tile))
    for unit, tile in arrivals:
        scene.record(Placed(scene.who(unit), "arrived", tile))


def _join(scene: Scene, unit: Unit, side: str) -> None:
    if unit.side == side:
        return
    scene.change(unit.id, side=side, turned=True, done=side != COMPANY, stance=unit.stance or Stance.GUARD)
    if side == COMPANY:
        _recruit(scene, unit)
    scene.record(Joined(scene.who(unit), side))
    for carrier in scene.battle.units:
        if carrier.passenger and scene.battle.are_foes(carrier.id, carrier.passenger):
            set_down_passenger(scene, carrier)


def _recruit(scene: Scene, unit: Unit) -> None:
    """Its pieces can now be traded to a sheet, so each needs an id that no other has."""
    fighter = unit.fighter
    gear = tuple(replace(piece, id=found_piece(scene, piece.name, 0).id) for piece in fighter.character.gear)
    fighter = replace(
        fighter, character=replace(fighter.character, gear=gear), flags=replace(fighter.flags, hidden=False)
    )
    scene.change(unit.id, fighter=fighter, stance=None, goal=(), leader="")


def _reshape(scene: Scene, tiles: Sequence[Tile], terrain: str) -> None:
    ground = scene.battle.ground
    changing = tuple(tile for tile in tiles if tile in ground and ground.at(tile).key != terrain)
    razed = {tile for tile in changing if ground.at(tile).key == "village"}
    for tile in changing:
        ground = ground.painted(tile, terrain)
    kept = (cache for cache in ground.caches if cache.kind != "village" or cache.tile not in razed)
    scene.battle = with_ground_reshaped(scene.battle, changing, replace(ground, caches=tuple(kept)))
    if changing:
        scene.record(Reshaped(terrain, changing))
    for unit in scene.battle.standing.values():
        is_stranded = unit.tile in changing and why_closed(scene.battle, unit, unit.tile)
        if is_stranded and (free := nearest_free_tile(scene.battle, unit, unit.tile)):
            scene.put(unit.id, free)
            scene.record(Placed(scene.who(unit), "shifted", free))


def give(scene: Scene, gift: Loot, taker: Unit | None) -> None:
    """What the company gets with no sheet to hold it goes to the store."""
    loot(scene, taker if taker and taker.fighter.is_alive else None, gift.gear, gift.aurums)


def _add_aim(scene: Scene, objective: Objective) -> None:
    scene.alter(aims=(*scene.battle.aims, Aim(objective)))
    scene.meet()
    scene.record(AimChanged(objective.role, public_condition(scene.battle, objective), "set"))
