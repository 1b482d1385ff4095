"""A reusable map: the ground, where the company deploys, and who waits for it."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal

from akkad.rules.battle.ground import LARGEST_SIDE, TERRAIN_OF, Ground
from akkad.rules.battle.looks import Tracing
from akkad.rules.battle.scenario.checks import check_stance, scenario_problems
from akkad.rules.battle.scenario.names import LONGEST_NAME as LONGEST_NAME
from akkad.rules.battle.scenario.names import Names
from akkad.rules.battle.scenario.vocabulary import Cue, Objective
from akkad.rules.battle.sides import OPPOSITION, Faction, side_names
from akkad.rules.battle.stances import Stance as Stance
from akkad.rules.battle.tiles import Tile
from akkad.rules.character import MOST_AURUMS
from akkad.rules.document import HIGHEST_NUMBER, MOST_PIECES
from akkad.rules.levels import HIGHEST_LEVEL
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import name_key
from akkad.rules.wording import listed

USUAL_SIGHT = 3
MOST_PLACEMENTS = 100
MOST_FACTIONS = 6


@dataclass(frozen=True)
class Placement:
    tile: Tile
    enemy: str  # its name in the bestiary
    level: int | None = None  # None for the bestiary's own
    side: str = OPPOSITION
    stance: Stance = Stance.GUARD
    arrives: int = (
        1  # the round; after the first it is a reinforcement, which comes as its side's phase starts
    )
    name: str = ""  # in place of "Bandit B"
    group: str = ""
    waiting: bool = False  # it comes only when an event calls its group
    goal: tuple[Tile, ...] = ()  # where it is to flee or go
    leader: str = ""  # the name of the unit that it follows; none for the company

    @property
    def starts_on_map(self) -> bool:
        return self.arrives <= 1 and not self.waiting


@dataclass(frozen=True)
class Plan:
    ground: Ground
    name: str = ""
    objective: str = ""
    deployment: tuple[Tile, ...] = ()
    placements: tuple[Placement, ...] = ()
    factions: tuple[Faction, ...] = ()
    fog: int | None = None  # how many tiles a unit sees; None for no fog
    format: Literal[1] = 1
    objectives: tuple[Objective, ...] = ()
    script: tuple[Cue, ...] = ()
    tracing: Tracing | None = None  # what its backdrop is cut from, which no battle takes


def problems(plan: Plan, book: Rulebook, enemies: Collection[str]) -> list[str]:
    """Everything that keeps a plan from being played. `enemies` are the names in the bestiary."""
    if found := ground_problems(plan.ground, book):
        return found
    found = [*placement_problems(plan, enemies), *_deployment_problems(plan), *fog_problems(plan.fog)]
    return found + scenario_problems(plan, book)


def placement_problems(plan: Plan, enemies: Collection[str]) -> list[str]:
    return [*_side_problems(plan), *_enemy_problems(plan, enemies)]


def fog_problems(fog: int | None) -> list[str]:
    fits = fog is None or 1 <= fog <= LARGEST_SIDE
    return [] if fits else [f"Sight in fog must be 1 to {LARGEST_SIDE} tiles, not {fog}."]


def ground_problems(ground: Ground, book: Rulebook) -> list[str]:
    widths = {len(row) for row in ground.rows}
    if len(widths) != 1 or not all(1 <= side <= LARGEST_SIDE for side in (ground.height, *widths)):
        return [f"A map is a rectangle of 1 to {LARGEST_SIDE} rows and 1 to {LARGEST_SIDE} columns."]
    if unknown := set("".join(ground.rows)) - TERRAIN_OF.keys():
        return [f"No terrain is written as {listed(sorted(unknown)[:5], 'or')}."]
    things = {
        "obstacle": [obstacle.tile for obstacle in ground.obstacles],
        "chest or village": [cache.tile for cache in ground.caches],
        "mine": [mine.tile for mine in ground.mines],
        "roof": ground.roofs,
        "unbreakable mark": ground.unbreakable,
    }
    misplaced = [problem for noun, tiles in things.items() for problem in _misplaced(ground, noun, tiles)]
    return misplaced or list(_content_problems(ground, book))


def _misplaced(ground: Ground, noun: str, tiles: Collection[Tile]) -> Iterator[str]:
    for tile, count in Counter(tiles).items():
        if tile not in ground:
            yield f"The {noun} at {tile} is off the map. Move it or take it away."
        elif count > 1:
            yield f"{tile} has more than one {noun}. Keep one."


def _content_problems(ground: Ground, book: Rulebook) -> Iterator[str]:
    for obstacle in ground.obstacles:
        if ground.at(obstacle.tile).key != "obstacle":
            yield f"The {obstacle.name} at {obstacle.tile} must stand on obstacle terrain."
        if not 1 <= obstacle.vit <= HIGHEST_NUMBER:
            yield f"The {obstacle.name} at {obstacle.tile} needs 1 to {HIGHEST_NUMBER} VIT."
    for cache in ground.caches:
        where = f"The {cache.kind} at {cache.tile}"
        if not 0 <= cache.aurums <= MOST_AURUMS or len(cache.gear) > MOST_PIECES:
            yield f"{where} can hold 0 to {MOST_AURUMS:,} Aurums and up to {MOST_PIECES} pieces."
            continue
        for name in cache.gear:
            if book.find_gear(name) is None:
                hint = f" Did you mean {listed(like, 'or')}?" if (like := book.gear_like(name)) else ""
                yield f"{where} holds “{name[:LONGEST_NAME]}”, which is not in the catalogue.{hint}"


def _side_problems(plan: Plan) -> Iterator[str]:
    sides = side_names(plan.factions)
    if len(plan.factions) > MOST_FACTIONS:
        yield f"A map has at most {MOST_FACTIONS} factions beyond the usual two sides."
    if len({side.casefold() for side in sides}) < len(sides):
        yield "Two sides have the same name. Rename one."
    if not all(0 < len(side.strip()) <= LONGEST_NAME for side in sides):
        yield f"A faction needs a name of at most {LONGEST_NAME} letters."
    named = [
        *(ally for faction in plan.factions for ally in faction.allies),
        *(placement.side for placement in plan.placements),
        *(mine.side for mine in plan.ground.mines),
    ]
    for side in dict.fromkeys(named):
        if side not in sides:
            name = side[:LONGEST_NAME]
            yield f"No side is called “{name}”. Add the faction, or use {listed(sides, 'or')}."


def _enemy_problems(plan: Plan, enemies: Collection[str]) -> Iterator[str]:
    if len(plan.placements) > MOST_PLACEMENTS:
        yield f"A map has at most {MOST_PLACEMENTS} enemies. This one has {len(plan.placements):,}."
        return
    known, names = set(map(name_key, enemies)), Names(plan)
    yield from _misplaced(plan.ground, "enemy", [each.tile for each in plan.placements if each.starts_on_map])
    yield from _misplaced(
        plan.ground, "enemy", {each.tile for each in plan.placements if not each.starts_on_map}
    )
    for placement in plan.placements:
        where = f"{placement.enemy[:LONGEST_NAME]} at {placement.tile}"
        if name_key(placement.enemy) not in known:
            yield f"{where} is not in the bestiary. Add it there, or pick another enemy."
        if placement.level is not None and not 1 <= placement.level <= HIGHEST_LEVEL:
            yield f"{where} needs a level from 1 to {HIGHEST_LEVEL}."
        if not 1 <= placement.arrives <= HIGHEST_NUMBER:
            yield f"{where} must arrive in a round from 1 to {HIGHEST_NUMBER}."
        if len(placement.name) > LONGEST_NAME:
            yield f"{where} needs a name of at most {LONGEST_NAME} letters."
        if placement.starts_on_map and placement.tile in plan.deployment:
            yield f"{where} stands on a deployment tile. Move one of them."
        if len(placement.group) > LONGEST_NAME:
            yield f"{where} needs a group's name of at most {LONGEST_NAME} letters."
        if placement.waiting and placement.arrives > 1:
            yield f"{where} cannot both wait for an event and arrive by round. Keep one."
        try:
            check_stance(names, placement.stance, placement.goal, placement.leader)
        except Refusal as refusal:
            yield f"{where}: {refusal}"


def _deployment_problems(plan: Plan) -> Iterator[str]:
    if not plan.deployment:
        yield "Mark at least one deployment tile, where the company starts."
    yield from _misplaced(plan.ground, "deployment mark", plan.deployment)
    for tile in plan.deployment:
        if tile in plan.ground and plan.ground.at(tile).move is None:
            yield f"Nobody can deploy at {tile}: it is {plan.ground.at(tile).name.lower()}."
