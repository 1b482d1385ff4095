"""A player whose character has died may bring a new one at the company's level."""

from statistics import median_low

from django.db.models import Q

from sheets.models import Act, Change, Sheet, Status
from sheets.models.party import AKKAD

# Of a `Change`.
DEATH = Q(sheet__status=Status.DEAD, after__status=Status.DEAD) & ~Q(before__status=Status.DEAD)
JOINING = Q(act__kind=Act.Kind.APPROVAL, before__status=Status.SUBMITTED, after__status=Status.ACTIVE)


def is_owed_a_character(approved: list[Sheet], user_id: int | None) -> bool:
    """Each death is answered by the next of that player's characters to be approved."""
    if not user_id or not any(
        sheet.owner_id == user_id and sheet.status == Status.DEAD for sheet in approved
    ):
        return False
    theirs = Change.objects.filter(sheet__party=approved[0].party_id, sheet__owner=user_id, act__undone=False)
    moves = theirs.filter(DEATH | JOINING).exclude(act__kind=Act.Kind.UNDO).order_by("act")
    moved = list(moves.values_list("sheet", "after__status"))
    last_death = {sheet: place for place, (sheet, status) in enumerate(moved) if status == Status.DEAD}
    owed = 0
    for place, (sheet, status) in enumerate(moved):
        owed = owed + (last_death[sheet] == place) if status == Status.DEAD else max(0, owed - 1)
    return owed > 0


def is_successor(sheet: Sheet, approved: list[Sheet]) -> bool:
    return not (sheet.rebuilds_id or sheet.veteran) and is_owed_a_character(approved, sheet.owner_id)


def company_level(sheets: list[Sheet]) -> int | None:
    """The middle level of those in play or, if none is, of the rest. The other games have no head start."""
    ours = [sheet for sheet in sheets if sheet.system == AKKAD]
    counted = [sheet for sheet in ours if sheet.status == Status.ACTIVE] or ours
    return median_low(sheet.glance.level for sheet in counted) if counted else None
