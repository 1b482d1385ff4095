"""The versions of a campaign file. A new table or column needs none; one that changes its meaning does."""

from collections.abc import Iterator
from typing import Any

Rows = Iterator[tuple[str, dict[str, Any]]]  # each with the name of its table


def _part_kind_from_status(rows: Rows) -> Rows:
    game = ""
    for table, row in rows:
        if table == "sheets.party":
            game = row["system"]
        elif table == "sheets.sheet" and row["status"] in ("store", "country", "field", "tracker"):
            row |= {"kind": row["status"], "status": "", "system": game}
        yield table, row


UPGRADES = [_part_kind_from_status]  # the first is from version 1 to 2
FORMAT, VERSION = "akkad-campaign", len(UPGRADES) + 1


def upgraded(rows: Rows, version: int) -> Rows:
    for upgrade in UPGRADES[version - 1 :]:
        rows = upgrade(rows)
    return rows
