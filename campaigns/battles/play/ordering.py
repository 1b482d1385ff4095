"""The orders of the present phase: posting, withdrawing, reordering and suggesting them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from operator import attrgetter
from zlib import crc32

from django.core.exceptions import PermissionDenied

from akkad.rules.battle.orders import Order
from akkad.rules.battle.planning import sentence
from akkad.rules.battle.supposing import check_terms, in_sequence
from akkad.rules.battle.tactics import suggest
from akkad.rules.battle.teamwork import outlook
from akkad.rules.refusal import Refusal
from campaigns.battles.models import PostedOrder
from campaigns.battles.play import shelving
from campaigns.battles.play.objectives import require_play, stopped_for
from campaigns.battles.play.table import Table
from campaigns.battles.play.vantage import Vantage, around, as_it_will_stand, hoped_ground, planning_ground

LONGEST_PROSE = 10_000
MOST_VERSIONS = 10**9


def require_command(table: Table, unit_id: str) -> None:
    member = table.ledger.member
    if not (member.is_gm or unit_id in Vantage(member, table.battle, directs=False).own):
        raise PermissionDenied("Only that character's player or a GM can do that.")


def standing(posted: Sequence[PostedOrder], unit_id: str) -> PostedOrder | None:
    return next((each for each in posted if each.unit == unit_id), None)


def post(table: Table, order: Order, prose: str, round: int, replaces: int = 0) -> PostedOrder:
    """`round` is the one that the writer saw, and `replaces` the version of any order that stood then."""
    require_play(table.state)
    if round != table.state.round:
        raise Refusal(
            f"That order was for round {round}, and it is now round {table.state.round}. Look again."
        )
    posted = table.pending()
    old = standing(posted, order.unit)
    if old and (old.order, old.prose) == (order, prose) and old.by_name:
        return old
    if old and old.version != replaces:
        raise Refusal(f"This order was changed meanwhile, to: {old} Look again before you replace it.")
    row = PostedOrder(battle=table.battle, round=round, prose=prose, by_name=str(table.ledger.member))
    row.order, row.sentence = order, _checked(table, posted, order)
    # Its player reads the version, so it comes from the order alone and counts no secret change.
    row.version = crc32(repr((row.sentence, prose, row.by_name)).encode()) % MOST_VERSIONS + 1
    row.place = old.place if old else _next_place(posted)
    shelving.replace_orders(table.battle, table.battle.orders.filter(round=round, unit=order.unit), [row])
    return row


def _checked(table: Table, posted: Sequence[PostedOrder], order: Order) -> str:
    """Its sentence."""
    head, book = table.head, table.book
    if order.assumes or order.after:
        check_terms(as_it_will_stand(head, book, ()), [each.order for each in posted], order)
    earlier, _ = around(table.state, posted, order)
    hoped = hoped_ground(head, book, earlier, order)
    return sentence(planning_ground(head, book, earlier, order.unit), book, order, hoped)


def _next_place(posted: Sequence[PostedOrder]) -> int:
    return max((each.place for each in posted), default=0) + 1


def find(posted: Sequence[PostedOrder], unit_id: str) -> PostedOrder:
    if found := standing(posted, unit_id):
        return found
    raise Refusal("That order is no longer waiting: it has been withdrawn or resolved.")


def withdraw(table: Table, unit_id: str) -> PostedOrder:
    order = find(table.pending(), unit_id)
    shelving.forget(table.battle, order)
    return order


def shift(table: Table, unit_id: str, by: int) -> None:
    """To an earlier place in the resolving order, or a later one."""
    posted = table.pending()
    index = posted.index(find(posted, unit_id))
    posted.insert(max(0, index + by), posted.pop(index))
    _require_sequence(table, posted)
    for place, order in enumerate(posted, 1):
        order.place = place
    PostedOrder.objects.bulk_update(posted, ["place"])


def _require_sequence(table: Table, posted: Sequence[PostedOrder]) -> None:
    """A player's "after" outranks the arrows, so that no order changes its meaning unseen."""
    kept = in_sequence(posted, attrgetter("order"), {unit.id for unit in table.state.yet_to_act})
    if early := next((each for each, due in zip(posted, kept, strict=True) if each is not due), None):
        unit, first = (table.state.unit(each).name for each in (early.unit, early.order.after))
        raise Refusal(f"{unit}'s order is to come after {first}'s. Edit it, or resolve it by itself.")


def reword(table: Table) -> None:
    """An order may have been written for a battle that has since been rewound or overruled."""
    posted = table.pending()
    if stopped_for(table.state) or not any(row.by_name for row in posted):
        return
    ahead = as_it_will_stand(table.head, table.book, ())
    for row in posted:
        # One that has become impossible keeps its words, and is shown with its clash.
        with suppress(Refusal):
            row.sentence = sentence(ahead, table.book, row.order)
        ahead = outlook(ahead, table.book, [row.order]).battle
    PostedOrder.objects.bulk_update(posted, ["sentence"])


def propose(table: Table) -> None:
    """Suggests afresh for each unit with a stance, but for those whose order the GM has written."""
    state = table.state
    if stopped_for(state) or not any(unit.stance and unit.side == state.phase for unit in state.units):
        return
    book, written = table.book, [order for order in table.pending() if order.by_name]
    ahead = as_it_will_stand(table.head, book, written)
    known = outlook(state, book, [each.order for each in written]).battle
    for unit_id in known.by_id.keys() & {each.unit for each in written}:
        known = known.with_unit(replace(known.unit(unit_id), done=True))
    rows = []
    for place, order in enumerate(suggest(known, book), _next_place(written)):
        row = PostedOrder(battle=table.battle, round=known.round, place=place, version=table.battle.pulse)
        try:
            row.order, row.sentence = order, sentence(ahead, book, order)
        except Refusal:
            # It counts on something that the order's readers cannot know. The unit is left to the GM.
            continue
        ahead = outlook(ahead, book, [order]).battle
        rows.append(row)
    unwritten = [unit.id for unit in known.yet_to_act if unit.stance]
    shelving.replace_orders(
        table.battle, table.battle.orders.filter(round=known.round, unit__in=unwritten), rows
    )
