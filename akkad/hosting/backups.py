"""A backup is a zip file for either database: a manifest, and each table with a row of JSON to a line."""

import json
import os
from base64 import b64encode
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone
from pydantic import BaseModel

from akkad.hosting.schema import Step, Table, applied_steps, one_moment, tables_after, unknown

FORMAT = 1
MANIFEST = "manifest.json"
BATCH = 500

Progress = Callable[[str], object]


class Contents(BaseModel):
    columns: list[str]
    rows: int


class Manifest(BaseModel):
    format: int
    made: datetime
    migrations: list[Step]
    tables: dict[str, Contents]

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables.values())


def steps_of_this_database() -> list[Step]:
    steps = applied_steps()
    if newer := unknown(steps):
        raise CommandError(
            f"This database belongs to a newer Akkad (it has {newer}). "
            "Upgrade Akkad, or restore an older backup into an empty database."
        )
    return steps


def new_path(occasion: str = "akkad", folder: Path | None = None) -> Path:
    if folder is None:
        folder = settings.AKKAD_DATA / "backups"
        folder.mkdir(exist_ok=True)
    return folder / f"{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}.zip"


def _as_text(value: object) -> str:
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _write_table(archive: ZipFile, name: str, table: Table) -> Contents:
    contents = Contents(columns=[field.attname for field in table._meta.local_fields], rows=0)
    with archive.open(f"{name}.jsonl", "w", force_zip64=True) as file:
        for row in table._base_manager.order_by("pk").values_list(*contents.columns).iterator(BATCH):
            file.write(f"{json.dumps(row, default=_as_text)}\n".encode())
            contents.rows += 1
    return contents


def _write(archive: ZipFile) -> Manifest:
    with one_moment():
        if not (steps := steps_of_this_database()):
            raise CommandError(
                "This database is empty. Give AKKAD_DATA and DATABASE_URL as the site has them."
            )
        tables = {name: _write_table(archive, name, table) for name, table in tables_after(steps).items()}
    manifest = Manifest(format=FORMAT, made=timezone.now(), migrations=steps, tables=tables)
    archive.writestr(MANIFEST, manifest.model_dump_json())
    return manifest


def back_up(path: Path) -> Manifest:
    """The file appears only once it is whole and on the disk."""
    if path.exists():
        raise CommandError(f"{path} exists already. Give another name.")
    try:
        with TemporaryDirectory(prefix=".unfinished-", dir=path.parent) as folder:
            unfinished = Path(folder, path.name)
            unfinished.touch(mode=0o600)  # it holds password hashes and dice secrets
            with unfinished.open("wb") as file:
                with ZipFile(file, "w", ZIP_DEFLATED) as archive:
                    manifest = _write(archive)
                os.fsync(file)
            unfinished.rename(path)
    except OSError as error:
        raise CommandError(f"The backup cannot be written to {path}: {error.strerror}.") from None
    return manifest
