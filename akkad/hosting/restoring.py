"""Bringing a backup back. One transaction builds its tables and fills them, so a fault changes nothing."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.apps import apps
from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from akkad.hosting.backups import BATCH, FORMAT, MANIFEST, Contents, Manifest, Progress
from akkad.hosting.schema import Step, Table, applied_steps, tables_after, unknown

UNREADABLE = (BadZipFile, zlib.error, EOFError, NotImplementedError, KeyError, TypeError, ValueError)
UNFIT = (ValidationError, DataError, IntegrityError)
# Rows that a site has before anyone has used it.
FURNITURE = ("django_content_type", "auth_permission", "background_heartbeat", "channels_pushkeys")


@contextmanager
def _opened(path: Path) -> Iterator[ZipFile]:
    try:
        with ZipFile(path) as archive:
            yield archive
    except OSError as error:
        raise CommandError(f"{path} cannot be read: {error.strerror}. Nothing was changed.") from None
    except (*UNREADABLE, *UNFIT) as error:
        cause = str(error).partition("\n")[0].strip("\"'.")
        raise CommandError(
            f"{path} is damaged, or is no backup of Akkad ({cause}). Nothing was changed."
        ) from None


def inspect(path: Path) -> Manifest:
    with _opened(path) as archive:
        if damaged := archive.testzip():
            raise BadZipFile(f"{damaged} fails its checksum")
        described = json.loads(archive.read(MANIFEST))
        if described["format"] > FORMAT or unknown([(app, name) for app, name in described["migrations"]]):
            raise CommandError(f"{path} was made by a newer Akkad. Upgrade first. Nothing was changed.")
        return Manifest.model_validate(described)


def is_in_use(steps: list[Step]) -> bool:
    tables = tables_after(steps).items()
    return any(table._base_manager.exists() for name, table in tables if name not in FURNITURE)


def _rebuild(steps: list[Step]) -> dict[str, Table]:
    """Leaves empty tables, as the backup's version had them."""
    standing = [*tables_after(applied_steps()), MigrationRecorder.Migration._meta.db_table]
    cascade = "CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for name in standing:
            cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(name)} {cascade}")
    executor = MigrationExecutor(connection)
    # Given an earlier step as a target too, the executor would walk back to it.
    earlier = {parent.key for step in steps for parent in executor.loader.graph.node_map[step].parents}
    executor.migrate([step for step in steps if step not in earlier])
    tables = tables_after(steps)
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(tables)))
    connection.check_constraints()  # on PostgreSQL this defers again those that a migration made immediate
    return tables


def _fill(archive: ZipFile, name: str, table: Table, contents: Contents) -> Iterator[int]:
    """Gives the size of each batch. Plain SQL, because saving a model would stamp it with today's date."""
    by_name = {field.attname: field for field in table._meta.local_fields}
    fields, quote = [by_name[column] for column in contents.columns], connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    insert = f"INSERT INTO {quote(name)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    with archive.open(f"{name}.jsonl") as file, connection.cursor() as cursor:
        while lines := list(islice(file, BATCH)):
            rows = [
                [
                    field.get_db_prep_save(field.to_python(value), cursor.db)
                    for field, value in zip(fields, json.loads(line), strict=True)
                ]
                for line in lines
            ]
            cursor.executemany(insert, rows)
            yield len(rows)
    if (found := table._base_manager.count()) != contents.rows:
        raise ValueError(f"{name} has {found:,} rows of {contents.rows:,}")


def restore(path: Path, manifest: Manifest, tell: Progress) -> None:
    with _opened(path) as archive, connection.constraint_checks_disabled(), transaction.atomic():
        tables, done, told = _rebuild(manifest.migrations), 0, 0
        for name, table in tables.items():
            for count in _fill(archive, name, table, manifest.tables[name]):
                done += count
                if (percent := 100 * done // manifest.rows) >= told + 10 or done == manifest.rows:
                    tell(f"{percent:3}%  {done:,} of {manifest.rows:,} rows")
                    told = percent
        connection.check_constraints()
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
                cursor.execute(statement)


@transaction.atomic
def forget_the_moment() -> None:
    """What was about to happen when the backup was made must not happen now. Each model says what that is."""
    for model in apps.get_models():
        if after_restore := getattr(model, "after_restore", None):
            after_restore()
