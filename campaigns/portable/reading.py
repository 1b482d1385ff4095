"""The rows of a campaign file, one at a time and in today's form."""

import gzip
from base64 import b64decode
from collections.abc import Iterator
from typing import IO, Any

from pydantic_core import from_json

from akkad.rules.refusal import Refusal
from campaigns.portable.limits import LONGEST_LINE, MOST_VALUES, Gauge
from campaigns.portable.tables import Table, tables
from campaigns.portable.versions import FORMAT, VERSION, upgraded

NOT_OURS = "That is not a campaign file. Choose the .akkad file from a campaign's Manage page."
NEWER = "That file is from a newer version of Akkad{}. Ask this site's host to upgrade first."


def _lines(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    with gzip.GzipFile(fileobj=file) as unpacked:
        yield from iter(lambda: unpacked.readline(LONGEST_LINE), b"")


class Reader:
    """Making one first reads the file to its end, where the checksum is, without parsing its rows."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self.gauge, lines = file, Gauge(), _lines(file)
        try:
            header = from_json(next(lines, b""))
        except (gzip.BadGzipFile, ValueError):
            raise Refusal(NOT_OURS) from None
        if not isinstance(header, dict) or header.get("format") != FORMAT or header["version"] < 1:
            raise Refusal(NOT_OURS)
        if header["version"] > VERSION:
            raise Refusal(NEWER.format(""))
        self._version, whole, last = header["version"], Gauge(), b""
        for line in lines:
            if last:
                whole.count(len(last))
            if line.count(b",") + line.count(b"[") > MOST_VALUES:
                raise ValueError(f"one row holds more than {MOST_VALUES:,} values")
            last = line
        if len(last) == LONGEST_LINE:
            whole.count(len(last))
        if from_json(last) != {"rows": whole.rows}:
            raise ValueError("rows are missing")
        self._count, self._length = whole.rows, 0

    def _as_written(self) -> Iterator[tuple[str, dict[str, Any]]]:
        for number, line in enumerate(_lines(self._file)):
            if 0 < number <= self._count:
                entry, self._length = from_json(line, allow_inf_nan=False), len(line)
                yield entry["table"], entry["row"]

    def __iter__(self) -> Iterator[tuple[Table, dict[str, Any]]]:
        for name, row in upgraded(self._as_written(), self._version):
            if (table := tables().get(name)) is None:
                raise Refusal(NEWER.format(f", or is damaged: it has a table called {name[:40]}"))
            known = table.columns.keys() | ({"player"} if table.carried.player else set())
            if unknown := row.keys() - known:
                raise Refusal(
                    NEWER.format(f", or is damaged: {name} has a column called {min(unknown)[:40]}")
                )
            packed = (b64decode(row[column]) for column in table.carried.packed.split() if column in row)
            self.gauge.count(self._length, table.carried.bulky, packed)
            yield table, row
