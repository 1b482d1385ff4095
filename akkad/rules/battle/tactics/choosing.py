"""Making orders of ideas."""

from collections.abc import Iterable

from akkad.rules.battle.acting import rehearse
from akkad.rules.battle.orders import Command, Order
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.sight import as_seen_by
from akkad.rules.battle.stances import Stance
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.tactics.conduct import ranked
from akkad.rules.battle.tactics.prospect import WAIT, Council, Idea, Prospect
from akkad.rules.battle.tactics.purpose import purpose_of
from akkad.rules.equipment import carried
from akkad.rules.frozen import replace
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook

# When in the phase a spell does most good: before the others move or, like following, after.
TIMING = {"Warp": -1, "Battle Cant": -1, "Rescue": 1}


def council_of(seen: Battle) -> Council:
    return Council([foe.tile for foe in seen.foes(seen.phase)], purpose_of(seen, seen.phase))


def suggest(battle: Battle, book: Rulebook) -> list[Order]:
    """For each unit with a stance that is yet to act, in the order in which to resolve them."""
    seen = as_seen_by(battle, battle.phase)
    scene, council, orders = Scene(seen, book), council_of(seen), []

    def place(unit: Unit) -> tuple[bool, int, int]:
        timing = sum(TIMING.get(gear.original, 0) for _, gear in carried(unit.fighter.character, book))
        timing += unit.stance is Stance.FOLLOW
        # An Inspirational Wait resolves first wherever it is listed.
        return not unit.has("Inspirational"), timing, min(map(unit.tile.distance, council.foes), default=0)

    for unit in sorted((unit for unit in seen.yet_to_act if unit.stance), key=place):
        turn = Prospect(scene.seen_by(unit.side), book, scene[unit.id], council)
        orders.append(chosen(scene, turn, () if unit.fighter.under("sleep") else ranked(turn)))
    return orders


def chosen(scene: Scene, turn: Prospect, lists: Iterable[list[Idea]]) -> Order:
    """The scene is left with the unit where it will stand, so that the next does not plan for that tile."""
    unit, before = turn.unit, scene.battle
    turn.council.ordered.add(unit.id)
    for idea, ideas in ((each, listed) for listed in lists for each in listed):
        actions = idea.actions(unit.tile)
        try:
            rehearse(scene, unit.id, actions)
        except Refusal:
            scene.battle = before
            continue
        if idea.action.command is Command.WAIT:
            return Order(unit.id, actions)
        if idea.dealt:
            turn.council.wounds[idea.action.picks[-1]] += round(idea.dealt)
        others = (other for other in ideas if other.action.picks != idea.action.picks)
        second = next((other for other in others if other.tile == idea.tile), replace(idea, action=WAIT))
        return Order(unit.id, actions, second.actions(unit.tile))
    return Order(unit.id)
