"""Who is looking at a battle. Every page, picture and report takes its state and events from here."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import takewhile
from operator import attrgetter
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.functional import cached_property

from akkad.rules.battle.acting import why_cannot_act
from akkad.rules.battle.events import Event, Step
from akkad.rules.battle.orders import Order
from akkad.rules.battle.secrecy import events_for, view
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Battle as State
from akkad.rules.battle.state import Unit
from akkad.rules.battle.supposing import in_sequence, supposing
from akkad.rules.battle.tactics import Policy
from akkad.rules.battle.teamwork import Outlook, outlook
from akkad.rules.rulebook import Rulebook
from akkad.web.queries import Prepared
from campaigns.battles.bestiary.faces import Faces, faces_of
from campaigns.battles.models import Battle, BattleStep, PostedOrder
from campaigns.battles.models.battle import unpacked
from campaigns.battles.models.order import stored_order
from campaigns.battles.play.guests import Guest, guests_of
from campaigns.battles.play.history import History
from campaigns.battles.play.players import Player, players_of
from campaigns.battles.practice.faces import borrowed_faces
from sheets.access import gm_of, member_of
from sheets.models import Member

AS_PLAYER = "as player"  # in a GM's session: the uid of the battle
PACE = ("clock", "campaign__rhythm")


@lru_cache(maxsize=32)
def _public(packed: bytes, book: Rulebook) -> State:
    return view(Step(unpacked(packed)), book).battle


def public_state(step: BattleStep, book: Rulebook) -> State:
    return _public(bytes(step.packed_state), book)


def public_events(step: BattleStep) -> tuple[Event, ...]:
    return events_for(step.events)


@lru_cache(maxsize=32)
def _outlook(packed: bytes, book: Rulebook, orders: tuple[str, ...], fallen: tuple[str, ...]) -> Outlook:
    state = unpacked(packed)
    known = _public(packed, book) if state.phase == COMPANY else state
    return outlook(known, book, list(map(stored_order, orders)), fallen)


def outlook_of(
    step: BattleStep, book: Rulebook, orders: Iterable[str], fallen: tuple[str, ...] = ()
) -> Outlook:
    """Players read the company's orders, so even a GM's are weighed on what the company knows.

    The orders are as they are stored. Every reader and every tap asks about the same ones.
    """
    return _outlook(bytes(step.packed_state), book, tuple(orders), fallen)


def as_it_will_stand(
    step: BattleStep, book: Rulebook, posted: Iterable[PostedOrder], unit_id: str = ""
) -> State:
    """What a unit plans on: the battle once the orders ahead of its own have made their moves."""
    return outlook_of(
        step, book, (each.data for each in takewhile(lambda each: each.unit != unit_id, posted))
    ).battle


def planning_ground(step: BattleStep, book: Rulebook, posted: Iterable[PostedOrder], unit_id: str) -> State:
    """A unit that an earlier order would carry off plans on the battle as it is, in case that one fails."""
    ahead = as_it_will_stand(step, book, posted, unit_id)
    return as_it_will_stand(step, book, ()) if why_cannot_act(ahead, unit_id) else ahead


def hoped_ground(step: BattleStep, book: Rulebook, earlier: Iterable[PostedOrder], order: Order) -> State:
    """What an order's first choice is planned on: `planning_ground`, with the falls that it assumes."""
    if not order.assumes:
        return planning_ground(step, book, earlier, order.unit)
    ahead = outlook_of(step, book, (each.data for each in earlier), order.assumes).battle
    return supposing(
        as_it_will_stand(step, book, ()) if why_cannot_act(ahead, order.unit) else ahead, order.assumes
    )


def around(
    state: State, posted: Sequence[PostedOrder], order: Order
) -> tuple[list[PostedOrder], list[PostedOrder]]:
    """The orders that would be resolved before this one, and those after it."""
    rows = {each.unit: each for each in sorted(posted, key=attrgetter("place"))}
    orders = {unit: each.order for unit, each in rows.items()} | {order.unit: order}
    units = in_sequence(list(orders), orders.__getitem__, {unit.id for unit in state.yet_to_act})
    place = units.index(order.unit)
    return [rows[unit] for unit in units[:place]], [rows[unit] for unit in units[place + 1 :]]


@Prepared
def _unresolved(battle: int, round: int) -> QuerySet[PostedOrder]:
    return PostedOrder.objects.filter(battle=battle, round=round, resolved_in=None)


@Prepared
def _step(battle: int, number: int) -> QuerySet[BattleStep]:
    return BattleStep.objects.filter(battle=battle, number=number)


@Prepared
def _battle(campaign: int, number: int) -> QuerySet[Battle]:
    return Battle.objects.filter(campaign=campaign, number=number)


@Prepared
def _battle_with_pace(campaign: int, number: int) -> QuerySet[Battle]:
    return Battle.objects.select_related(*PACE).filter(campaign=campaign, number=number)


def pending_orders(battle: Battle, state: State) -> list[PostedOrder]:
    """In the order of resolving. They stay posted while play is stopped for an objective."""
    waiting = {unit.id for unit in (replace(state, verdict=None) if state.verdict else state).yet_to_act}
    standing = [each for each in _unresolved(battle.pk, state.round) if each.unit in waiting]
    return in_sequence(standing, attrgetter("order"), waiting)


class Absence(NamedTuple):
    unit: Unit
    deputy: str | None  # who is there to give its order
    policy: Policy


