"""Why a command could not use the disk or the database, in one sentence."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection

TRIAL_SIZE = 4 * 2**20


def _fault_of_folder(folder: Path) -> str:
    try:
        with TemporaryFile(dir=folder) as trial:
            trial.write(os.urandom(TRIAL_SIZE))  # zeros would take no room on a disk that compresses
    except OSError as error:
        return f"The data folder {folder} cannot be written to: {error.strerror}."
    for file in folder.glob("akkad.sqlite3*"):
        if not os.access(file, os.R_OK | os.W_OK):
            return f"The database's file {file} is read-only, or belongs to another user."
    return ""


def _cause_of(error: OSError | DatabaseError) -> str:
    """SQLite's words for a full or read-only folder do not name it, so the folder is tried first."""
    is_local = isinstance(error, OSError) or connection.vendor == "sqlite"
    if is_local and settings.configured and (fault := _fault_of_folder(settings.AKKAD_DATA)):
        return fault
    if isinstance(error, OSError):
        return f"{error.filename or 'A file'} cannot be used: {error.strerror or error}."
    advice = "Check AKKAD_DATA and DATABASE_URL; `akkad migrate` prepares a new database."
    return f"The database cannot be used ({str(error).splitlines()[0]}). {advice}"


@contextmanager
def in_one_sentence() -> Iterator[None]:
    try:
        yield
    except (OSError, DatabaseError) as error:
        raise CommandError(_cause_of(error)) from None


def insist_on_unicode() -> None:
    """In any other encoding, PostgreSQL refuses JSON with a cuneiform sign or a dash in it."""
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        cursor.execute("SHOW server_encoding")
        [encoding] = cursor.fetchone()
    if encoding != "UTF8":
        raise CommandError(
            f"The database's encoding is {encoding}, and must be UTF8: make one with "
            "`createdb --encoding=UTF8 --locale=C.UTF-8 --template=template0 --owner=akkad akkad`."
        )
