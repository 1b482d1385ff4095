"""Keeping a battle to its campaign's rhythm. Whatever changes a battle does so through `paced`.

Each change sets the next deadline and asks for a task. A task plays one phase at most, and only if that is
still due once it holds the party's lock. So a second worker, or one that comes after the GM, does nothing.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property

from django.utils import timezone
from django_tasks import task

from akkad.background.queue import schedule
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Battle as State
from akkad.rules.refusal import Refusal
from akkad.rules.wording import counted
from campaigns.battles.models import Battle, Clock, Rhythm
from campaigns.battles.pace.beat import warning_time
from campaigns.battles.pace.owing import all_are_in, owed
from campaigns.battles.pace.reminding import clocked, state_of, warn
from campaigns.battles.pace.stops import stop_after
from campaigns.battles.play.resolving import resolve_phase
from campaigns.battles.play.table import Table, playing
from campaigns.battles.practice.turns import answer
from campaigns.notices.models import Kind, Notice
from campaigns.notices.telling import for_gms, tell, withdraw
from sheets.models import Member


def rhythm_of(battle: Battle) -> Rhythm:
    """Makes no query if the battle came with `campaign__rhythm`."""
    return getattr(battle.campaign, "rhythm", None) or Rhythm()


def _topic(battle: Battle) -> str:
    return f"battle {battle.pk} pace"


def _call_the_gm(battle: Battle, text: str, by: int | None = None) -> None:
    party = battle.campaign_id
    tell(party, for_gms(party, Kind.ALL_IN, text, battle.get_absolute_url(), _topic(battle)), by)


def _turn_of(state: State) -> tuple[int, str]:
    return state.round, state.phase


class Timekeeper:
    def __init__(self, table: Table) -> None:
        self.table, self.battle = table, table.battle
        self.rhythm = Rhythm.objects.filter(campaign=self.battle.campaign_id).first() or Rhythm()
        self._before, self._timed_for = table.state, self.battle.deadline

    @cached_property
    def clock(self) -> Clock:
        if found := Clock.objects.filter(battle=self.battle).first():
            return found
        self._timed_for = None  # no task waits for a restored deadline
        return Clock(battle=self.battle)

    @property
    def is_running(self) -> bool:
        return not (self.rhythm.paused or self.clock.stop or self.table.state.verdict)

    def new_deadline(self) -> None:
        beat, takes_orders = self.rhythm.beat, self.is_running and self.table.state.phase == COMPANY
        self.battle.deadline = beat.after(timezone.now()) if beat and takes_orders else None

    def start(self) -> None:
        """Never on a deadline that has passed."""
        self.clock.stop = ""
        withdraw(self.battle.campaign_id, _topic(self.battle))
        if not self.battle.deadline or self.battle.deadline <= timezone.now():
            self.new_deadline()

    def _set_paused(self, paused: bool) -> None:
        Rhythm.objects.filter(campaign=self.battle.campaign_id).update(paused=paused)
        self.rhythm.paused = paused
        self.battle.public_pulse += 1

    def pause(self) -> None:
        self._set_paused(True)
        self.battle.deadline = None

    def carry_on(self) -> None:
        self._set_paused(False)
        self.start()

    def adopt(self, is_retimed: bool, was_automatic: bool) -> None:
        """The rhythm has just been saved. That lifts no stop, which the GM may not have seen."""
        self.battle.public_pulse += 1
        if is_retimed:
            self.battle.deadline = None
        if not (was_automatic and self.rhythm.is_automatic and self.clock.stop):
            self.start()

    def _follow_play(self) -> None:
        table, state, before = self.table, self.table.state, self._before
        has_turned = _turn_of(state) != _turn_of(before) or state.verdict != before.verdict
        stop = stop_after(table, before) if self.rhythm.is_automatic else None
        if has_turned or stop or not self.rhythm.is_automatic:
            self.clock.stop = stop or ""
        if not (has_turned or stop):
            return
        self.new_deadline()
        withdraw(self.battle.campaign_id, _topic(self.battle))
        by = None if table.is_automatic else table.ledger.member.user_id
        if state.verdict:
            return  # which has a notice of its own
        if stop:
            _call_the_gm(self.battle, f"Play waits for you in {self.battle}. {stop.label}", by)
        elif table.is_automatic and state.phase != COMPANY and not self.rhythm.other_sides:
            _call_the_gm(self.battle, f"The {state.phase} phase of {self.battle} waits for you.")

    def _time(self, deadline: datetime | None) -> None:
        now, self.clock.warning = timezone.now(), None
        Notice.objects.filter(party=self.battle.campaign_id, kind=Kind.DEADLINE).delete()
        if deadline and deadline > now:
            self.clock.warning = warning_time(now, deadline)
            schedule(warn, self.clock.warning, self.battle.pk)
            schedule(fall_due, deadline, self.battle.pk, int(deadline.timestamp()))

    def _is_playable_now(self) -> bool:
        """Orders that a rewind brought back for a later round do not set that round off as it opens."""
        state = self.table.state
        if state.phase != COMPANY:
            return self.rhythm.other_sides
        is_same_turn = _turn_of(state) == _turn_of(self._before)
        return self.rhythm.when_all_in and is_same_turn and all_are_in(self.battle, state)

    def settle(self) -> None:
        battle = self.battle
        if not battle.running:
            Clock.objects.filter(battle=battle).delete()
            withdraw(battle.campaign_id, _topic(battle))
            return
        if self.rhythm.is_set:
            self._follow_play()
        elif battle.deadline == self._timed_for:
            return
        clock = self.clock
        if battle.deadline != self._timed_for:
            self._time(battle.deadline)
        clock.save()
        if self.is_running and self._is_playable_now():
            resolve_if_ready.enqueue(battle.pk, self.table.state.round)


@contextmanager
def timed(
    member: Member, number: int, pulse: int | None = None, head: int | None = None
) -> Iterator[Timekeeper]:
    with playing(member, number, pulse, head) as table:
        keeper = Timekeeper(table)
        yield keeper
        keeper.settle()


@contextmanager
def paced(member: Member, number: int, pulse: int | None = None, head: int | None = None) -> Iterator[Table]:
    """`playing`, with the clock kept. In a practice, the site then makes its own moves."""
    with timed(member, number, pulse, head) as keeper:
        yield keeper.table
        if member.is_practice:
            answer(keeper.table)


def wind(table: Table) -> None:
    """For a battle that has just begun."""
    if (keeper := Timekeeper(table)).rhythm.is_set:
        keeper.start()
        keeper.settle()
        table.battle.save(update_fields=["deadline"])


def _may_play(battle: Battle, state: State) -> bool:
    return not (rhythm_of(battle).paused or battle.clock.stop or state.verdict)


def _resolve(battle: Battle) -> None:
    gms = Member.objects.filter(party=battle.campaign_id, role=Member.Role.GM)
    try:
        with paced(gms.select_related("party", "user").earliest("pk"), battle.number) as table:
            table.is_automatic = True
            resolve_phase(table)
    except Refusal as refusal:
        Clock.objects.filter(battle=battle).update(stop=Clock.Stop.REFUSED)
        _call_the_gm(battle, f"Play waits for you in {battle}. {refusal}")


@task
def resolve_if_ready(battle_id: int, round: int) -> None:
    """Resolves another side's phase, or the company's if all its orders are in."""
    with clocked(battle_id) as battle:
        if not battle or (state := state_of(battle)).round != round or not _may_play(battle, state):
            return
        rhythm = rhythm_of(battle)
        if rhythm.when_all_in and all_are_in(battle, state) if state.phase == COMPANY else rhythm.other_sides:
            _resolve(battle)


@task
def fall_due(battle_id: int, timestamp: int) -> None:
    with clocked(battle_id) as battle:
        if not (battle and battle.deadline and int(battle.deadline.timestamp()) == timestamp):
            return
        if (state := state_of(battle)).phase != COMPANY:
            return
        if rhythm_of(battle).at_deadline and _may_play(battle, state):
            _resolve(battle)
        elif debts := owed(battle, state):
            late = sum(not debt.is_excused for debt in debts)
            why = f", with {counted(late, 'order')} missing" if late else ". Whoever has no order is away"
            _call_the_gm(battle, f"The deadline has passed in {battle}{why}.")
