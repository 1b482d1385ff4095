"""Where a draft stands with its GM, which can change while its builder is open."""

from typing import Any

from sheets.models import Sheet, Status
from sheets.systems import system_of

LAPSED = "lapsed"


def faults_to_keep(sheet: Sheet) -> set[str]:
    """What the GM would have to overlook. Empty unless the sheet is waiting for them."""
    if sheet.status != Status.SUBMITTED:
        return set()
    broken = {problem.message for problem in system_of(sheet).check(sheet, sheet.book).problems}
    return broken if sheet.name else {*broken, "It has no name."}


def standing_of(sheet: Sheet, shown: str = "", was_waiting: bool = False) -> dict[str, Any]:
    """`shown` is what the page says now. That a sheet has left the queue is said until it is submitted."""
    is_lapsed = sheet.status == Status.DRAFT and (was_waiting or shown == LAPSED)
    standing = LAPSED if is_lapsed else str(sheet.status)
    return {"standing": standing, "standing_is_new": standing != shown}
