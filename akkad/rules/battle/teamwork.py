"""How a side's orders bear on each other before they are resolved."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from akkad.rules.battle.acting import rehearse, up_to_command, why_cannot_act, with_command
from akkad.rules.battle.orders import ATTACKS, Command, Order
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.sight import as_seen_by
from akkad.rules.battle.state import Battle
from akkad.rules.battle.supposing import in_sequence, still_standing, supposing
from akkad.rules.battle.tiles import Tile, read_tile
from akkad.rules.battle.turn import Turn
from akkad.rules.equipment import carried
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.wording import listed


class Course(NamedTuple):
    """How an order's first choice runs on the map."""

    path: tuple[Tile, ...]  # from where the unit stands
    step: int  # of the path, at which the command is given
    command: Command
    aims: tuple[Tile, ...]


@dataclass(frozen=True)
class Outlook:
    battle: Battle  # as the side sees it, once all that needs no dice is done; plan the next order on it
    clashes: dict[str, list[str]]  # by unit id
    courses: dict[str, Course] = field(default_factory=dict)  # likewise, of those that are possible


def in_resolving_order(battle: Battle, orders: Sequence[Order]) -> list[Order]:
    """As posted, but an Inspirational Wait comes first, so that the others gain by it.

    One that is to come after another unit's does, whatever else.
    """

    def inspires(order: Order) -> bool:
        is_able = order.unit in battle.by_id and battle.unit(order.unit).has("Inspirational")
        return is_able and any(action.command is Command.WAIT for action in with_command(order.actions))

    posted = sorted(orders, key=lambda order: not inspires(order))
    if not any(order.after for order in orders):
        return posted
    return in_sequence(posted, lambda order: order, {unit.id for unit in battle.yet_to_act})


def outlook(battle: Battle, book: Rulebook, orders: Sequence[Order], fallen: Collection[str] = ()) -> Outlook:
    """`orders` are those of the side whose phase it is, in the order of posting.

    One that assumes a fall takes its fallback, unless all that it assumes are among the `fallen`.
    """
    found = _foreseen(battle, book, orders, fallen)
    assumed = {foe for order in orders for foe in order.assumes}
    foes = [foe for foe in found.battle.foes(battle.phase) if foe.id in assumed] if assumed else []
    if foes and not fallen:
        hoped = _foreseen(battle, book, orders, assumed).clashes
        case = f"If {listed(foe.name for foe in foes)} {'fall' if foes[1:] else 'falls'}"
        for order in orders:
            if order.unit in hoped and (order.assumes or not order.fallback):
                found.clashes.setdefault(order.unit, [f"{case}: {hoped[order.unit][0]}"])
    return found


def _foreseen(battle: Battle, book: Rulebook, orders: Sequence[Order], fallen: Collection[str]) -> Outlook:
    scene = Scene(as_seen_by(battle, battle.phase), book)
    clashes: dict[str, list[str]] = {}
    courses: dict[str, Course] = {}
    first_to_attack: dict[str, str] = {}
    is_any_area_struck = False
    for order in in_resolving_order(battle, orders):
        if why_cannot_act(scene.battle, order.unit) and not why_cannot_act(battle, order.unit):
            clashes[order.unit] = [f"An earlier order takes {scene[order.unit].name} along first."]
            continue
        standing = still_standing(scene.battle, order)
        spared = [foe.name for foe in standing if foe.id not in first_to_attack and not is_any_area_struck]
        falls_back = bool(spared) or any(foe.id not in fallen for foe in standing)
        if standing and not falls_back:
            scene.battle = supposing(scene.battle, order.assumes)
        before, actions = scene.battle, order.fallback if falls_back else order.actions
        if falls_back:
            with suppress(Refusal):
                hoping = Scene(supposing(before, order.assumes), book)
                courses[order.unit] = _course(
                    rehearse(hoping, order.unit, with_command(order.actions)), order
                )
        try:
            turn = rehearse(scene, order.unit, with_command(actions))
        except Refusal as refusal:
            scene.battle = before
            clashes[order.unit] = [_impossible(order, refusal, falls_back)]
            continue
        if not falls_back:
            courses[order.unit] = _course(turn, order)
        if spared:
            clashes[order.unit] = [
                f"No earlier order attacks {listed(spared, 'or')}, so the fallback is taken."
            ]
        for action in actions:
            if action.command not in ATTACKS:
                continue
            target = scene.battle.by_id.get(action.picks[0]) if action.picks else None
            is_any_area_struck |= target is None
            is_second = target and first_to_attack.setdefault(target.id, order.unit) != order.unit
            if target and is_second and not order.fallback:
                rival = scene[first_to_attack[target.id]].name
                clashes[order.unit] = [
                    f"{rival} attacks {target.name} first, and may fell it. Add a fallback."
                ]
    return Outlook(scene.battle, clashes, courses)


def _course(turn: Turn, order: Order) -> Course:
    action = up_to_command(order.actions)[-1]
    aims = tuple(_places(turn.opening, action.picks)) if action.picks else ()
    return Course(tuple(turn.trail), turn.commanded_at, action.command, aims)


def _places(battle: Battle, picks: Sequence[str]) -> Iterator[Tile]:
    """An answer may name a unit, a tile, or something with no place."""
    for pick in picks:
        if unit := battle.by_id.get(pick):
            yield unit.tile
        else:
            with suppress(Refusal):
                if str(tile := read_tile(pick)) == pick:
                    yield tile


def _impossible(order: Order, refusal: Refusal, is_fallback: bool) -> str:
    if is_fallback:
        return f"The fallback is not possible. {refusal}"
    outcome = "The fallback will be tried." if order.fallback else "Change the order, or add a fallback."
    return f"{refusal} {outcome}"


def resolves_on_posting(battle: Battle, book: Rulebook, order: Order) -> bool:
    """An Oracle always does, since the others may change their orders by what it shows.

    One that is to come after another unit's waits until that unit has acted.
    """
    if order.after and any(unit.id == order.after for unit in battle.yet_to_act):
        return False
    pieces = carried(battle.unit(order.unit).fighter.character, book)
    oracles = {piece.id for piece, gear in pieces if gear.original == "Oracle"}
    casts = any(action.command is Command.ASSIST and action.piece in oracles for action in order.actions)
    return casts or book.house.resolve_on_posting
