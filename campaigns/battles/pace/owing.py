"""Whom to ask for each of the company's orders, now that some players are away."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Battle as State
from akkad.rules.battle.state import Unit
from akkad.web.queries import Prepared
from campaigns.battles.models import Battle
from campaigns.battles.play.guests import guests_of
from campaigns.battles.play.vantage import pending_orders
from sheets.models import Member, Sheet


@dataclass(frozen=True)
class Debt:
    unit: Unit
    member: Member | None  # its player or their deputy; None if it is excused, or the GM's to order
    is_excused: bool = False  # its player is away, and no deputy is there
    absentee: Member | None = None  # whom a deputy stands in for

    @property
    def why_yours(self) -> str:
        """Ends each call for the order."""
        return f" You stand in for {self.absentee}." if self.absentee else ""


@Prepared
def _owners(party: int) -> QuerySet[Sheet, tuple[str, int | None]]:
    return Sheet.objects.filter(party=party).approved().values_list("uid", "owner")


@Prepared
def _seats(party: int) -> QuerySet[Member]:
    seats = Member.objects.filter(party=party).select_related("user")
    return seats.only("party", "role", "away_until", "deputy", "user__username", "user__time_zone")


class Players:
    """Who plays each of the company's units. A table is read once, when it is first needed."""

    def __init__(self, battle: Battle, state: State) -> None:
        self._battle, self._state = battle, state

    @cached_property
    def users(self) -> dict[str, int | None]:
        """By unit id."""
        owners = _owners(self._battle.campaign_id)
        return dict(owners) | {one.unit.id: one.user_id for one in guests_of(self._battle, self._state)}

    @cached_property
    def seats(self) -> dict[int | None, Member]:
        """By user id."""
        return {seat.user_id: seat for seat in _seats(self._battle.campaign_id)}

    def debt(self, unit: Unit) -> Debt:
        player = self.seats.get(self.users.get(unit.id))
        if player is None or not player.is_away:
            return Debt(unit, player)
        deputy = next((seat for seat in self.seats.values() if seat.pk == player.deputy_id), None)
        if deputy and not deputy.is_away:
            return Debt(unit, deputy, absentee=player)
        return Debt(unit, None, is_excused=True)


def owed(battle: Battle, state: State) -> list[Debt]:
    """The company's units that have yet to act in its phase, and have no order."""
    if state.phase != COMPANY:
        return []
    ordered = {order.unit for order in pending_orders(battle, state)}
    players = Players(battle, state)
    return [players.debt(unit) for unit in state.yet_to_act if unit.id not in ordered]


def has_written(battle: Battle, state: State, rounds: range) -> bool:
    company = [unit.id for unit in state.units if unit.side == COMPANY]
    return battle.orders.filter(round__in=rounds, unit__in=company).exclude(by_name="").exists()


def all_are_in(battle: Battle, state: State) -> bool:
    """It takes one order at least, or a company that is all away would play round after round."""
    is_begun = has_written(battle, state, range(state.round, state.round + 1))
    return is_begun and all(debt.is_excused for debt in owed(battle, state))
