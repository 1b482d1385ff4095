"""The notices of a battle, found by comparing it before and after an operation.

A player's are worded from the company's own units and events, so they hold no secret.
"""

from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from datetime import timedelta
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet

from akkad.rules.battle.events import Step
from akkad.rules.battle.facts.turns import Balked
from akkad.rules.battle.secrecy import events_for
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Battle as State
from akkad.rules.battle.state import Unit
from akkad.rules.combat.fighter import max_vit
from akkad.web.queries import Prepared
from campaigns.battles.models import Battle, PostedOrder
from campaigns.battles.pace.owing import Players
from campaigns.battles.play.history import History
from campaigns.battles.play.objectives import stopped_for
from campaigns.notices.channels.discord.announcing import announce_amendment, announce_play
from campaigns.notices.models import Kind, Notice
from campaigns.notices.telling import hurry, order_topic, tell, topics_under, withdraw
from sheets.ledger.writer import Ledger

# What befalls a unit waits for the round's end, to make one message with the call for its next order.
LONGEST_ROUND = timedelta(days=3)


class Played(NamedTuple):
    number: int
    before: State
    step: Step
    is_rewind: bool


@Prepared
def _ordered(battle: int, round: int) -> QuerySet[PostedOrder, str]:
    return PostedOrder.objects.filter(battle=battle, round=round, resolved_in=None).values_list(
        "unit", flat=True
    )


class Moment(NamedTuple):
    state: State | None = None  # None while the battle is not running
    posted: dict[str, bool] = {}  # each of the company that has yet to act, and whether it has an order

    @classmethod
    def of(cls, battle: Battle, state: State) -> "Moment":
        if not battle.running or state.phase != COMPANY:
            return cls(state if battle.running else None)
        ordered = set(_ordered(battle.pk, state.round))
        return cls(state, {unit.id: unit.id in ordered for unit in state.yet_to_act})

    @property
    def orders_round(self) -> int:
        """The round whose orders are being taken, if any."""
        state = self.state
        return state.round if state and state.phase == COMPANY and not state.verdict else 0

    def call(self, unit_id: str) -> tuple[int, bool] | None:
        return (self.orders_round, self.posted[unit_id]) if unit_id in self.posted else None


NOT_RUNNING = Moment()


