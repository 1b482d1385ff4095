"""Making orders of ideas."""

from collections.abc import Iterable

from akkad.rules.battle.acting import rehearse
from akkad.rules.battle.orders import Action, Command, Order
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.sight import as_seen_by
from akkad.rules.battle.stances import Stance
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.tactics.conduct import ranked
from akkad.rules.battle.tactics.council import Almanac, Council
from akkad.rules.battle.tactics.prospect import WAIT, Idea, Prospect
from akkad.rules.battle.threat import usable_arms
from akkad.rules.combat.status import earned_statuses
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook

# When in the phase a spell does most good: before the others move or, like following, after.
TIMING = {"Warp": -1, "Battle Cant": -1, "Rescue": 1}


def suggest(battle: Battle, book: Rulebook, almanac: Almanac | None = None) -> list[Order]:
    """For each unit with a stance that is yet to act, in the order in which to resolve them."""
    seen = as_seen_by(battle, battle.phase)
    scene, council, orders = Scene(seen, book), Council(seen, almanac), []

    def place(unit: Unit) -> tuple[bool, int, int]:
        timing = sum([TIMING.get(gear.original, 0) for gear in usable_arms(unit, book).values()])
        timing += unit.stance is Stance.FOLLOW
        # An Inspirational Wait resolves first wherever it is listed.
        return not unit.has("Inspirational"), timing, min(map(unit.tile.distance, council.foes), default=0)

    for unit in sorted((unit for unit in seen.yet_to_act if unit.stance), key=place):
        turn = Prospect(scene.seen_by(unit.side), book, scene[unit.id], council)
        orders.append(chosen(scene, turn, () if unit.fighter.under("sleep") else ranked(turn)))
    return orders


def _try_out(scene: Scene, turn: Prospect, idea: Idea, actions: tuple[Action, ...]) -> None:
    """A move to one of its `ends` is known to be possible, and so is a plain attack or Wait from there."""
    unit, command = turn.unit, idea.action.command
    target = scene.battle.by_id.get(idea.action.picks[-1]) if idea.action.picks else None
    if idea.first or turn.battle is not scene.battle or (target and target.fighter.under("phased")):
        rehearse(scene, unit.id, actions)
        return
    if idea.tile != unit.tile:
        scene.put(unit.id, idea.tile, stirred=True)
    is_idle = command is Command.WAIT and not earned_statuses(unit.fighter.character, waited=True)
    if not (is_idle or (command is Command.ATTACK and idea.dealt)):
        rehearse(scene, unit.id, actions[-1:])


def chosen(scene: Scene, turn: Prospect, lists: Iterable[list[Idea]]) -> Order:
    """The scene is left with the unit where it will stand, so that the next does not plan for that tile."""
    unit, before = turn.unit, scene.battle
    turn.council.ordered.add(unit.id)
    for idea, ideas in ((each, listed) for listed in lists for each in listed):
        actions = idea.actions(unit.tile)
        try:
            _try_out(scene, turn, idea, actions)
        except Refusal:
            scene.battle = before
            continue
        if idea.action.command is Command.WAIT:
            return Order(unit.id, actions)
        if idea.dealt:
            turn.council.count_on(before.unit(idea.action.picks[-1]), idea.blow, idea.dealt)
        others = (other for other in ideas if other.action.picks != idea.action.picks)
        second = next((other for other in others if other.tile == idea.tile), None)
        return Order(unit.id, actions, second.actions(unit.tile) if second else (*actions[:-1], WAIT))
    return Order(unit.id)
