"""Writing a restored campaign in short turns, so that nobody else waits long for SQLite's one write lock.

Until it has a member, no page can reach it. `Party.arriving` marks it, in case the server stops halfway.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from akkad.accounts.models import User
from akkad.rules.refusal import Refusal
from campaigns.members.membership import require_room_for_a_campaign
from campaigns.portable.tables import tables
from sheets.models import Party

BATCH = 200
GIVEN_UP_AFTER = timedelta(minutes=2)


@contextmanager
def _turn() -> Iterator[None]:
    with transaction.atomic():
        began = time.monotonic()
        yield
    if connection.vendor == "sqlite":
        # Those who wait for the lock only try it now and then, so it must be free more often than not.
        time.sleep(time.monotonic() - began)


@contextmanager
def turn(party: Party) -> Iterator[None]:
    with _turn():
        lately = Party.objects.filter(pk=party.pk, arriving__gt=timezone.now() - GIVEN_UP_AFTER)
        if not lately.update(arriving=timezone.now()):
            raise Refusal("The site was too busy, and nothing was restored. Try again.")
        yield


def begin(user: User, once: UUID) -> Party:
    """An empty party, or the one that this form has restored already. A site restores one at a time."""
    for stale in Party.objects.filter(arriving__lt=timezone.now() - 2 * GIVEN_UP_AFTER):
        abandon(stale)
    with transaction.atomic():
        require_room_for_a_campaign(user)
        if restored := Party.objects.filter(members__user=user, restored_by=once).first():
            return restored
        if other := Party.objects.filter(arriving__gt=timezone.now() - GIVEN_UP_AFTER).first():
            if other.restored_by == once:
                raise Refusal(
                    "That campaign is being restored. It will be on your home page once it is whole."
                )
            raise Refusal("Another campaign is being restored on this site. Try again in a minute or two.")
        return Party.objects.create(arriving=timezone.now(), restored_by=once)


def insert(party: Party, rows: Sequence[Model]) -> None:
    """Rows of one model. Saving sets their times to now, so the file's are put back afterwards."""
    model, quote = type(rows[0]), connection.ops.quote_name
    stamps: dict[Any, list[Any]] = {
        field.column: [field.get_db_prep_save(getattr(row, field.attname), connection) for row in rows]
        for field in model._meta.concrete_fields
        if getattr(field, "auto_now", False) or getattr(field, "auto_now_add", False)
    }
    table, key = quote(model._meta.db_table), quote(str(model._meta.pk.column))
    with turn(party), connection.cursor() as cursor:
        model._default_manager.bulk_create(rows)
        for column, times in stamps.items():
            kept = [(then, row.pk) for then, row in zip(times, rows, strict=True) if then]
            cursor.executemany(f"UPDATE {table} SET {quote(column)} = %s WHERE {key} = %s", kept)


def abandon(party: Party) -> None:
    for table in reversed(tables().values()):
        ids = list(table.rows_of(party.pk).values_list("pk", flat=True))
        for start in range(0, len(ids), BATCH):
            with _turn():
                table.model._default_manager.filter(pk__in=ids[start : start + BATCH]).only("pk").delete()
