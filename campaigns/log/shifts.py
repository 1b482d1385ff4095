"""How a sheet differs between two snapshots, in words."""

from collections import Counter
from typing import Any

from akkad.rules.store import Store
from akkad.systems.grancrest.changes import changes
from sheets.models import Sheet, SheetKind, Status
from sheets.systems import system_of


def _of_store(before: Store, after: Store) -> list[str]:
    had, has = (Counter(piece.name for piece in store.gear) for store in (before, after))
    was = {piece.id: piece.condition for piece in before.gear}
    return [
        *[f"Aurums: {before.aurums:,} → {after.aurums:,}"] * (before.aurums != after.aurums),
        *(f"Removed {name}" for name in (had - has).elements()),
        *(f"Added {name}" for name in (has - had).elements()),
        *(
            f"{piece.name} condition: {was[piece.id]} → {piece.condition}"
            for piece in after.gear
            if was.get(piece.id, piece.condition) != piece.condition
        ),
    ]


def shifts(sheet: Sheet, before: dict[str, Any], after: dict[str, Any]) -> list[str]:
    """It may name private numbers, so it is for a GM or the sheet's player."""
    before, after = sheet.upgraded(before), sheet.upgraded(after)
    if before == after:
        return []
    was, now = before["state"], after["state"]
    if sheet.is_character:
        system = system_of(sheet)
        lines = [*system.differences(was, now), *system.consequences(was, now)]
        if before["status"] != after["status"]:
            lines.insert(0, f"{Status(before['status']).label} → {Status(after['status']).label}")
    elif sheet.is_store:
        lines = _of_store(sheet.codec.load(was), sheet.codec.load(now))
    elif sheet.kind == SheetKind.COUNTRY:
        lines = list(changes(sheet.codec.load(was), sheet.codec.load(now)))
    else:
        lines = []
    return lines or ["Goes back to how it stood"]
