from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction

from akkad.rules.refusal import Refusal
from sheets.builder.form import DraftForm
from sheets.models import Party, Sheet, Status

STORY = ("name", "title", "biography")


class EditedElsewhere(Exception):
    """Saving would overwrite what another tab or device has saved."""


def _contents(sheet: Sheet) -> list[Any]:
    return [sheet.state, sheet.party_id, *(getattr(sheet, name) for name in STORY)]


@transaction.atomic
def save_draft(pk: int, form: DraftForm, parties: Sequence[Party], pressed: Mapping[str, str]) -> Sheet:
    """Saves every field that could be read. The version moves only if something changed."""
    sheet = Sheet.objects.select_for_update(of=["self"]).select_related("party").get(pk=pk)
    given = form.cleaned_data
    if not sheet.is_editable:
        state = "was approved, so its numbers are locked" if sheet.is_approved else "was discarded"
        raise Refusal(f"{sheet} {state}. This change was not saved.")
    if not (form.sent("version") and form.sent("tab")):
        raise Refusal("That form is incomplete. Reload the page.")
    if (
        given["version"] != sheet.version
        and str(given["tab"]) != sheet.edited_in
        and "overwrite" not in pressed
    ):
        raise EditedElsewhere
    before = _contents(sheet)
    for name in filter(form.sent, STORY):
        setattr(sheet, name, given[name])
    if form.sent("campaign") and given["campaign"] != sheet.party_id and not sheet.is_pledged:
        sheet.party = next((party for party in parties if party.pk == given["campaign"]), None)
        sheet.status = Status.DRAFT
    form.write(sheet, pressed)
    if _contents(sheet) != before or "overwrite" in pressed:
        sheet.version += 1
        sheet.edited_in = str(given["tab"])
        sheet.save()
    return sheet
