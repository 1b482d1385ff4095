"""Spells that move units: to get somewhere sooner, to strike from afar, or to save a friend."""

from collections.abc import Callable, Iterator

from akkad.rules.battle.orders import Action, Command
from akkad.rules.battle.regions import Region, at_distance, beside, holds, region, tiles_of
from akkad.rules.battle.tactics.danger import Danger
from akkad.rules.battle.tactics.prospect import Idea, Prospect
from akkad.rules.battle.tactics.routes import going, nearest, route
from akkad.rules.battle.tactics.strikes import HEX_WORTH, KILL_WORTH, attacks
from akkad.rules.battle.tactics.supplies import WARY_HURT
from akkad.rules.battle.tiles import Tile
from akkad.rules.frozen import replace

LEAPS = frozenset({"Warp", "Rescue", "Blink"})
LEAST_GAIN = 3  # of movement saved, for a leap to be worth a cast
BLINK_COST = 1  # so that an attack that needs no Blink comes first

Bound = Callable[[Prospect], Region]  # where a unit's stance takes it


def _free(turn: Prospect) -> Region:
    return sum(going(turn).values()) & ~sum(turn.battle.held.values()) & ~turn.council.held_by_foes


def _casts(turn: Prospect, spell: str) -> Iterator[tuple[Action, range]]:
    for piece_id, gear in turn.arms.items():
        if gear.original == spell:
            yield Action(Command.ASSIST, piece_id), gear.reach(turn.stats)


def _leap(
    caster: Prospect, posts: Region, distances: range, leaper: Prospect, goals: Region, otherwise: Tile
) -> tuple[Tile, Tile] | None:
    """Where to cast from and where to land, if that is clearly nearer the goals than `otherwise`."""
    way = route(leaper, goals)
    for landing in tiles_of(nearest(way, at_distance(posts, distances) & _free(leaper))):
        left, walked = way.cost(landing) or 0, way.cost(otherwise)
        if walked is None or walked - left >= LEAST_GAIN or left == 0 < walked:
            return caster.best_tile(posts & caster.near(landing, distances)), landing
    return None


def doors(turn: Prospect, goals: Region, walked: Tile) -> Iterator[Idea]:
    """A Dimension Door, in place of a march that would end on `walked`."""
    for cast, distances in _casts(turn, "Dimension Door"):
        if leap := _leap(turn, turn.ends, distances, turn, goals, walked):
            yield Idea(0, leap[0], cast.picking(str(leap[1])))


def leaps(turn: Prospect, bound: Bound) -> Iterator[Idea]:
    if LEAPS.isdisjoint([gear.original for gear in turn.arms.values()]):
        return
    for cast, distances in _casts(turn, "Warp"):
        yield from _warps(turn, cast, distances, bound)
    for cast, distances in _casts(turn, "Rescue"):
        yield from _rescues(turn, cast, distances)
    for cast, distances in _casts(turn, "Blink"):
        yield from _blinks(turn, cast, distances)


def _warps(turn: Prospect, cast: Action, distances: range, bound: Bound) -> Iterator[Idea]:
    """For an ally that is yet to move, and cannot walk to its goal in this turn."""
    for ally in turn.battle.yet_to_act:
        posts = turn.near(ally.tile, range(1, 2))
        if posts and ally.id != turn.unit.id and ally.id not in turn.council.ordered:
            theirs = turn.of(ally)
            goals = bound(theirs)
            if not goals or goals & theirs.ends:
                continue
            if leap := _leap(turn, posts, distances, theirs, goals, ally.tile):
                yield Idea(HEX_WORTH, leap[0], cast.picking(ally.id).picking(str(leap[1])))


def _rescues(turn: Prospect, cast: Action, distances: range) -> Iterator[Idea]:
    """For a wounded ally that cannot expect to live where it stands, and will not move again."""
    for ally in turn.battle.allies(turn.unit):
        posts = turn.near(ally.tile, distances)
        settled = ally.done or ally.id in turn.council.ordered or ally.side != turn.unit.side
        if not (posts and settled) or (theirs := turn.of(ally)).health > WARY_HURT:
            continue
        landings = beside(posts) & _free(theirs)
        danger = Danger(turn.battle, turn.book, ally, turn.council, landings | theirs.here)
        if landings and danger.is_deadly(ally.tile):
            landing = min(tiles_of(landings), key=danger.at)
            if not danger.is_deadly(landing):
                post = turn.best_tile(posts & beside(region([landing])))
                yield Idea(KILL_WORTH, post, cast.picking(ally.id).picking(str(landing)))


def _blinks(turn: Prospect, cast: Action, distances: range) -> Iterator[Idea]:
    landings = at_distance(turn.ends, distances) & _free(turn) & ~turn.ends
    afar = Prospect(turn.battle, turn.book, turn.unit, turn.council).within(landings)
    for piece_id, gear in turn.arms.items():
        if piece_id and gear.use == "attack" and not gear.as_melee:
            for idea in attacks(afar, piece_id, gear):
                posts = turn.near(idea.tile, distances)
                post = turn.unit.tile if holds(posts, turn.unit.tile) else turn.best_tile(posts)
                action = replace(cast, picks=(piece_id, str(idea.tile), *idea.action.picks))
                yield replace(idea, worth=idea.worth - BLINK_COST, tile=post, action=action)
