"""A campaign as gzipped JSON lines: a header, a line for each row, and the count of rows.

A row points at another by its place in that table, so the same campaign gives the same file anywhere.
"""

import gzip
import json
from collections.abc import Iterator
from typing import IO, Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from akkad.hosting.schema import one_moment
from campaigns.portable.limits import Gauge, TooLarge, require_small_file
from campaigns.portable.tables import Table, plain, tables
from campaigns.portable.versions import FORMAT, VERSION
from sheets.models import Change, Member, Sheet, Status

BATCH = 20  # a row can be megabytes
Places = dict[Any, dict[int, int]]  # by model, then by id


def _carried(table: Table, party_id: int) -> QuerySet[Any]:
    """A draft is private until it is submitted, unless it is a rebuild or the log speaks of it."""
    rows = table.rows_of(party_id)
    if table.model is not Sheet:
        return rows
    private = Q(status=Status.DISCARDED) | Q(status=Status.DRAFT, rebuilds=None)
    return rows.filter(~private | Exists(Change.objects.filter(sheet=OuterRef("pk"))))


def _places(party_id: int) -> Places:
    places: Places = {}
    for table in tables().values():
        needed = [link for link in table.links.values() if not link.null]
        placed = places[table.model] = {}
        for pk, *ids in (
            _carried(table, party_id).values_list("pk", *(link.name for link in needed)).iterator()
        ):
            # What hangs on a private draft stays behind with it.
            if all(one in places[link.related_model] for link, one in zip(needed, ids, strict=True)):
                placed[pk] = len(placed) + 1
    return places


def _rows(table: Table, party_id: int, places: Places) -> Iterator[dict[str, Any]]:
    wanted: dict[str, Any] = {name: column.name for name, column in table.columns.items()}
    if table.carried.player:
        # Someone who has left the campaign is not named, so gets no link back into it.
        seat = Member.objects.filter(party=party_id, user=OuterRef(table.carried.player))
        wanted["player"] = Coalesce(Subquery(seat.values("user__username")), F("claim__player"))
    for pk, *values in _carried(table, party_id).values_list("pk", *wanted.values()).iterator(BATCH):
        if pk in places[table.model]:
            row = dict(zip(wanted, values, strict=True))
            yield row | {
                name: places[link.related_model].get(row[name]) for name, link in table.links.items()
            }


def _line(data: dict[str, Any]) -> bytes:
    return json.dumps(data, sort_keys=True, default=plain).encode() + b"\n"


def pack(party_id: int, file: IO[bytes], any_size: bool = False) -> None:
    """Raises `TooLarge` for what no site would restore, unless told not to. It holds up no writer."""
    gauge = Gauge()
    with one_moment(), gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as packed:
        packed.write(_line({"format": FORMAT, "version": VERSION}))
        places = _places(party_id)
        for table in tables().values():
            for row in _rows(table, party_id, places):
                length = packed.write(_line({"table": table.name, "row": row}))
                try:
                    gauge.count(
                        length, table.carried.bulky, map(row.__getitem__, table.carried.packed.split())
                    )
                    require_small_file(file.tell())
                except TooLarge:
                    if not any_size:
                        raise
        packed.write(_line({"rows": gauge.rows}))
    if not any_size:
        require_small_file(file.tell())
