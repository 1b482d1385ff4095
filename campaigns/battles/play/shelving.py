"""Orders across rewinds. One that is replaced is shelved, so that an older step can have its own again."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from django.db.models import QuerySet

from campaigns.battles.models import Battle, PostedOrder, ShelvedOrder
from campaigns.battles.models.order import OrderRow
from campaigns.battles.play.history import History, line_to

Row = TypeVar("Row", bound=OrderRow)
UNDATED = 0  # release 0.1.0 did not note at which step an order was written


def _copy(row: OrderRow, model: type[Row], **changes: int | None) -> Row:
    names = (field.attname for field in model._meta.concrete_fields if not field.primary_key)
    return model(**{name: getattr(row, name) for name in names} | changes)


def replace_orders(battle: Battle, old: QuerySet[PostedOrder], new: Iterable[PostedOrder]) -> None:
    """Those written at this very step belong to no other, and are not kept."""
    ShelvedOrder.objects.bulk_create(_copy(row, ShelvedOrder) for row in old.exclude(written_at=battle.head))
    old.delete()
    rows = list(new)
    for row in rows:
        row.written_at = battle.head
    PostedOrder.objects.bulk_create(rows)


def forget(battle: Battle, order: PostedOrder) -> None:
    """With those that it replaced on the way here, or a rewind would bring one of them back."""
    steps = [UNDATED, *History(battle).line]
    battle.shelved_orders.filter(round=order.round, unit=order.unit, written_at__in=steps).delete()
    order.delete()


def _tip(step: int, parents: Mapping[int, int]) -> int:
    """The latest step that followed from this one."""
    after = {step}
    for number in sorted(parents):
        if parents[number] in after:
            after.add(number)
    return max(after)


def bring_back(battle: Battle, before: History, step: int, by_way_of: int) -> None:
    """For a battle just rewound to `step`: that step's orders, and those that people wrote as play went on.

    Where play went on from there more than once, it is the last time that led through `by_way_of`.
    """
    own = {UNDATED, *line_to(step, before.parents)}
    onward = set(line_to(_tip(by_way_of, before.parents), before.parents))
    live, shelved = list(battle.orders.all()), list(battle.shelved_orders.all())
    due = {
        (row.round, row.unit): row
        for row in sorted([*shelved, *live], key=lambda row: row.written_at)
        if row.written_at in own or (row.by_name and row.written_at in onward)
    }
    # One from a later step is copied, so that it belongs both to that step and to the play that starts here.
    staying = {row for row in due.values() if row.written_at in own}
    leaving = [row for row in live if row not in staying]
    ShelvedOrder.objects.bulk_create(_copy(row, ShelvedOrder) for row in leaving)
    battle.orders.filter(pk__in=[row.pk for row in leaving]).delete()
    battle.shelved_orders.filter(pk__in=[row.pk for row in shelved if row in staying]).delete()
    PostedOrder.objects.bulk_create(
        _copy(row, PostedOrder, written_at=row.written_at if row in staying else battle.head)
        for row in due.values()
        if isinstance(row, ShelvedOrder) or row not in staying
    )
    battle.orders.exclude(resolved_in__in=own).update(resolved_in=None)
