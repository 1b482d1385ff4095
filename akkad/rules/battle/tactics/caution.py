"""Where a unit goes, and what it dares, when its own life comes first."""

from collections.abc import Iterable

from akkad.rules.battle.regions import Region, at_distance, region, tiles_of
from akkad.rules.battle.state import Unit
from akkad.rules.battle.tactics.marching import approach, march
from akkad.rules.battle.tactics.prospect import WAIT, Idea, Prospect
from akkad.rules.battle.tactics.routes import route
from akkad.rules.battle.tiles import Tile
from akkad.rules.frozen import replace

CLOSE = range(1, 3)  # the distances at which a follower is with its leader
# In tiles of lost ground.
FEAR_OF_REACH = 8
FEAR_OF_DEATH = 30
DANGER_WEIGHT = 0.25  # of the harm to come, against the worth of a deed


def beside_them(leaders: Iterable[Unit]) -> Region:
    return at_distance(region(leader.tile for leader in leaders), CLOSE)


def careful_step(turn: Prospect, goals: Region, shy: bool) -> Idea:
    """Toward the goals, but not into likely death. A `shy` unit also gives up ground to be out of reach."""
    way = route(turn, goals)
    steps = {tile: cost for cost, ring in enumerate(way.spent) for tile in tiles_of(ring & turn.ends)}
    if not steps:
        step = march(turn, goals) or approach(turn, goals)
        if step.first or not (turn.danger.at(step.tile) if shy else turn.danger.is_deadly(step.tile)):
            return step
        steps = {tile: tile.distance(step.tile) for tile in tiles_of(turn.ends)}

    def loss(tile: Tile) -> float:
        danger = turn.danger.at(tile)
        fear = FEAR_OF_DEATH * danger / turn.unit.fighter.vit
        if turn.danger.is_deadly(tile):
            return steps[tile] + FEAR_OF_DEATH + fear
        return steps[tile] + (FEAR_OF_REACH + fear if shy and danger else 0)

    least = min(map(loss, steps))
    return Idea(0, _least_moved(turn, region(tile for tile in steps if loss(tile) == least)), WAIT)


def safest_step(turn: Prospect) -> Idea:
    least = min(map(turn.danger.at, tiles_of(turn.ends)))
    safest = region(tile for tile in tiles_of(turn.ends) if turn.danger.at(tile) == least)
    with_friends = safest & (beside_them(turn.battle.allies(turn.unit)) | turn.here)
    return Idea(0, _least_moved(turn, with_friends or safest), WAIT)


def _least_moved(turn: Prospect, area: Region) -> Tile:
    return turn.unit.tile if area & turn.here and not turn.danger.at(turn.unit.tile) else turn.best_tile(area)


def survivable(turn: Prospect, ideas: Iterable[Idea], otherwise: Tile) -> list[Idea]:
    """Best first, less those that risk its life more than going to `otherwise` does."""

    def risk(idea: Idea) -> float:
        return turn.danger.at(idea.tile) + idea.taken

    kept = (
        replace(idea, worth=idea.worth - DANGER_WEIGHT * risk(idea))
        for idea in ideas
        if not turn.danger.is_deadly(idea.tile, idea.taken) or risk(idea) <= turn.danger.at(otherwise)
    )
    return sorted(kept, key=lambda idea: -idea.worth)
