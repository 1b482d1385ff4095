from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.timezone import now

from akkad.rules.refusal import Refusal
from akkad.web.lookups import Lookup
from akkad.web.queries import Prepared, update_where
from sheets.access import is_own
from sheets.builder.form import DraftForm
from sheets.builder.standing import faults_to_keep
from sheets.models import Party, Sheet, Status

STORY = ("name", "title", "biography")


class EditedElsewhere(Exception):
    """Saving would overwrite what another tab or device has saved."""


def _contents(sheet: Sheet) -> dict[str, Any]:
    return {"state": sheet.json, **{name: getattr(sheet, name) for name in ("party_id", "status", *STORY)}}


def late_edit(sheet: Sheet, form: DraftForm) -> Refusal:
    """For a builder left open while its sheet was approved. The story is still its player's to edit."""
    if not sheet.is_approved:
        return Refusal(f"{sheet} is no longer a draft, so this change was not saved. Reload the page.")
    form.is_valid()
    given = form.cleaned_data
    is_latest = given.get("version") == sheet.version - 1 or str(given.get("tab")) == sheet.edited_in
    story = {name: given[name] for name in STORY if is_latest and form.sent(name) and given[name]}
    Sheet.objects.filter(pk=sheet.pk).update(**story)
    kept = "Your name, title and biography are saved" if story else "This change was not saved"
    return Refusal(
        f"The GM has approved {sheet}, so its numbers are locked. {kept}. Reload to see the sheet."
    )


@Prepared
def _with_party(pk: int) -> QuerySet[Sheet]:
    return Sheet.objects.select_related("party").filter(pk=pk)


@Lookup
def own_draft(request: HttpRequest, pk: int) -> Sheet | None:
    sheet = _with_party.first(pk)
    return sheet if sheet and sheet.is_editable and is_own(request, sheet) else None


def save_draft(sheet: Sheet, form: DraftForm, parties: Sequence[Party], pressed: Mapping[str, str]) -> None:
    """Saves every field that could be read. The version moves only if something changed."""
    given = form.cleaned_data
    if not (form.sent("version") and form.sent("tab")):
        raise Refusal("That form is incomplete. Reload the page.")
    if (
        given["version"] != sheet.version
        and str(given["tab"]) != sheet.edited_in
        and "overwrite" not in pressed
    ):
        raise EditedElsewhere
    before, submitted_with = _contents(sheet), faults_to_keep(sheet)
    for name in filter(form.sent, STORY):
        setattr(sheet, name, given[name])
    if form.sent("campaign") and given["campaign"] != sheet.party_id and not sheet.is_pledged:
        sheet.party = next((party for party in parties if party.pk == given["campaign"]), None)
        sheet.status = Status.DRAFT
    form.write(sheet, pressed)
    if faults_to_keep(sheet) - submitted_with:
        sheet.status = Status.DRAFT  # nobody has asked the GM for this exception
    changed = {name: value for name, value in _contents(sheet).items() if value != before[name]}
    if changed or "overwrite" in pressed:
        # No lock is held, so the row must still be as it was read.
        as_read = {"id": sheet.pk, "version": sheet.version, "status": before["status"]}
        sheet.version += 1
        changed |= {"version": sheet.version, "edited_in": str(given["tab"]), "updated": now()}
        if not update_where(Sheet, as_read, changed):
            raise EditedElsewhere
