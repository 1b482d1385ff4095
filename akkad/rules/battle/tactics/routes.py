"""The way to a goal, over as many turns as it takes."""

from akkad.rules.battle.movement import FARTHEST_WALK, entry_costs, springs_mines
from akkad.rules.battle.regions import Flood, Region, at_distance, beside, flood, region
from akkad.rules.battle.tactics.prospect import Prospect


def going(turn: Prospect, blocked: Region = 0) -> dict[int, Region]:
    """The land by its cost, less what is too dear for one whole move, and any known mines."""
    if turn.battle.ground.mines and springs_mines(turn.unit):
        blocked |= region(mine.tile for mine in turn.battle.ground.mines)
    costs = entry_costs(turn.battle, turn.unit, blocked & ~turn.here)
    return {cost: area if cost <= turn.movement else area & turn.here for cost, area in costs.items()}


def route(turn: Prospect, goals: Region, blocked: Region = 0) -> Flood:
    """Walked backward, so that each tile's cost is how far it is from the nearest goal."""
    costs = going(turn, blocked)
    known, key = turn.council.almanac.routes, (goals, *costs.items())
    if key not in known:
        known[key] = flood(goals & sum(costs.values()), costs, FARTHEST_WALK)
    return known[key]


def nearest(way: Flood, area: Region) -> Region:
    return next((ring & area for ring in way.spent if ring & area), 0)


def weapons(turn: Prospect) -> dict[str, range]:
    return {
        piece_id: gear.reach(turn.stats)
        for piece_id, gear in turn.arms.items()
        if gear.use == "attack" and not gear.as_melee
    }


def firing_at(turn: Prospect, targets: Region) -> Region:
    area = 0
    for distances in weapons(turn).values():
        area |= at_distance(targets, distances)
    return area or beside(targets)
