"""Where a charging unit goes while it has nobody to strike."""

from akkad.rules.battle.movement import FARTHEST_WALK, entry_costs
from akkad.rules.battle.orders import Action, Command
from akkad.rules.battle.regions import (
    Region,
    at_distance,
    beside,
    flood,
    holds,
    region,
    terrain_regions,
    tiles_of,
)
from akkad.rules.battle.sightings import places_to_search
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.threat import usable_arms
from akkad.rules.battle.tiles import Tile
from akkad.rules.combat.fighter import current
from akkad.rules.rulebook import Rulebook

WAIT = Action(Command.WAIT)


def best_tile(battle: Battle, unit: Unit, area: Region) -> Tile:
    """The best cover, and then the shortest walk."""

    def cover(tile: Tile) -> tuple[int, int]:
        terrain = battle.ground.at(tile)
        return terrain.avoidance + 10 * terrain.defense, -unit.tile.distance(tile)

    return max(tiles_of(area), key=cover)


def advance(
    battle: Battle, book: Rulebook, unit: Unit, ends: Region, foes: list[Tile]
) -> tuple[Tile, Action]:
    """To where it can strike a foe from; else at the obstacle in the way; else as near as the land allows.

    `battle` is as the unit's side sees it, and `ends` is where this turn's move can end.
    """
    quarry = foes or places_to_search(battle, unit.side)
    if not quarry:
        return unit.tile, WAIT
    stats, costs = current(unit.fighter, book).stats, entry_costs(battle, unit)
    arms = {
        piece_id: gear.reach(stats)
        for piece_id, gear in usable_arms(unit, book).items()
        if gear.use == "attack" and not gear.as_melee
    }

    def toward(goals: Region) -> Tile | None:
        march = flood(goals & sum(costs.values()), costs, FARTHEST_WALK)
        nearest = next((area & ends for area in march.spent if area & ends), 0)
        return best_tile(battle, unit, nearest) if nearest else None

    def firing_at(targets: Region) -> Region:
        area = 0
        for distances in arms.values():
            area |= at_distance(targets, distances)
        return area or beside(targets)

    goals = firing_at(region(quarry)) if foes else region(quarry) | beside(region(quarry))
    if tile := toward(goals):
        return tile, WAIT
    barrier = _in_the_way(battle, unit, goals)
    if barrier and (tile := toward(firing_at(region([barrier])))):
        piece_id = next((each for each in arms if tile.distance(barrier) in arms[each]), None)
        return tile, WAIT if piece_id is None else Action(Command.ATTACK, piece_id, (str(barrier),))
    open_land, near = sum(flood(region([unit.tile]), costs, FARTHEST_WALK).spent), region(quarry)
    while not near & open_land:
        near |= beside(near)
    return toward(near & open_land) or unit.tile, WAIT


def _in_the_way(battle: Battle, unit: Unit, goals: Region) -> Tile | None:
    """The first obstacle on the shortest way there, if breaking some would open one."""
    ground, costs = battle.ground, entry_costs(battle, unit)
    breakable = terrain_regions(ground.rows).get("obstacle", 0) & ~region(ground.unbreakable)
    walk = flood(region([unit.tile]), costs | {1: costs.get(1, 0) | breakable}, FARTHEST_WALK)
    reached = next((area & goals for area in walk.spent if area & goals), 0)
    path = walk.path(next(tiles_of(reached))) if reached else []
    return next((tile for tile in path if holds(breakable, tile)), None)
