"""What a draft is planned on: the orders around it, and the board with and without the falls it assumes."""

from dataclasses import dataclass, replace

from django.utils.functional import cached_property

from akkad.rules.battle.orders import ATTACKS, MOST_ASSUMED, Order
from akkad.rules.battle.peril import Felling, felling
from akkad.rules.battle.state import Battle as State
from akkad.rules.battle.state import Unit
from akkad.rules.battle.supposing import circle, still_standing
from campaigns.battles.models import PostedOrder
from campaigns.battles.play.vantage import Vantage, around, as_it_will_stand, hoped_ground, planning_ground


@dataclass(frozen=True)
class Footing:
    vantage: Vantage
    order: Order  # only its unit and its terms count
    earlier: list[PostedOrder]
    later: list[PostedOrder]

    @cached_property
    def now(self) -> State:
        """As the readers of its side's orders know it."""
        return as_it_will_stand(self.vantage.head, self.vantage.book, ())

    @cached_property
    def plain(self) -> State:
        return planning_ground(self.vantage.head, self.vantage.book, self.earlier, self.order.unit)

    @cached_property
    def hoped(self) -> State:
        if not self.order.assumes:
            return self.plain
        return hoped_ground(self.vantage.head, self.vantage.book, self.earlier, self.order)

    def ground(self, on_fallback: bool) -> State:
        return self.plain if on_fallback else self.hoped

    @cached_property
    def assumed(self) -> list[Unit]:
        return still_standing(self.plain, self.order)

    @property
    def first(self) -> Unit | None:
        """The one whom it comes after."""
        return self.plain.by_id.get(self.order.after)

    @property
    def is_first_awaited(self) -> bool:
        first = self.now.by_id.get(self.order.after)
        return first in self.now.yet_to_act and all(each.unit != self.order.after for each in self.earlier)

    @cached_property
    def teammates(self) -> list[Unit]:
        """Those whom it could come after: none that waits for it."""
        waiting = [each.order for each in self.later if each.order.after]
        others = (unit for unit in self.now.yet_to_act if unit.id != self.order.unit)
        return [
            unit for unit in others if not (waiting and circle(waiting, replace(self.order, after=unit.id)))
        ]

    @cached_property
    def assumable(self) -> list[Unit]:
        """The nearest first."""
        if len(self.assumed) >= MOST_ASSUMED:
            return []
        unit = self.hoped.unit(self.order.unit)
        return sorted(self.hoped.foes(unit.side), key=lambda foe: foe.tile.distance(unit.tile))

    @cached_property
    def attacked(self) -> set[str]:
        """What the earlier orders name as their targets."""
        actions = (action for each in self.earlier for action in each.order.actions)
        return {action.picks[0] for action in actions if action.command in ATTACKS and action.picks}

    def fellings(self) -> list[Felling]:
        orders = [each.order for each in self.earlier]
        foes = (foe for foe in self.assumed if foe.id in self.now.by_id)
        return [felling(self.now, self.vantage.book, orders, foe.id) for foe in foes]


def footing_of(vantage: Vantage, order: Order) -> Footing:
    """Terms that name nobody on the map any more are left out of its `order`."""
    if order.assumes or order.after:
        now = as_it_will_stand(vantage.head, vantage.book, ())
        standing, first = {foe.id for foe in still_standing(now, order)}, now.by_id.get(order.after)
        assumes = tuple(foe for foe in dict.fromkeys(order.assumes) if foe in standing)[:MOST_ASSUMED]
        is_teammate = first and first.side == now.phase and first.id != order.unit
        order = replace(order, assumes=assumes, after=order.after if is_teammate else "")
    return Footing(vantage, order, *around(vantage.state, vantage.orders, order))