@dataclass(frozen=True)
class Vantage:
    member: Member
    battle: Battle
    directs: bool  # a GM who is not viewing as a player: no secret is kept, and every unit obeys

    @property
    def book(self) -> Rulebook:
        return self.member.party.book

    @property
    def side(self) -> str | None:
        """Whose knowledge bounds the viewer's."""
        return None if self.directs else COMPANY

    def state_at(self, step: BattleStep) -> State:
        return step.state if self.directs else public_state(step, self.book)

    def events_of(self, step: BattleStep) -> tuple[Event, ...]:
        return step.events if self.directs else public_events(step)

    @cached_property
    def head(self) -> BattleStep:
        [step] = _step(self.battle.pk, self.battle.head)
        step.battle = self.battle
        return step

    @cached_property
    def state(self) -> State:
        return self.state_at(self.head)

    @cached_property
    def history(self) -> History:
        return History(self.battle)

    @cached_property
    def numbers(self) -> dict[int, int]:
        """The steps that this viewer may open, each with the number by which they know it."""
        if self.directs:
            return {number: number for number in range(1, self.battle.head + 1)}
        return self.history.players_numbers(self.history.line, self.head.state)

    def known_on(self, line: list[int]) -> list[int]:
        return line if self.directs else self.history.public(line)

    @cached_property
    def known(self) -> list[int]:
        """The steps that stand, and that showed this viewer something."""
        return self.known_on(self.history.line)

    @property
    def rewinds(self) -> int:
        return len(self.history.rewinds) if self.directs else self.history.public_rewinds

    @property
    def latest(self) -> int:
        """The number by which this viewer knows the latest step."""
        return len(self.known) if self.head.state.salt and not self.directs else self.battle.head

    @property
    def stamp(self) -> str:
        """It changes whenever the report does. After a rewind, players count the same numbers again."""
        return str(self.latest) if self.directs else f"{self.latest}-{self.rewinds}"

    def step_stamped(self, stamp: str) -> int | None:
        """The step that was the latest when a page had this stamp, if that can still be told."""
        ending = "" if self.directs else f"-{self.rewinds}"
        return next((number for number, shown in self.numbers.items() if f"{shown}{ending}" == stamp), None)

    @property
    def pulse(self) -> int:
        return self.battle.pulse if self.directs else self.battle.public_pulse

    @cached_property
    def orders(self) -> list[PostedOrder]:
        is_known = self.battle.running and (self.directs or self.state.phase == COMPANY)
        return pending_orders(self.battle, self.state) if is_known else []

    @cached_property
    def _players(self) -> list[Player]:
        return players_of(self.member.party_id)

    @property
    def roll(self) -> list[Player]:
        """Each member once, by name. Unlike `seats`, it costs the battle's page no query."""
        return sorted({row.seat: row for row in self._players}.values(), key=attrgetter("name"))

    def absences(self, units: Iterable[Unit]) -> list[Absence]:
        """Those of the company's units whose players are away."""
        away: dict[int | None, Player] = {row.owner: row for row in self._players if row.is_away}
        players: dict[str | None, int | None] = {row.uid: row.owner for row in self._players}
        players |= {one.unit.id: one.user_id for one in self.guests}
        policies = {row.uid: Policy(row.policy) for row in self._players if row.policy}
        return [
            Absence(
                unit,
                None if row.is_deputy_away else row.deputy_name,
                policies.get(unit.id, Policy.WAIT),
            )
            for unit in units
            if unit.side == COMPANY and (row := away.get(players.get(unit.id)))
        ]

    @cached_property
    def seats(self) -> list[Member]:
        return list(self.member.party.members.select_related("user").order_by("user__username"))

    @cached_property
    def guests(self) -> list[Guest]:
        return guests_of(self.battle, self.state)

    @cached_property
    def own(self) -> set[str]:
        """The units whose orders are this member's to give. A turncoat's are the GM's."""
        if self.member.is_practice:
            return self.battle.practice.by_hand(self.state)
        deputed = (row for row in self._players if row.deputy_id == self.member.pk and row.is_away)
        users = {self.member.user_id, *(row.owner for row in deputed)}
        units = self.state.by_id
        played = (row.uid for row in self._players if row.owner in users and row.uid and row.uid in units)
        lent = (each for each in self.guests if each.user_id in users or (self.directs and not each.user_id))
        return {uid for uid in played if units[uid].side == COMPANY} | {each.unit.id for each in lent}

    @cached_property
    def faces(self) -> Faces:
        if self.member.is_practice:
            return borrowed_faces(self.battle.practice)
        return faces_of(self.member.party)

    @property
    def has_a_turn(self) -> bool:
        return any(unit.id in self.own for unit in self.state.yet_to_act)

    def commands(self, unit: Unit) -> bool:
        return self.battle.running and (self.directs or unit.id in self.own)

    @cached_property
    def url(self) -> str:
        return self.battle.get_absolute_url()

    def link(self, route: str, *args: object) -> str:
        return reverse(f"battles:{route}", args=[self.battle.campaign_id, self.battle.number, *args])


def _of(member: Member, number: int, as_player: str | None = None, with_pace: bool = True) -> Vantage:
    if member.is_practice:
        battles = Battle.objects.select_related("practice", *PACE * with_pace)
        battle = get_object_or_404(battles, campaign=member.party_id, number=number)
    else:
        battle = (_battle_with_pace if with_pace else _battle).or_404(member.party_id, number)
    return Vantage(member, battle, member.is_gm and as_player != battle.uid)


def vantage_of(request: HttpRequest, pk: int, number: int, with_pace: bool = False) -> Vantage:
    """`with_pace` fetches the battle's clock and rhythm along with it."""
    return _of(member_of(request, pk, or_practice=True), number, request.session.get(AS_PLAYER), with_pace)


def gm_vantage(request: HttpRequest, pk: int, number: int) -> Vantage:
    return _of(gm_of(request, pk), number)
