"""A campaign as gzipped JSON lines: a header, a line for each row, and the count of rows.

A row points at another by its place in that table, so the same campaign gives the same file anywhere.
"""

import gzip
import json
from collections.abc import Iterator
from typing import IO, Any

from django.db import transaction
from django.db.models import F, Model, Q, QuerySet
from django.db.models.functions import Coalesce

from campaigns.portable.tables import FORMAT, VERSION, Table, plain, tables
from sheets.ledger.writer import lock
from sheets.models import Sheet, Status

PRIVATE = Q(status__in=(Status.DRAFT, Status.RETURNED, Status.DISCARDED))


def _rows(table: Table, party_id: int) -> QuerySet[Any, dict[str, Any]]:
    rows = table.model._default_manager.filter(**{table.to_party: party_id}).order_by("pk")
    names = ["pk", *(column.name for column in table.columns)]
    if table.model is Sheet:
        return rows.exclude(PRIVATE).values(*names, player=Coalesce(F("owner__username"), F("claim__player")))
    return rows.values(*names)


def _lines(party_id: int) -> Iterator[dict[str, Any]]:
    yield {"format": FORMAT, "version": VERSION}
    places: dict[type[Model] | str | None, dict[int, int]] = {}
    for table in tables().values():
        placed = places[table.model] = {}
        links = [column for column in table.columns if column.is_relation]
        for row in _rows(table, party_id).iterator(500):
            pk = row.pop("pk")
            row |= {link.name: places[link.related_model].get(row[link.name]) for link in links}
            # What hangs on a private draft stays behind with it.
            if all(link.null or row[link.name] for link in links):
                placed[pk] = len(placed) + 1
                yield {"table": table.name, "row": row}
    yield {"rows": sum(map(len, places.values()))}


@transaction.atomic
def pack(party_id: int, file: IO[bytes]) -> None:
    lock(party_id, even_archived=True)
    with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as packed:
        for line in _lines(party_id):
            packed.write(json.dumps(line, sort_keys=True, default=plain).encode() + b"\n")
