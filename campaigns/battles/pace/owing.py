"""Whom to ask for each of the company's orders, now that some players are away."""

from collections.abc import Sequence
from dataclasses import dataclass

from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Battle as State
from akkad.rules.battle.state import Unit
from campaigns.battles.models import Battle
from campaigns.battles.play.guests import guests_of
from campaigns.battles.play.vantage import pending_orders
from sheets.models import Member, Sheet


@dataclass(frozen=True)
class Debt:
    unit: Unit
    member: Member | None  # its player or their deputy; None if it is excused, or the GM's to order
    is_excused: bool = False  # its player is away, and no deputy is there


def debts(battle: Battle, state: State, units: Sequence[Unit]) -> list[Debt]:
    if not units:
        return []
    approved = Sheet.objects.filter(party=battle.campaign_id).approved()
    players: dict[str, int | None] = dict(approved.values_list("uid", "owner"))
    players |= {guest.unit.id: guest.user_id for guest in guests_of(battle, state)}
    seats = Member.objects.filter(party=battle.campaign_id).select_related("user", "deputy__user")
    by_user: dict[int | None, Member] = {seat.user_id: seat for seat in seats}

    def debt(unit: Unit) -> Debt:
        player = by_user.get(players.get(unit.id))
        if player is None or not player.is_away:
            return Debt(unit, player)
        if player.deputy and not player.deputy.is_away:
            return Debt(unit, player.deputy)
        return Debt(unit, None, is_excused=True)

    return [debt(unit) for unit in units]


def owed(battle: Battle, state: State) -> list[Debt]:
    """The company's units that have yet to act in its phase, and have no order."""
    if state.phase != COMPANY:
        return []
    ordered = {order.unit for order in pending_orders(battle, state)}
    return debts(battle, state, [unit for unit in state.yet_to_act if unit.id not in ordered])


def has_written(battle: Battle, state: State, rounds: range) -> bool:
    company = [unit.id for unit in state.units if unit.side == COMPANY]
    return battle.orders.filter(round__in=rounds, unit__in=company).exclude(by_name="").exists()


def all_are_in(battle: Battle, state: State) -> bool:
    """It takes one order at least, or a company that is all away would play round after round."""
    is_begun = has_written(battle, state, range(state.round, state.round + 1))
    return is_begun and all(debt.is_excused for debt in owed(battle, state))
