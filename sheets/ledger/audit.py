"""Checks that the sheets are what the ledger says, and the rolls what their secrets give."""

from collections.abc import Iterator
from typing import Any

from akkad.rules.store import Store
from sheets.ledger.dice import derive_roll
from sheets.models import Party, Sheet, Status
from sheets.models.party import seal_of
from sheets.models.sheet import APPROVED, EDITABLE

# A player edits these freely, also after an approval is undone.
UNGUARDED = (*EDITABLE, Status.DISCARDED)
BATCH = 200


def _follows(recorded: dict[str, Any], found: dict[str, Any]) -> bool:
    return recorded == found or (recorded["status"] in UNGUARDED and found["status"] in UNGUARDED)


def sheet_faults(sheet: Sheet) -> Iterator[str]:
    name, last_act, recorded = f"{sheet} (sheet {sheet.pk})", None, None
    chain = sheet.changes.order_by("act", "pk").values_list("act", "before", "after")
    for act, before, after in chain.iterator(BATCH):
        if recorded and not _follows(recorded, sheet.upgraded(before)):
            yield f"{name} changed outside the log, between entries {last_act} and {act}."
        last_act, recorded = act, sheet.upgraded(after)
    if recorded:
        if not _follows(recorded, sheet.snapshot):
            yield f"{name} is not as its last entry, {last_act}, left it."
    elif sheet.status in APPROVED or (sheet.is_store and sheet.store != Store()):
        yield f"{name} has no entry in the log to account for it."


def roll_faults(party: Party) -> Iterator[str]:
    secrets, results = {seal_of(party.dice_secret): party.dice_secret}, {}
    for revealed in party.revealed_secrets.all():
        secrets[revealed.seal] = revealed.secret
        if seal_of(revealed.secret) != revealed.seal:
            yield f"The secret revealed as “{revealed}” does not match its seal."
    for roll in party.rolls.iterator(BATCH):
        results[roll.ref] = roll.result
        # A campaign's file leaves its unrevealed secret behind, so a restored one has rolls with none.
        if roll.seal in secrets and derive_roll(secrets[roll.seal], roll.key, roll.sides) != roll.result:
            yield f"Roll {roll.ref} is not what its secret gives."
    for act, thrown in party.acts.values_list("pk", "rolls").iterator(BATCH):
        if any(results.get(one["ref"]) != one["result"] for one in thrown):
            yield f"Entry {act} shows a roll that the dice log does not."


def faults(party: Party) -> Iterator[str]:
    for sheet in party.sheets.order_by("pk"):
        yield from sheet_faults(sheet)
    yield from roll_faults(party)
