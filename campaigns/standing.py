"""Benching, retiring, killing and bringing back a character."""

from akkad.rules.commerce import has_room, receive
from akkad.rules.refusal import Refusal
from akkad.rules.wording import listed
from campaigns.results import fall
from sheets.ledger.writer import Ledger
from sheets.models import Act, Sheet, Status

DEEDS = {
    Status.ACTIVE: "returns to play",
    Status.BENCHED: "is benched",
    Status.RETIRED: "retires",
    Status.DEAD: "falls",
}


def _reclaim(ledger: Ledger, sheet: Sheet) -> list[str]:
    """The revived take back whatever of theirs is still in the store."""
    death = sheet.changes.filter(after__status=Status.DEAD).exclude(before__status=Status.DEAD).last()
    carried = {piece.id for piece in Sheet(state=death.before["state"]).character.gear} if death else set()
    store, names = ledger.store(), []
    for piece in store.store.gear:
        if piece.id in carried and has_room(sheet.character, ledger.book):
            store.store = store.store.take(piece.id)[0]
            sheet.character = receive(sheet.character, ledger.book, piece)
            names.append(piece.name)
    return names


def set_standing(ledger: Ledger, sheet_id: int, status: Status, note: str = "") -> Act:
    sheet = ledger.sheet(sheet_id)
    if not sheet.is_approved or sheet.status == status:
        raise Refusal(f"{sheet} is “{sheet.get_status_display()}” now. Reload the page.")
    deed = DEEDS[status]
    if status == Status.DEAD:
        deed += ", leaving all gear to the company store" if sheet.character.gear else ""
        fall(ledger, sheet)
    elif sheet.status == Status.DEAD:
        taken = _reclaim(ledger, sheet)
        deed = listed(["is revived", deed, *([f"takes back {listed(taken)}"] if taken else [])])
    sheet.status = status
    return ledger.record(Act.Kind.STANDING, f"{sheet} {deed}.", note=note)
