"""Asking for the orders that are missing: as the deadline nears, and when the GM nudges."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django_tasks import task

from akkad.rules.battle.state import Battle as State
from akkad.rules.refusal import Refusal
from akkad.rules.wording import listed
from campaigns.battles.models import Battle, Clock
from campaigns.battles.pace.owing import Debt, owed
from campaigns.notices.models import Kind, Notice
from campaigns.notices.telling import order_topic, tell
from sheets.ledger.writer import lock
from sheets.models import Member

BETWEEN_NUDGES = timedelta(hours=1)


@contextmanager
def clocked(battle_id: int) -> Iterator[Battle | None]:
    """For a task: the battle under its party's lock, unless it has ended or was restored since."""
    with transaction.atomic():
        rows = Battle.objects.filter(pk=battle_id, running=True, clock__isnull=False)
        if party := rows.values_list("campaign", flat=True).first():
            lock(party, even_archived=True)
        yield rows.select_related("clock", "campaign__rhythm").first() if party else None


def state_of(battle: Battle) -> State:
    return battle.steps.get(number=battle.head).state


def ask(battle: Battle, round: int, debts: Iterable[Debt], kind: Kind, why: str, by: int | None) -> None:
    notices = []
    for debt in debts:
        if member := debt.member:
            due = battle.deadline and battle.deadline.astimezone(member.user.zone)
            when = f"due {due:%A %d %b, %H:%M %Z}" if due and due > timezone.now() else "wanted"
            text = f"{why} {debt.unit.name}'s order for round {round} of {battle} is {when}.{debt.why_yours}"
            url, topic = (
                f"{battle.get_absolute_url()}units/{debt.unit.id}/",
                order_topic(battle.pk, debt.unit.id),
            )
            notices.append(Notice(user_id=member.user_id, kind=kind, text=text, url=url, topic=topic))
    tell(battle.campaign_id, notices, by)


@task
def warn(battle_id: int) -> None:
    with clocked(battle_id) as battle:
        if not (battle and battle.deadline and (at := battle.clock.warning)):
            return
        if at <= timezone.now() < battle.deadline:
            Clock.objects.filter(battle=battle).update(warning=None)
            state = state_of(battle)
            ask(battle, state.round, owed(battle, state), Kind.DEADLINE, "The deadline is near.", by=None)


def nudge(gm: Member, battle: Battle, state: State, clock: Clock) -> str:
    """Gives what to tell the GM."""
    debts, now = owed(battle, state), timezone.now()
    if not (names := dict.fromkeys(str(debt.member) for debt in debts if debt.member not in (None, gm))):
        raise Refusal("There is nobody to nudge: no player who is here owes an order.")
    if clock.nudged and now - clock.nudged < BETWEEN_NUDGES:
        raise Refusal("They were nudged within the last hour. Give them a little longer.")
    clock.nudged = now
    clock.save()
    ask(battle, state.round, debts, Kind.ORDER, f"{gm} nudges you.", gm.user_id)
    return f"Nudged: {listed(names)}."
