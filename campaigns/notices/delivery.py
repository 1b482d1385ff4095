"""Carrying parcels to outlets. A parcel goes only once it has been taken, so only a crash repeats one."""

import logging
from collections.abc import Mapping
from datetime import datetime, timedelta
from traceback import format_tb
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.urls import get_resolver
from django.utils import timezone
from django_tasks import TaskContext, task

from akkad.background.queue import back_off, is_running, schedule
from campaigns.notices.channel import CHANNELS, Channel, Failed, Gone, Message, Outcome, RetryAfter, Sent
from campaigns.notices.faults import report_fault
from campaigns.notices.models import TEST, Kind, Notice, Outlet, Parcel, Preferences

KEPT_FOR = timedelta(days=90)
GIVEN_UP_AFTER = timedelta(days=3)
LONGEST_PAUSE = 86400
WHILE_HELD = timedelta(seconds=2)

logger = logging.getLogger(__name__)


def post(outlet: Outlet, payload: Mapping[str, Any]) -> None:
    """Call it in the act's transaction. An outlet's payloads are sent one by one, in order, at any hour."""
    if not outlet.is_gone:
        with transaction.atomic(savepoint=False):
            Parcel.objects.create(outlet=outlet, payload=payload)
            deliver.enqueue(outlet.pk)


@transaction.atomic
def send_test(outlet: Outlet) -> None:
    """It cuts a back-off short, since the fault may be mended, but not a pause that was asked for."""
    Outlet.objects.filter(pk=outlet.pk).exclude(fault="").update(rests_until=None)
    outlet.parcels.filter(payload=TEST).delete()
    post(outlet, TEST)


def look_again(user_id: int) -> None:
    """For when what held their messages back, such as quiet hours, may have changed."""
    for pk in Parcel.objects.filter(outlet__user=user_id).values_list("outlet", flat=True).distinct():
        deliver.enqueue(pk)


@task
def dispatch() -> None:
    """Once any of a person's notices is due, hands all that they have waiting to their outlets."""
    with transaction.atomic():
        users = Notice.objects.filter(due__lte=timezone.now()).values("user")
        waiting = Notice.objects.filter(user__in=users).exclude(due=None)
        # It never waits for an act's rows, so the two cannot deadlock.
        notices = list(waiting.select_for_update(skip_locked=True).order_by("pk"))
        for outlet in Outlet.objects.filter(user__in={one.user_id for one in notices}, is_gone=False):
            theirs = [Parcel(outlet=outlet, notice=one) for one in notices if one.user_id == outlet.user_id]
            Parcel.objects.bulk_create(theirs)
            deliver.enqueue(outlet.pk)
        Notice.objects.filter(pk__in=[one.pk for one in notices]).update(due=None)
        if users.exists():
            schedule(dispatch, timezone.now() + WHILE_HELD)
    told = Notice.objects.filter(user__in={one.user_id for one in notices})
    told.filter(created__lt=timezone.now() - KEPT_FOR).delete()


def _preferences(outlet: Outlet) -> Preferences:
    return getattr(outlet.user, "notice_preferences", None) or Preferences(user=outlet.user)


def _next(outlet: Outlet, channel: Channel) -> tuple[list[Parcel], datetime]:
    """What is to be sent next, and when."""
    now = timezone.now()
    earliest = max(now, outlet.rests_until or now)
    if first := outlet.parcels.filter(notice=None).order_by("pk").first():
        return [first], earliest
    if outlet.user is None:
        return [], now
    preferences = _preferences(outlet)
    packed = list(outlet.parcels.exclude(notice=None).values_list("pk", flat=True))
    theirs = Notice.objects.filter(user=outlet.user, party__members__user=outlet.user, is_read=False)
    unread = outlet.parcels.filter(notice__in=theirs.standing())
    wanted = [
        one
        for one in unread.select_related("notice__party").order_by("pk")
        if one.notice and channel.takes_notices(outlet) and preferences.wants(one.notice.kind, channel.name)
    ]
    if stale := set(packed) - {one.pk for one in wanted}:
        outlet.parcels.filter(pk__in=stale).delete()
    if not wanted:
        return [], now
    # The next digest may come after the deadline.
    if not any(one.notice and one.notice.kind == Kind.DEADLINE for one in wanted):
        earliest = max(earliest, channel.due(outlet, wanted[0].created))
    return wanted, preferences.after_quiet(earliest)


def _send(outlet: Outlet, channel: Channel, parcels: list[Parcel]) -> Outcome:
    notices = sorted(
        (one.notice for one in parcels if one.notice), key=lambda one: Kind.values.index(one.kind)
    )
    try:
        with timezone.override(outlet.user.zone if outlet.user else None):
            return channel.send(outlet, Message(notices, parcels[0].payload))
    except Exception as error:
        # Without the error's own words, which may hold the address.
        where = "".join(format_tb(error.__traceback__))
        logger.error("Sending by %s raised %s.\n%s", channel.name, type(error).__name__, where)
        return Failed("Something went wrong on this site. Its host can see what in the log.")


@transaction.atomic
def _record(outlet: Outlet, parcels: list[Parcel], outcome: Outcome) -> None:
    now, done = timezone.now(), Q(pk__in=[one.pk for one in parcels])
    # Its owner may have given it another address meanwhile.
    row = Outlet.objects.filter(pk=outlet.pk, address=outlet.address)
    match outcome:
        case RetryAfter(seconds):
            row.update(rests_until=now + timedelta(seconds=max(1, min(LONGEST_PAUSE, seconds))), fault="")
            return
        case Gone(reason):
            if not row.update(is_gone=True, address="", fault=reason[:300]):
                return
            done = Q()
        case Failed(reason, is_final):
            failures = outlet.failures + 1
            rest = None if is_final else now + back_off(failures)
            row.update(failures=failures, fault=reason[:300], rests_until=rest)
            if not is_final:
                done &= Q(created__lt=now - GIVEN_UP_AFTER)
        case Sent():
            row.update(last_sent=now, failures=0, fault="", rests_until=None)
    outlet.parcels.filter(done).delete()
    report_fault(outlet, parcels[0].notice)


def _hold(outlet: Outlet, task_id: str) -> bool:
    """A hold lasts while its task runs. A task that is taken up again finds its own."""
    if outlet.held_by not in ("", task_id) and is_running(outlet.held_by):
        return False
    return bool(Outlet.objects.filter(pk=outlet.pk, held_by=outlet.held_by).update(held_by=task_id))


@task(takes_context=True)
def deliver(context: TaskContext, outlet_id: int) -> None:
    _ = get_resolver().url_patterns  # which registers the channels
    row = Outlet.objects.filter(pk=outlet_id, is_gone=False).select_related("user__notice_preferences")
    if not (outlet := row.first()):
        return
    if not _hold(outlet, context.task_result.id):
        schedule(deliver, timezone.now() + WHILE_HELD, outlet_id)
        return
    channel = CHANNELS[outlet.channel]
    while outlet := row.first():
        parcels, at = _next(outlet, channel)
        if not parcels:
            return
        if at > timezone.now():
            schedule(deliver, at, outlet_id)
            return
        _record(outlet, parcels, _send(outlet, channel, parcels))
