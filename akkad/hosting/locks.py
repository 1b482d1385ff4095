"""Taking turns, for processes that start at the same moment."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.files import locks
from django.db import connection

SCHEMA_LOCK = int.from_bytes(b"akkad")


@contextmanager
def alone_in_folder(job: str) -> Iterator[None]:
    with (settings.AKKAD_DATA / f"{job}.lock").open("w") as file:
        locks.lock(file, locks.LOCK_EX)
        yield


@contextmanager
def alone_with_schema() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with alone_in_folder("schema"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [SCHEMA_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [SCHEMA_LOCK])
