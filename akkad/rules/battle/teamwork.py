"""How a side's orders bear on each other before they are resolved."""

from collections.abc import Sequence
from dataclasses import dataclass

from akkad.rules.battle.acting import rehearse, why_cannot_act, with_command
from akkad.rules.battle.orders import ATTACKS, Command, Order
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.sight import as_seen_by
from akkad.rules.battle.state import Battle
from akkad.rules.equipment import carried
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook


@dataclass(frozen=True)
class Outlook:
    battle: Battle  # as the side sees it, once all that needs no dice is done; plan the next order on it
    clashes: dict[str, list[str]]  # by unit id


def in_resolving_order(battle: Battle, orders: Sequence[Order]) -> list[Order]:
    """As posted, but an Inspirational Wait comes first, so that the others gain by it."""

    def inspires(order: Order) -> bool:
        waits = any(action.command is Command.WAIT for action in with_command(order.actions))
        return waits and order.unit in battle.by_id and battle.unit(order.unit).has("Inspirational")

    return sorted(orders, key=lambda order: not inspires(order))


def outlook(battle: Battle, book: Rulebook, orders: Sequence[Order]) -> Outlook:
    """`orders` are those of the side whose phase it is, in the order of posting."""
    scene = Scene(as_seen_by(battle, battle.phase), book)
    clashes: dict[str, list[str]] = {}
    first_to_attack: dict[str, str] = {}
    for order in in_resolving_order(battle, orders):
        before = scene.battle
        if why_cannot_act(before, order.unit) and not why_cannot_act(battle, order.unit):
            clashes[order.unit] = [f"An earlier order takes {scene[order.unit].name} along first."]
            continue
        try:
            rehearse(scene, order.unit, with_command(order.actions))
        except Refusal as refusal:
            scene.battle = before
            outcome = (
                "The fallback will be tried." if order.fallback else "Change the order, or add a fallback."
            )
            clashes[order.unit] = [f"{refusal} {outcome}"]
            continue
        for action in order.actions:
            target = (
                scene.battle.by_id.get(action.picks[0])
                if action.command in ATTACKS and action.picks
                else None
            )
            if (
                target
                and first_to_attack.setdefault(target.id, order.unit) != order.unit
                and not order.fallback
            ):
                rival = scene[first_to_attack[target.id]].name
                clashes[order.unit] = [
                    f"{rival} attacks {target.name} first, and may fell it. Add a fallback."
                ]
    return Outlook(scene.battle, clashes)


def resolves_on_posting(battle: Battle, book: Rulebook, order: Order) -> bool:
    """An Oracle always does, since the others may change their orders by what it shows."""
    pieces = carried(battle.unit(order.unit).fighter.character, book)
    oracles = {piece.id for piece, gear in pieces if gear.original == "Oracle"}
    casts = any(action.command is Command.ASSIST and action.piece in oracles for action in order.actions)
    return casts or book.house.resolve_on_posting
