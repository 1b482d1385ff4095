"""An order being written. It lives in the page's address, so a tap is a plain request and saves nothing."""

from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import quote_plus

from akkad.rules.battle.orders import MOST_ACTIONS, Action, Command, Order
from akkad.rules.frozen import kept_while, replace
from akkad.rules.refusal import Refusal
from akkad.stored import ORDER


def read_order(text: str, unit_id: str) -> Order:
    try:
        order = ORDER.loads(text)
    except ValueError:
        raise Refusal("That order cannot be read. Open the unit again, and write it afresh.") from None
    if max(len(order.actions), len(order.fallback)) > MOST_ACTIONS:
        raise Refusal(f"An order holds at most {MOST_ACTIONS} actions.")
    return replace(order, unit=unit_id)


@dataclass(frozen=True)
class Draft:
    order: Order
    on_fallback: bool = False

    @kept_while("order", "on_fallback")
    def turn(self) -> Order:
        """The half that is being written, as an order of its own."""
        return Order(self.order.unit, self.order.fallback if self.on_fallback else self.order.actions)

    def with_turn(self, turn: Order) -> "Draft":
        order = self.order
        changed = (
            replace(order, fallback=turn.actions)
            if self.on_fallback
            else replace(order, actions=turn.actions)
        )
        return replace(self, order=changed)

    def then(self, action: Action) -> "Draft":
        return self.with_turn(self.turn.then(action))

    def with_terms(self, assumes: Iterable[str], after: str) -> "Draft":
        return replace(self, order=replace(self.order, assumes=tuple(assumes), after=after))

    def picking(self, value: str) -> "Draft":
        return self.with_turn(self.turn.picking(value))

    def without_last(self) -> "Draft":
        return self.with_turn(Order(self.order.unit, self.turn.actions[:-1]))

    def back(self) -> "Draft":
        """Without the last answer or, if that was the only one, without the last action."""
        last = self.turn.actions[-1]
        earlier = self.without_last()
        return earlier.then(replace(last, picks=last.picks[:-1])) if len(last.picks) > 1 else earlier

    @property
    def stem(self) -> "Draft":
        """Without the moves and the command at its end, which are what taps on the map change."""
        draft = self
        while (last := draft.turn.actions[-1:]) and (
            last[0].command is Command.MOVE or not last[0].command.is_free
        ):
            draft = draft.without_last()
        return draft

    @kept_while("order")
    def text(self) -> str:
        return ORDER.dumps(self.order).decode()

    @kept_while("order", "on_fallback")
    def query(self) -> str:
        return f"order={quote_plus(self.text)}{'&fallback=on' * self.on_fallback}"
