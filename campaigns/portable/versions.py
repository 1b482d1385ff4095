"""The versions of a campaign file. A new table or column needs none; one that changes its meaning does."""

from collections.abc import Iterator
from typing import Any

from sheets.prose.literal import as_prose

Rows = Iterator[tuple[str, dict[str, Any]]]  # each with the name of its table
WERE_PLAIN = {
    "sheets.sheet": "biography",
    "campaigns.chapter": "summary",
    "battles.postedorder": "prose",
    "battles.shelvedorder": "prose",
    "battles.battlestep": "prose",
}


def _part_kind_from_status(rows: Rows) -> Rows:
    game = ""
    for table, row in rows:
        if table == "sheets.party":
            game = row["system"]
        elif table == "sheets.sheet" and row["status"] in ("store", "country", "field", "tracker"):
            row |= {"kind": row["status"], "status": "", "system": game}
        yield table, row


def _plain_text_as_prose(rows: Rows) -> Rows:
    """What is not text is passed on, for the inspection to refuse."""
    for table, row in rows:
        if isinstance(plain := row.get(column := WERE_PLAIN.get(table, "")), str):
            row[column] = as_prose(plain)
        elif isinstance(plain, dict):
            row[column] = {
                key: as_prose(text) if isinstance(text, str) else text for key, text in plain.items()
            }
        yield table, row


UPGRADES = [_part_kind_from_status, _plain_text_as_prose]  # the first is from version 1 to 2
FORMAT, VERSION = "akkad-campaign", len(UPGRADES) + 1


def upgraded(rows: Rows, version: int) -> Rows:
    for upgrade in UPGRADES[version - 1 :]:
        rows = upgrade(rows)
    return rows
