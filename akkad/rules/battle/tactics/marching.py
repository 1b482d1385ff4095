"""Where a unit goes when its goal is more than a move away, and what it does about things in its path."""

from akkad.rules.battle.movement import FARTHEST_WALK
from akkad.rules.battle.orders import Action, Command
from akkad.rules.battle.regions import Region, beside, flood, holds, region, terrain_regions, tiles_of
from akkad.rules.battle.tactics.prospect import WAIT, Idea, Prospect
from akkad.rules.battle.tactics.routes import firing_at, going, nearest, route, weapons
from akkad.rules.battle.tactics.supplies import opener
from akkad.rules.battle.tiles import Tile
from akkad.rules.equipment import set_riding
from akkad.rules.frozen import replace


def march(turn: Prospect, goals: Region) -> Idea | None:
    """By a door, on the open road, through an obstacle or on foot. None if there is no way at all."""
    return by_a_door(turn, goals) or _walk(turn, goals) or _by_force(turn, goals) or _on_foot(turn, goals)


def approach(turn: Prospect, goals: Region) -> Idea:
    """As near as the land allows, for a goal to which there is no way."""
    open_land = sum(flood(turn.here, going(turn), FARTHEST_WALK).spent)
    while goals and not goals & open_land:
        goals |= beside(goals)
    return _walk(turn, goals & open_land) or Idea(0, turn.unit.tile, WAIT)


def _walk(turn: Prospect, goals: Region) -> Idea | None:
    """Round the foes to a goal that is free. It joins a queue only if there is none."""
    others = sum(turn.battle.held.values()) & ~turn.here
    free = route(turn, goals & ~others, turn.council.held_by_foes)
    area = nearest(free, turn.ends) or nearest(route(turn, goals), turn.ends)
    return Idea(0, turn.best_tile(area), WAIT) if area else None


def _first_in_the_way(turn: Prospect, goals: Region, barriers: Region, cost: int) -> Tile | None:
    costs = going(turn)
    walk = flood(turn.here, costs | {cost: costs.get(cost, 0) | barriers}, FARTHEST_WALK)
    reached = nearest(walk, goals)
    path = walk.path(next(tiles_of(reached))) if reached else []
    return next((tile for tile in path if holds(barriers, tile)), None)


def by_a_door(turn: Prospect, goals: Region) -> Idea | None:
    """If that is the quickest way, though opening it ends a move."""
    doors = region(each.tile for each in turn.battle.ground.obstacles if each.door and not each.sealed)
    if not (doors and (key := opener(turn, "Door Key"))):
        return None
    door = _first_in_the_way(turn, goals, doors, max(1, turn.movement // 2))
    step = _walk(turn, beside(region([door]))) if door else None
    if door and step and step.tile.distance(door) == 1:
        return replace(step, action=key.picking(str(door)))
    return step


def _by_force(turn: Prospect, goals: Region) -> Idea | None:
    ground, arms = turn.battle.ground, weapons(turn)
    terrains = terrain_regions(ground.rows)
    breakable = terrains.get("obstacle", 0) | (terrains.get("wall", 0) if turn.unit.has("Demolisher") else 0)
    barrier = _first_in_the_way(turn, goals, breakable & ~region(ground.unbreakable), 1) if arms else None
    step = _walk(turn, firing_at(turn, region([barrier]))) if barrier else None
    if barrier and step:
        for piece_id in sorted(arms, key=lambda each: -(turn.arms[each].might or 0)):
            if step.tile.distance(barrier) in arms[piece_id]:
                return replace(step, action=Action(Command.ATTACK, piece_id, (str(barrier),)))
    return step


def _on_foot(turn: Prospect, goals: Region) -> Idea | None:
    unit = turn.unit
    if not unit.fighter.character.is_riding or unit.passenger:
        return None
    walker = replace(unit.fighter, character=set_riding(unit.fighter.character, turn.book, False))
    step = _walk(turn.of(replace(unit, fighter=walker)), goals)
    return step and replace(step, first=(Action(Command.DISMOUNT),))
