"""The site's part of a practice: it plays whoever the person does not."""

from django.utils import timezone

from akkad.rules.battle import phases
from akkad.rules.battle.orders import Order
from akkad.rules.battle.scenario.directing import confirm
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Unit
from akkad.rules.battle.tactics import suggest
from akkad.rules.battle.tactics.company import StandIn
from akkad.rules.refusal import Refusal
from campaigns.battles.play.resolving import rewind
from campaigns.battles.play.table import Table
from campaigns.battles.play.vantage import Vantage


def _unordered(table: Table) -> list[Unit]:
    own = table.battle.practice.by_hand(table.state)
    return [unit for unit in table.state.yet_to_act if unit.id in own]


def _play_the_round_out(table: Table) -> None:
    round = table.state.round
    while table.state.round == round and not table.state.verdict:
        orders = (StandIn() if table.state.phase == COMPANY else suggest)(table.state, table.book)
        table.push(phases.resolve_phase(table.state, table.book, orders, table.dice))


def _close_move(table: Table) -> None:
    if table.state.verdict and not table.state.verdict.confirmed:
        table.push(confirm(table.state, table.book, table.dice))
    practice = table.battle.practice
    practice.stops.append(table.played[0].number - 1)
    practice.played = timezone.now()
    practice.save(update_fields=["stops", "played"])


def replay_from(vantage: Vantage) -> str:
    """The address that will show whatever follows the step that the vantage has."""
    return f"{vantage.link('replay')}?after={vantage.latest}"


def answer(table: Table) -> None:
    """Follows an order. Once the person's units have all acted, everyone else does."""
    if table.played:
        if not _unordered(table):
            _play_the_round_out(table)
        _close_move(table)


def end_turn(table: Table, waiting: bool) -> None:
    """The person's units that have yet to act wait where they are, or else are left to the stand-in."""
    if table.state.verdict:
        raise Refusal("This practice is over. Undo a move, or restart.")
    while waiting and (units := _unordered(table)):
        table.push(phases.resolve_order(table.state, table.book, Order(units[0].id), table.dice))
    _play_the_round_out(table)
    _close_move(table)


def take_back(table: Table) -> None:
    practice = table.battle.practice
    if not practice.stops:
        raise Refusal("There is no move to take back.")
    rewind(table, practice.stops.pop(), "you took your move back.")
    # A rewind leaves the orders posted, for a GM to resolve again.
    table.battle.orders.filter(resolved_in=None).delete()
    table.battle.shelved_orders.all().delete()
    practice.played = timezone.now()
    practice.save(update_fields=["stops", "played"])
