"""The chance that a side's orders bring one foe down."""

from collections.abc import Sequence
from typing import NamedTuple

from akkad.rules.battle.acting import why_cannot_act
from akkad.rules.battle.orders import Order
from akkad.rules.battle.peril.doubts import splashes
from akkad.rules.battle.peril.duel import Duel, Effort, Kit, Spread, mass
from akkad.rules.battle.peril.knowledge import as_known
from akkad.rules.battle.peril.own_turn import OwnTurn, own_turn
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.supposing import supposing
from akkad.rules.combat.engagement import ATTACKER, DEFENDER, MOST_STRIKES
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook


class Felling(NamedTuple):
    foe: Unit
    chance: float | None  # None if its stats are hidden
    attackers: tuple[str, ...]  # their names
    is_exact: bool


def felling(battle: Battle, book: Rulebook, orders: Sequence[Order], foe_id: str) -> Felling:
    """`orders` are in the order of resolving. One that counts on another foe's fall is taken at its word."""
    board = as_known(battle, book, battle.phase)
    foe, effort, is_exact, attackers = board.unit(foe_id), Effort(), True, list[str]()
    spread: Spread = {(Kit.of(foe.fighter), ()): {foe.fighter.vit: 1.0}}
    for place, order in enumerate(orders):
        if (turn := _taken(board, book, order, foe_id)) is None:
            continue
        board = turn.battle
        is_exact &= not (turn.unrolled or any(splashes(each, ATTACKER) for each in turn.fights))
        for engagement in turn.fights:
            if engagement.fighters[DEFENDER].id == foe_id:
                attackers.append(engagement.fighters[ATTACKER].name)
                is_exact &= foe_id in order.assumes or not order.assumes
                to_come = MOST_STRIKES * (len(orders) - place - 1)
                spread = Duel(engagement, DEFENDER, effort).fought(spread, to_come)
    chance = None if foe.masked and attackers else max(0.0, 1 - mass(spread))
    return Felling(foe, chance, tuple(attackers), is_exact and not effort.is_sampled)


def _taken(battle: Battle, book: Rulebook, order: Order, foe_id: str) -> OwnTurn | None:
    """As it would go while that foe stands."""
    if order.unit not in battle.by_id or why_cannot_act(battle, order.unit):
        return None
    ways = [] if foe_id in order.assumes else [(supposing(battle, order.assumes), order.actions)]
    for board, actions in (*ways, (battle, order.fallback)):
        try:
            return own_turn(board, book, order.unit, actions)
        except Refusal:
            continue
    return None
