"""The attacks that a unit could make: all sketched, and the most promising worked out in full."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from akkad.rules.battle.orders import Action, Command
from akkad.rules.battle.regions import around
from akkad.rules.battle.state import Unit
from akkad.rules.battle.surroundings import engage
from akkad.rules.battle.tactics.blows import NO_BLOW, Blow, blow_in, sketch
from akkad.rules.battle.tactics.prospect import Idea, Prospect
from akkad.rules.battle.targeting import wielding
from akkad.rules.battle.tiles import Tile
from akkad.rules.combat.engagement import ATTACKER, DEFENDER, reach_of
from akkad.rules.combat.fighter import current
from akkad.rules.combat.stance import MOMENTARY_TRAITS
from akkad.rules.frozen import replace

MOST_WORKED_OUT = 4
# What a sketch leaves out, of an attacker and of a defender.
UNSKETCHED = MOMENTARY_TRAITS | {"Slayer", "Pairity"}
UNSKETCHED_IN_DEFENCE = UNSKETCHED - {"Momentum", "Hastened Spell", "Hunter's Upbringing"} | {
    "Close Encounter"
}


class Sally(NamedTuple):
    armed: Unit
    piece: str
    foe: Unit
    tile: Tile
    blow: Blow
    counter: Blow


Weigh = Callable[[Sally], tuple[float, float]]  # its worth, and the VIT that it can be expected to take


def _in_cover(turn: Prospect, blow: Blow, target: Unit, tile: Tile) -> Blow:
    return blow.under(None if target.fighter.flags.flier else turn.battle.ground.at(tile))


def sketched(turn: Prospect, piece: str, foes: list[Unit]) -> Iterator[Sally]:
    """On each foe, from the best tile that draws no counter and from the best that does."""
    if not foes:
        return
    book, gear, armed = turn.book, turn.arms[piece], wielding(turn.unit, turn.book, piece)
    distances = gear.reach(turn.stats)
    for foe in foes:
        blow = _in_cover(turn, sketch(armed.fighter, gear, foe.fighter, book), foe, foe.tile)
        numbers, claws = current(foe.fighter, book), foe.fighter.flags.natural_weapon
        weapon, area = numbers.loadout.weapon or (claws and claws.gear), turn.near(foe.tile, distances)
        countered = 0
        if weapon and not (gear.never_countered or foe.fighter.under("sleep")):
            countered = area & around(foe.tile, reach_of(weapon, numbers.stats))
        if area != countered:
            yield Sally(armed, piece, foe, turn.best_tile(area ^ countered), blow, NO_BLOW)
        if weapon and countered:
            tile, counter = (
                turn.best_tile(countered),
                sketch(foe.fighter, weapon, armed.fighter, book, foe.masked),
            )
            yield Sally(armed, piece, foe, tile, blow, _in_cover(turn, counter, armed, tile))


def _is_whole(turn: Prospect, sally: Sally) -> bool:
    """Whether the sketch leaves nothing out."""
    me, foe, battle = sally.armed.fighter, sally.foe.fighter, turn.battle
    if me.statuses or foe.statuses or sally.armed.passenger or sally.foe.passenger:
        return False
    if not UNSKETCHED.isdisjoint(me.character.trait_names):
        return False
    if not UNSKETCHED_IN_DEFENCE.isdisjoint(foe.character.trait_names):
        return False
    if battle.bearers("Daunt") or battle.bearers("Inspirational"):
        return False
    for gear in current(me, turn.book).loadout.equipped + current(foe, turn.book).loadout.equipped:
        if gear.accuracy_adjacent or gear.avoidance_against_ranged or gear.life_cost or gear.use != "attack":
            return False
    return True


def _worked_out(turn: Prospect, sally: Sally) -> Sally:
    """By the real numbers of the fight, unless the foe's are hidden."""
    armed, piece, foe, tile, _, _ = sally
    if foe.masked or _is_whole(turn, sally):
        return sally
    closed = max(0, armed.tile.distance(foe.tile) - tile.distance(foe.tile))
    fight = engage(turn.battle, turn.book, replace(armed, tile=tile), foe, tiles_closed=closed)
    return Sally(armed, piece, foe, tile, blow_in(fight, ATTACKER), blow_in(fight, DEFENDER))


def weighed(
    turn: Prospect, sallies: Iterable[Sally], weigh: Weigh, to_beat: float = float("-inf")
) -> list[Idea]:
    """A sketch is worked out only while it promises more than the best so far, and never outranks that."""
    ideas, best = [], to_beat
    rough = sorted([(weigh(sally), sally) for sally in sallies], key=lambda each: -each[0][0])
    # A suggestion for one unit should not miss the kill that its own trait gives it.
    may_surprise = not (turn.wary or UNSKETCHED.isdisjoint(turn.unit.fighter.character.trait_names))
    for count, (scales, outline) in enumerate(rough):
        sally, (worth, dealt) = outline, scales
        if (worth > best or may_surprise) and count < MOST_WORKED_OUT:
            if (sally := _worked_out(turn, outline))[4:] != outline[4:]:
                worth, dealt = weigh(sally)
            best = max(best, worth)
        elif best == to_beat:
            break
        attack = Action(Command.ATTACK, sally.piece, (sally.foe.id,))
        ideas.append(Idea(min(worth, best), sally.tile, attack, (), dealt, sally.counter.mean, sally.blow))
    return ideas
