"""Healing, cures and blessings. A blessing is worth casting only on those whom a foe can reach."""

from collections.abc import Callable, Iterator
from functools import partial

from akkad.rules.battle.orders import Action, Command
from akkad.rules.battle.regions import at_distance, region, tiles_of
from akkad.rules.battle.state import Unit
from akkad.rules.battle.tactics.blows import Blow
from akkad.rules.battle.tactics.danger import Danger
from akkad.rules.battle.tactics.prospect import Idea, Prospect
from akkad.rules.catalogue import Gear
from akkad.rules.combat.fighter import max_vit
from akkad.rules.combat.support import ON_EVERY_ALLY, SHIELDS, ailments
from akkad.rules.terms import Stat

CURE_WORTH = 7
BLESSING_WORTH = 2
FARTHEST_THREAT = 12  # a quick bound on a move and a strike, before the foes' walks are worked out


def bears(unit: Unit, status: str) -> bool:
    return any(each.name.startswith(status) for each in unit.fighter.statuses)


def blows_facing(turn: Prospect, unit: Unit) -> list[Blow]:
    """Where it stands."""
    if not any(unit.tile.distance(tile) <= FARTHEST_THREAT for tile in turn.council.foes):
        return []
    return Danger(turn.battle, turn.book, unit, turn.council, region([unit.tile])).blows(unit.tile)


def support(turn: Prospect) -> Iterator[Idea]:
    for piece_id, gear in turn.arms.items():
        cast = Action(Command.ASSIST, piece_id)
        if need := _need_for(turn, gear):
            yield from _for_allies(turn, cast, gear.reach(turn.stats), need, gear.original in ON_EVERY_ALLY)
        elif (
            gear.original == "Phase"
            and not turn.unit.fighter.under("phased")
            and turn.battle.allies(turn.unit)
        ):
            tile = turn.best_tile(turn.ends)
            if turn.danger.is_deadly(tile):
                yield Idea(CURE_WORTH, tile, cast)
    if turn.unit.has("Rally"):
        yield from _for_allies(
            turn, Action(Command.RALLY), range(1, 2), partial(_heartened, turn, "Rally of")
        )


def _need_for(turn: Prospect, spell: Gear) -> Callable[[Unit], float] | None:
    """What the spell is worth to one ally."""
    if spell.use == "heal":
        return partial(_healed, turn, spell)
    if spell.original == "Restore":
        return lambda ally: CURE_WORTH * len(ailments(ally.fighter))
    if spell.original in SHIELDS:
        return partial(_shielded, turn, spell.original)
    return partial(_heartened, turn, spell.original) if spell.original == "Battle Cant" else None


def _healed(turn: Prospect, spell: Gear, ally: Unit) -> float:
    return 0 if bears(ally, spell.original) else max_vit(ally.fighter, turn.book) - ally.fighter.vit


def _shielded(turn: Prospect, spell: str, ally: Unit) -> float:
    number, over = SHIELDS[spell]
    blows = [] if bears(ally, spell) else blows_facing(turn, ally)
    stopped = (
        min(blow.damage, turn.stats[Stat.SRT] // over) for blow in blows if blow.physical == (number == "DEF")
    )
    return max(stopped, default=0)


def _heartened(turn: Prospect, status: str, ally: Unit) -> float:
    return BLESSING_WORTH if not bears(ally, status) and blows_facing(turn, ally) else 0


def _for_allies(
    turn: Prospect, action: Action, distances: range, need: Callable[[Unit], float], everyone: bool = False
) -> Iterator[Idea]:
    battle = turn.battle
    allies = sum(battle.held.values()) & ~battle.held_against(turn.unit.side) & ~turn.here
    near = at_distance(turn.ends, distances) & allies
    needs = {tile: worth for tile in tiles_of(near) if (worth := need(battle.standing[tile])) > 0}
    if not everyone:
        for tile, worth in needs.items():
            yield Idea(
                worth, turn.best_tile(turn.near(tile, distances)), action.picking(battle.standing[tile].id)
            )
    elif needs:
        worths = {
            post: sum(worth for tile, worth in needs.items() if post.distance(tile) in distances)
            for post in tiles_of(turn.ends)
        }
        most = max(worths.values())
        yield Idea(most, turn.best_tile(region(post for post in worths if worths[post] == most)), action)
