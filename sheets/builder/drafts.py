"""Starting, copying and discarding drafts. Drafts are outside the ledger."""

import secrets
from uuid import UUID

from django.db.models import Q
from django.http import HttpRequest

from akkad.rules.character import Character
from akkad.rules.creation.origins import origin
from akkad.rules.refusal import Refusal
from akkad.stored import CHARACTER
from akkad.web.rates import exceeded
from sheets.access import VISITOR, own_sheets
from sheets.models import Act, Change, Party, Sheet, Status
from sheets.pictures import KINDS, set_picture
from sheets.systems import require_same_game
from sheets.systems.adapter import State

MOST_DRAFTS = 100
START_RATE = "30/m"


def start_draft(
    request: HttpRequest, once: UUID, system: str, state: State, party: Party | None, costume: str = ""
) -> Sheet:
    """The same form sent twice gives the same draft."""
    require_same_game(system, party)
    mine = own_sheets(request)
    if started := mine.filter(edited_in=str(once)).first():
        return started
    if mine.editable().count() >= MOST_DRAFTS:
        raise Refusal(f"You have {MOST_DRAFTS} drafts, which is the limit. Discard one first.")
    if wait := exceeded(request, "drafts", START_RATE):
        raise Refusal(f"That is a lot of new drafts at once. Try again in {wait} seconds.")
    sheet = Sheet(party=party, system=system, state=state, edited_in=str(once), costume=costume)
    if request.user.is_authenticated:
        sheet.owner = request.user
    else:
        sheet.visitor = request.session.setdefault(VISITOR, secrets.token_hex(16))
    sheet.save()
    return sheet


def _first_state(sheet: Sheet) -> State:
    """A character in play as it was last submitted, not as it has grown. A veteran's start is estimated."""
    approvals = Change.objects.filter(
        Q(sheet=sheet) | Q(sheet__rebuilds=sheet),
        act__kind=Act.Kind.APPROVAL,
        act__undone=False,
        before__status=Status.SUBMITTED,
    )
    latest = approvals.select_related("sheet").order_by("pk").last()
    submitted = Sheet(system=sheet.system, state=latest.before["state"] if latest else sheet.state)
    if (latest.sheet if latest else sheet).veteran:
        submitted.character = origin(submitted.character, sheet.book)
    return dict(submitted.json)


def as_created(sheet: Sheet) -> Character:
    return CHARACTER.load(_first_state(sheet))


def duplicate(request: HttpRequest, once: UUID, original: Sheet, party: Party | None) -> Sheet:
    copy = start_draft(request, once, original.system, _first_state(original), party)
    copy.name = f"{original.name[:73]} (copy)" if original.name else ""
    copy.title, copy.biography, copy.costume = original.title, original.biography, original.costume
    copy.save(update_fields=["name", "title", "biography", "costume"])
    for kind in KINDS:
        if picture := original.pictures.filter(kind=kind).first():
            set_picture(copy, kind, bytes(picture.data))
    return copy


def set_discarded(sheet: Sheet, discarded: bool) -> None:
    """Discarding only hides a draft, so that it can be brought back."""
    sources = (Status.DRAFT, Status.RETURNED, Status.DISCARDED)
    status = Status.DISCARDED if discarded else Status.DRAFT
    if not Sheet.objects.filter(pk=sheet.pk, status__in=sources).update(status=status):
        raise Refusal(f"{sheet} has been submitted. Only a draft can be discarded or brought back.")
