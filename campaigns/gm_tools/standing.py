"""Benching, retiring, killing and bringing back a character."""

from akkad.rules.refusal import Refusal
from akkad.rules.wording import listed
from sheets.ledger.writer import Ledger
from sheets.models import Act, Status
from sheets.systems import system_of

DEEDS = {
    Status.ACTIVE: "returns to play",
    Status.BENCHED: "is benched",
    Status.RETIRED: "retires",
    Status.DEAD: "falls",
}


def set_standing(ledger: Ledger, sheet_id: int, status: Status, note: str = "") -> Act:
    sheet = ledger.sheet(sheet_id)
    if not sheet.is_approved or sheet.status == status:
        raise Refusal(f"{sheet} is “{sheet.get_status_display()}” now. Reload the page.")
    deed = DEEDS[status]
    if status == Status.DEAD:
        deed = system_of(sheet).fall(ledger, sheet)
    elif sheet.status == Status.DEAD:
        deed = listed(["is revived", deed, *system_of(sheet).revive(ledger, sheet)])
    sheet.status = status
    return ledger.record(Act.Kind.STANDING, f"{sheet} {deed}.", note=note)