class Herald:
    def __init__(self, ledger: Ledger, battle: Battle, state: State, played: Sequence[Played]) -> None:
        self.ledger, self.battle, self.state, self.played = ledger, battle, state, played
        self.url, self.topic = battle.get_absolute_url(), f"battle {battle.pk}"
        self.is_rewound = any(each.is_rewind for each in played)
        self.players = Players(battle, state)

    @cached_property
    def history(self) -> History:
        return History(self.battle)

    @cached_property
    def gms(self) -> set[int]:
        return {seat.user_id for seat in self.players.seats.values() if seat.is_gm}

    @cached_property
    def players_numbers(self) -> dict[int, int]:
        return self.history.players_numbers(self.history.line, self.state)

    def _to_gms(self, kind: Kind, text: str, topic: str) -> list[Notice]:
        topic = f"{self.topic} {topic}"
        return [Notice(user_id=gm, kind=kind, text=text, url=self.url, topic=topic) for gm in self.gms]

    def all_in(self, moment: Moment, unexcused: Container[str] = ()) -> int:
        """The round for which no more orders will come, if any. Nobody waits for those who are away."""
        missing = (unit_id for unit_id, is_posted in moment.posted.items() if not is_posted)
        units = self.state.by_id
        excused = (
            unit_id not in unexcused and unit_id in units and self.players.debt(units[unit_id]).is_excused
            for unit_id in missing
        )
        return moment.orders_round if all(excused) else 0

    def calls(self, was: Moment, now: Moment, changed: Iterable[str]) -> Iterator[Notice]:
        units = [self.state.unit(unit_id) for unit_id in changed if unit_id in now.posted]
        for debt in (self.players.debt(u) for u in units if self.is_rewound or not now.posted[u.id]):
            unit, user = debt.unit, debt.member.user_id if debt.member else None
            whose = f"{unit.name}'s order for round {self.state.round} of {self.battle}"
            if now.posted[unit.id]:
                kind, text = Kind.RETURNED, f"{whose} waits again, after a rewind. You can change it."
            elif was.call(unit.id) == (now.orders_round, True):
                kind, text = Kind.RETURNED, f"{whose} was taken back. Give another."
            elif was.state and self.state.round < was.state.round:
                kind, text = Kind.ORDER, f"{whose} is wanted again, after a rewind."
            else:
                kind, text = Kind.ORDER, f"{whose} is wanted."
            text += debt.why_yours
            url, topic = f"{self.url}units/{unit.id}/", order_topic(self.battle.pk, unit.id)
            yield Notice(user_id=user, kind=kind, text=text, url=url, topic=topic)

    def _fate(self, was: Unit, now: Unit) -> Iterator[tuple[Kind, str]]:
        if now.presence == "fallen" != was.presence:
            yield Kind.HARM, f"{now.name} has fallen."
        elif (lost := was.fighter.vit - now.fighter.vit) > 0:
            whole = max_vit(now.fighter, self.ledger.book)
            yield Kind.HARM, f"{now.name} lost {lost} VIT, and has {now.fighter.vit} of {whole}."
        if (level := now.fighter.character.level) > was.fighter.character.level:
            yield Kind.LEVEL, f"{now.name} has reached level {level}."

    def _befell(self, played: Played) -> Iterator[tuple[str, Kind, str]]:
        for event in events_for(each for each in played.step.events if isinstance(each.fact, Balked)):
            yield from ((unit_id, Kind.RETURNED, event.text) for unit_id in event.units)
        for unit in played.step.battle.units:
            was = played.before.by_id.get(unit.id)
            if was and was.side == unit.side == COMPANY:
                yield from ((unit.id, kind, text) for kind, text in self._fate(was, unit))

    def reports(self) -> Iterator[Notice]:
        for played in (each for each in self.played if not each.is_rewind):
            for unit_id, kind, text in self._befell(played):
                if played.number in self.players_numbers and (user := self.players.users.get(unit_id)):
                    number = played.number if user in self.gms else self.players_numbers[played.number]
                    url, topic = f"{self.url}steps/{number}/", f"{self.topic} step {played.number}"
                    yield Notice(user_id=user, kind=kind, text=text, url=url, topic=topic)

    def for_the_gms(self, was: Moment, now: Moment, entrusted: Container[str]) -> Iterator[Notice]:
        if (round := self.all_in(now)) and round != self.all_in(was, entrusted):
            if any(now.posted.values()) or not now.posted:
                text = f"All orders are in for round {round} of {self.battle}."
            else:
                text = f"Everyone is away, so no orders will come for round {round} of {self.battle}."
            yield from self._to_gms(Kind.ALL_IN, text, "all in")
        if not (was.state and now.state):
            return
        if (result := stopped_for(now.state)) and not was.state.verdict:
            text = f"An objective is met in {self.battle}. Confirm the {result}, or play on."
            yield from self._to_gms(Kind.OBJECTIVE, text, "verdict")
        elif any(aim.state == "met" and aim not in was.state.aims for aim in now.state.aims):
            text = f"An objective is met in round {now.state.round} of {self.battle}."
            yield from self._to_gms(Kind.OBJECTIVE, text, f"step {self.battle.head} met")

    def stale(self, was: Moment, now: Moment, entrusted: Collection[str]) -> Iterator[str]:
        if was.orders_round and was.orders_round != self.all_in(now) and (entrusted or self.all_in(was)):
            yield f"{self.topic} all in"
        if was.state and was.state.verdict and not (now.state and now.state.verdict):
            yield f"{self.topic} verdict"
        if self.is_rewound:
            of_steps, standing = f"{self.topic} step ", set(self.history.line)
            for topic in topics_under(self.battle.campaign_id, of_steps):
                if int(topic.removeprefix(of_steps).split()[0]) not in standing:
                    yield topic


def announce(
    ledger: Ledger,
    battle: Battle,
    state: State,
    was: Moment = NOT_RUNNING,
    played: Sequence[Played] = (),
    is_automatic: bool = False,
    entrusted: Collection[str] = (),
) -> None:
    """The `entrusted` units have changed hands, so any call for their orders goes to someone else."""
    party, by = battle.campaign_id, None if is_automatic else ledger.member.user_id
    herald, now = Herald(ledger, battle, state, played), Moment.of(battle, state)
    changed = [
        unit_id
        for unit_id in was.posted | now.posted
        if was.call(unit_id) != now.call(unit_id) or unit_id in entrusted
    ]
    answered = (order_topic(battle.pk, unit_id) for unit_id in changed if unit_id in was.posted)
    withdraw(party, *answered, *herald.stale(was, now, entrusted))
    if herald.is_rewound and was.state:
        announce_amendment(party, battle.pk, *range(state.round, was.state.round + 1))
    finished = range(was.state.round, state.round + (not battle.running)) if was.state else ()
    announce_play(party, battle.pk, finished)
    reports = [*herald.reports()]
    calls = [*herald.calls(was, now, changed), *herald.for_the_gms(was, now, entrusted)]
    if not battle.running or state.verdict or now.orders_round not in (0, was.orders_round):
        hurry(party)
        tell(party, [*calls, *reports], by)
    else:
        tell(party, calls, by)
        tell(party, reports, by, LONGEST_ROUND)
