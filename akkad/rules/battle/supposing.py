"""Orders that lean on each other: one that assumes a foe's fall, and one that comes after a teammate's."""

from collections.abc import Callable, Collection, Container, Sequence
from dataclasses import replace
from typing import TypeVar

from akkad.rules.battle.orders import MOST_ASSUMED, Order
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.refusal import Refusal
from akkad.rules.wording import listed

Item = TypeVar("Item")


def still_standing(battle: Battle, order: Order) -> list[Unit]:
    """Of the foes that the order assumes to fall."""
    return [foe for foe in battle.foes(battle.phase) if foe.id in order.assumes] if order.assumes else []


def supposing(battle: Battle, fallen: Collection[str]) -> Battle:
    """With those of them who are foes of the side whose phase it is struck down. For planning only."""
    for foe in battle.foes(battle.phase) if fallen else ():
        if foe.id in fallen:
            battle = battle.with_unit(replace(foe, presence="fallen", fighter=replace(foe.fighter, vit=0)))
    return battle


def in_sequence(items: Sequence[Item], order_of: Callable[[Item], Order], idle: Container[str]) -> list[Item]:
    """As given, but each straight after the order that it waits for, if that comes later.

    `idle` are the units that have yet to act. Waiting for one that has no order is to go last. Orders that
    wait for each other, as a rewind may leave them, go last as they were given.
    """
    placed: list[Item] = []
    gone, held = set[str](), list[tuple[Order, Item]]()

    def place(order: Order, item: Item) -> None:
        stack = [(order, item)]  # calling itself would make a cycle, which holds all the items
        while stack:
            order, item = stack.pop()
            placed.append(item)
            gone.add(order.unit)
            if held:
                stack += [each for each in reversed(held) if each[0].after == order.unit]
                held[:] = [each for each in held if each[0].after != order.unit]

    for item in items:
        order = order_of(item)
        if order.after in idle and order.after not in gone:
            held.append((order, item))
        else:
            place(order, item)
    while held:
        waiting = {order.unit for order, _ in held}
        held.remove(first := next((each for each in held if each[0].after not in waiting), held[0]))
        place(*first)
    return placed


def circle(orders: Sequence[Order], order: Order) -> list[str]:
    """The others through whom the order would wait for itself."""
    awaited = {each.unit: each.after for each in orders}
    chain, unit = list[str](), order.after
    while unit and unit != order.unit and unit not in chain:
        chain.append(unit)
        unit = awaited.get(unit, "")
    return chain if unit == order.unit else []


def check_terms(battle: Battle, others: Sequence[Order], order: Order) -> None:
    """For an order about to be posted, on the battle as its readers know it."""
    unit = battle.unit(order.unit)
    if len(order.assumes) > MOST_ASSUMED:
        raise Refusal(f"An order can assume the fall of at most {MOST_ASSUMED} foes.")
    standing = still_standing(battle, order)
    if len(standing) != len(order.assumes):
        raise Refusal("The order assumes the fall of a foe that has fallen already, or is out of sight.")
    if standing and not order.fallback:
        names = listed((foe.name for foe in standing), "or")
        raise Refusal(f"Add a fallback, to say what {unit.name} does if {names} stands. Wait will do.")
    if not order.after:
        return
    first = battle.by_id.get(order.after)
    if first is None or first.side != unit.side or first.id == unit.id:
        raise Refusal("An order can come only after that of another unit of its side.")
    if chain := circle(others, order):
        through = f", by way of {listed(battle.unit(each).name for each in chain[1:])}" if chain[1:] else ""
        raise Refusal(f"{first.name} already waits for {unit.name}{through}. One of them must go first.")


def terms(battle: Battle, order: Order) -> str:
    """What opens the order's sentence: "After Mira, if Bandit A falls, "."""
    first = battle.by_id.get(order.after)
    foes = [battle.by_id[foe].name for foe in order.assumes if foe in battle.by_id]
    clauses = [f"after {first.name}, "] if first else []
    clauses += [f"if {listed(foes)} {'fall' if foes[1:] else 'falls'}, "] if foes else []
    opening = "".join(clauses)
    return opening[:1].upper() + opening[1:]
