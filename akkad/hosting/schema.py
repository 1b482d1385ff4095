"""The tables as a list of migrations leaves them, so that older data needs no code of its own."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.apps import apps
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

Step = tuple[str, str]  # a migration: its app and its name
Table = type[Model]


def applied_steps() -> list[Step]:
    installed = {app.label for app in apps.get_app_configs()}
    return sorted(step for step in MigrationRecorder(connection).applied_migrations() if step[0] in installed)


def unknown(steps: Collection[Step]) -> str:
    """Names a migration that this version lacks, if there is one."""
    known = MigrationLoader(None).disk_migrations
    return next((".".join(step) for step in steps if step not in known), "")


def tables_after(steps: Collection[Step]) -> dict[str, Table]:
    state = MigrationLoader(None).project_state(list(steps))
    models = state.apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if model._meta.managed and not model._meta.proxy}


@contextmanager
def one_moment() -> Iterator[None]:
    """Every read inside sees the database as it was at the first. Unlike `atomic`, it holds up no writer."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
