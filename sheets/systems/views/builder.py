from collections.abc import Mapping
from dataclasses import asdict
from typing import Any
from uuid import uuid4

from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from akkad.systems.entries import read
from akkad.web.rates import unmetered
from akkad.web.requests import Request, go
from sheets.access import own_sheet
from sheets.builder.autosave import EditedElsewhere, late_edit, own_draft, save_draft
from sheets.builder.form import DraftForm
from sheets.builder.standing import standing_of
from sheets.fields import complaints
from sheets.models import Sheet, Status
from sheets.systems.forms import EntryForm
from sheets.systems.games import game_of


class GameDraftForm(DraftForm):
    def __init__(self, sheet: Sheet, data: QueryDict | None = None) -> None:
        story = {"name": sheet.name, "title": sheet.title, "biography": sheet.biography}
        super().__init__(data, initial=story | {"version": sheet.version, "tab": uuid4()})
        system = game_of(sheet)
        asked = [entry for entry in system.entries if entry.name in system.game.built_from]
        self.numbers = EntryForm(asked, data, sheet.json)

    def write(self, sheet: Sheet, pressed: Mapping[str, str]) -> None:
        sheet.content = read(game_of(sheet).game.character, asdict(sheet.content) | self.numbers.values)


def _summary(sheet: Sheet) -> dict[str, Any]:
    system = game_of(sheet)
    return {"sheet": sheet, "verdict": system.check(sheet, sheet.book), **system.figures(sheet)}


@unmetered
@login_not_required
@never_cache
@require_http_methods(["GET", "POST"])
def builder(request: Request, pk: int) -> HttpResponse:
    if request.method == "GET":
        sheet = own_sheet(request, pk)
        if not sheet.is_editable:
            return redirect(sheet)
        context = _summary(sheet) | standing_of(sheet) | {"form": GameDraftForm(sheet)}
        return render(request, "systems/builder.html", context)
    if draft := own_draft(request, pk):
        return _autosave(request, draft)
    raise late_edit(own_sheet(request, pk), DraftForm(request.POST))


def _autosave(request: Request, sheet: Sheet) -> HttpResponse:
    form, sent = GameDraftForm(sheet, request.POST), request.POST.dict()
    unread = complaints(form) + complaints(form.numbers)
    was_waiting = sheet.status == Status.SUBMITTED
    try:
        save_draft(sheet, form, [], sent)
    except EditedElsewhere:
        return render(request, "builder/conflict.html", {"sheet": sheet})
    if not unread and sent.get("then") == "submit":
        return go(request, reverse("campaigns:submit", args=[sheet.pk]))
    if not request.htmx:
        return go(request, request.path)
    standing = standing_of(sheet, str(sent.get("standing", "")), was_waiting)
    faults = {"unread": unread, "unread_boxes": form.numbers.errors.items()}
    return render(request, "systems/live.html", _summary(sheet) | standing | faults)
