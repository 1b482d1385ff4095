"""What each stance makes of a turn: lists of ideas, each best first, and each worked out only if needed."""

from collections.abc import Iterator, Sequence

from akkad.rules.battle.regions import Region, beside, holds, region
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.sightings import places_to_search
from akkad.rules.battle.stances import Stance
from akkad.rules.battle.state import Unit
from akkad.rules.battle.tactics.caution import beside_them, safest_step, shy_step, survivable
from akkad.rules.battle.tactics.leaps import doors, leaps
from akkad.rules.battle.tactics.marching import approach, march
from akkad.rules.battle.tactics.prospect import WAIT, Idea, Prospect
from akkad.rules.battle.tactics.routes import firing_at, going, route
from akkad.rules.battle.tactics.strikes import strikes
from akkad.rules.battle.tactics.supplies import light, supplies
from akkad.rules.battle.tactics.support import support
from akkad.rules.frozen import replace

ELBOW_ROOM = 3  # this near to the tile that it wants, a unit may step back to strike
MARCHERS = (Stance.CHARGE, Stance.GO, Stance.RAID, Stance.FLEE)


def ranked(turn: Prospect) -> Iterator[list[Idea]]:
    unit = turn.unit
    winning = turn.council.purpose.tiles
    if unit.stance is Stance.HOLD:
        yield deeds(turn.within(turn.here))
    elif unit.stance is Stance.FOLLOW:
        leader = turn.battle.named(unit.leader) if unit.leader else None
        yield follow(turn, leaders_of(turn, leader.id if leader else ""))
    elif winning and winning & turn.ends and unit.stance is not Stance.FLEE:
        yield _on_the_way(turn, Idea(0, turn.best_tile(winning & turn.ends), WAIT))
    elif unit.stance is Stance.GUARD:
        yield deeds(turn)
    elif goals := _errand(turn):
        yield from _run(turn, goals)
    else:
        yield from _charge(turn)


def deeds(turn: Prospect) -> list[Idea]:
    """All that is worth doing from the turn's tiles."""
    ideas = [*strikes(turn), *support(turn), *supplies(turn), *leaps(turn, bound)]
    return sorted(ideas, key=lambda idea: -idea.worth)


def bound(turn: Prospect) -> Region:
    """Where its stance takes it, if anywhere."""
    return (_errand(turn) or _aimed_at(turn) or hunted(turn)) if turn.unit.stance in MARCHERS else 0


def _errand(turn: Prospect) -> Region:
    """A raider with nothing left to spoil has none, and charges."""
    if turn.unit.stance is not Stance.RAID:
        return region(turn.unit.goal) if turn.unit.stance in MARCHERS else 0
    battle, taken = turn.battle, turn.council.ordered
    claimed = region(
        tile for tile, unit in battle.standing.items() if unit.stance is Stance.RAID and unit.id in taken
    )
    caches = region(cache.tile for cache in battle.ground.caches if not cache.opened) & ~claimed
    land = sum(going(turn).values())
    return caches & land | beside(caches & ~land)


def _run(turn: Prospect, goals: Region) -> Iterator[list[Idea]]:
    """It fights from where its march ends, or as it must to clear the way. One that flees does only that."""
    flees = turn.unit.stance is Stance.FLEE
    if turn.unit.stance is Stance.GO and goals & turn.here:
        yield deeds(turn.within(turn.ends & goals))
        return
    step = march(turn, goals) or approach(turn, goals)
    arrives = holds(goals, step.tile)
    if not arrives:
        yield list(doors(turn, goals, step.tile))
    if not arrives and step == Idea(0, turn.unit.tile, WAIT):
        yield deeds(turn)
    yield [step] if flees else _on_the_way(turn, step)


def _aimed_at(turn: Prospect) -> Region:
    purpose = turn.council.purpose
    marks = region(foe.tile for foe in turn.battle.foes(turn.unit.side) if foe.id in purpose.marks)
    return purpose.tiles | (marks and firing_at(turn, marks))


def hunted(turn: Prospect) -> Region:
    if turn.council.foes:
        return firing_at(turn, turn.council.held_by_foes)
    places = region(places_to_search(turn.battle, turn.unit.side))
    return places | beside(places)


def _is_harmless(turn: Prospect) -> bool:
    return bool(turn.arms) and all(gear.use in ("heal", "support") for gear in turn.arms.values())


def _charge(turn: Prospect) -> Iterator[list[Idea]]:
    """With a tile to reach, it fights only from where it loses no ground."""
    tiles = turn.council.purpose.tiles
    if not tiles and _is_harmless(turn) and (leaders := leaders_of(turn)):
        yield follow(turn, leaders)
        return
    way = route(turn, tiles) if tiles else None
    if way and (left := way.cost(turn.unit.tile)):
        yield deeds(turn.within(turn.ends & way.within(max(left, ELBOW_ROOM))))
    else:
        yield deeds(turn)
    goals = _aimed_at(turn)
    if not (step := march(turn, goals) if goals else None):
        goals = hunted(turn) or goals
        step = march(turn, goals) or approach(turn, turn.council.held_by_foes or goals)
    yield list(doors(turn, goals, step.tile))
    if step == Idea(0, turn.unit.tile, WAIT) and tiles:
        yield deeds(turn)
    yield [replace(step, action=light(turn, step.tile)), step] if step.action == WAIT else [step]


def _on_the_way(turn: Prospect, step: Idea) -> list[Idea]:
    """Whatever is worth doing where the step ends, if the step leaves the command free."""
    free = step.action == WAIT and not step.first
    return [*(deeds(turn.within(region([step.tile]))) if free else ()), step]


def leaders_of(turn: Prospect, named: str = "") -> list[Unit]:
    """The one named, while it stands. Else the company or, for its foes, those who lead their own side."""
    allies = turn.battle.allies(turn.unit)
    choices = (
        [unit for unit in turn.battle.standing.values() if unit.id == named != turn.unit.id],
        [ally for ally in allies if ally.side == COMPANY and ally.stance is None],
        [ally for ally in allies if ally.stance in MARCHERS],
        [ally for ally in allies if ally.stance is not Stance.FOLLOW],
    )
    return next(filter(None, choices), [])


def follow(turn: Prospect, leaders: Sequence[Unit]) -> list[Idea]:
    """It helps where it can expect to live, and strikes only where that costs it nothing."""
    turn.wary = True
    step = shy_step(turn, beside_them(leaders)) if leaders else safest_step(turn)
    helps = survivable(turn, [*support(turn), *supplies(turn), *leaps(turn, bound)], step.tile)
    free = [idea for idea in _on_the_way(turn, step) if not idea.taken]
    return [*(idea for idea in helps if not idea.dealt), *free]
