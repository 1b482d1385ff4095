"""Writing notices and taking them back. Call each in the transaction of the act that causes it."""

from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from akkad.web.queries import Prepared, insert_rows
from campaigns.notices.delivery import dispatch
from campaigns.notices.models import Kind, Notice
from sheets.models import Member

# Each phase of a battle runs these, and the ORM takes longer to word them than the database does to answer.
ON_TOPICS = "SELECT id, user_id, topic FROM notices_notice WHERE party_id = %s AND topic IN ({})"
HURRY = "UPDATE notices_notice SET due = %s WHERE party_id = %s AND due > %s"


@Prepared
def _users(party: int) -> QuerySet[Member, int]:
    return Member.objects.filter(party=party).values_list("user", flat=True)


def _on_topics(party_id: int, topics: set[str]) -> list[tuple[int, int, str]]:
    with connection.cursor() as cursor:
        cursor.execute(ON_TOPICS.format(", ".join(["%s"] * len(topics))), [party_id, *topics])
        return list(cursor.fetchall())


def tell(party_id: int, notices: Iterable[Notice], by: int | None, wait: timedelta | None = None) -> None:
    """Each notice needs its user, kind, text and url. One with a topic replaces that user's last on it.

    The user `by` whom it was done hears nothing, nor does anyone outside the campaign. The inbox shows a
    notice at once. The channels get it after `wait`, or sooner with anything else for the same person.
    """
    if not (notices := [notice for notice in notices if notice.user_id not in (by, None)]):
        return
    members = set(_users(party_id))
    if not (notices := [notice for notice in notices if notice.user_id in members]):
        return
    now = timezone.now()
    due = now + (wait or timedelta(seconds=settings.AKKAD_NOTICE_DELAY))
    if topics := {(notice.user_id, notice.topic) for notice in notices if notice.topic}:
        same = _on_topics(party_id, {topic for _, topic in topics})
        if old := [pk for pk, user, topic in same if (user, topic) in topics]:
            Notice.objects.filter(pk__in=old).delete()
    rows = [
        (each.user_id, each.kind, each.text, each.url, each.topic, each.while_waiting_id) for each in notices
    ]
    insert_rows(
        Notice, "user kind text url topic while_waiting", rows, party_id=party_id, created=now, due=due
    )
    dispatch.using(run_after=due).enqueue()


def for_gms(party_id: int, kind: Kind, text: str, url: str, topic: str = "") -> list[Notice]:
    gms = Member.objects.filter(party=party_id, role=Member.Role.GM).values_list("user", flat=True)
    return [Notice(user_id=gm, kind=kind, text=text, url=url, topic=topic) for gm in gms]


def withdraw(party_id: int, *topics: str) -> None:
    """They leave the inbox, and are not sent if they have not been."""
    if topics:
        Notice.objects.filter(party=party_id, topic__in=topics).delete()


def topics_under(party_id: int, prefix: str) -> set[str]:
    return set(
        Notice.objects.filter(party=party_id, topic__startswith=prefix).values_list("topic", flat=True)
    )


def hurry(party_id: int) -> None:
    """Ends the wait of every notice of the campaign."""
    due = timezone.now() + timedelta(seconds=settings.AKKAD_NOTICE_DELAY)
    moment = connection.ops.adapt_datetimefield_value(due)
    with connection.cursor() as cursor:
        cursor.execute(HURRY, [moment, party_id, moment])
        if cursor.rowcount:
            dispatch.using(run_after=due).enqueue()


def sheet_topic(sheet_id: int, kind: Kind) -> str:
    return f"sheet {sheet_id} {kind}"


def order_topic(battle_id: int, unit_id: str) -> str:
    """A notice on this topic is withdrawn as soon as that unit's order is no longer wanted."""
    return f"battle {battle_id} order {unit_id}"
