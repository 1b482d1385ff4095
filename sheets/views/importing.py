"""The page where a post is pasted or a file uploaded."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from akkad.rules.refusal import Refusal
from akkad.web.requests import Request, go
from sheets.access import own_sheet
from sheets.builder.importing import Stage, import_draft
from sheets.builder.views import asked_party, my_parties
from sheets.fields import ProseField, once_of
from sheets.forum.reading.reader import LONGEST_POST
from sheets.models import Party, Sheet

LARGEST_FILE = 256 * 1024
TOO_LARGE = f"That file is over {LARGEST_FILE // 1024} KB, far more than one sheet."


class ImportForm(forms.Form):
    post = ProseField(
        rows=12,
        label="The post",
        max_length=LONGEST_POST,
        required=False,
        strip=False,  # a message gives line numbers, which must be those of the box
        help_text="One character, as BBCode, Markdown or text copied from the page.",
    )
    file = forms.FileField(
        label="Or a file",
        required=False,
        help_text=f"A sheet's JSON, or a post saved as text. Up to {LARGEST_FILE // 1024} KB.",
    )
    campaign = forms.ChoiceField(required=False, help_text="Its homebrew and house rules are used.")
    stage = forms.TypedChoiceField(
        label="The character is",
        choices=[
            (Stage.AS_WRITTEN.value, "Whatever the sheet shows"),
            (Stage.NEW.value, "New: leave out any progress"),
            (Stage.IN_PLAY.value, "Already in play"),
        ],
        coerce=Stage,
        empty_value=Stage.AS_WRITTEN,
        required=False,
    )

    def __init__(self, parties: Sequence[Party], *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        choices = [("", "None yet"), *((party.pk, party.name) for party in parties)]
        self.fields["campaign"].choices = choices  # type: ignore[attr-defined]

    def text(self) -> str:
        post: str = self.cleaned_data["post"]
        upload = self.cleaned_data["file"]
        if bool(post.strip()) == bool(upload):
            raise Refusal("Paste a post or choose a file, but not both." if upload else "Paste a post first.")
        if not upload:
            return post
        if upload.size > LARGEST_FILE:
            raise Refusal(TOO_LARGE)
        try:
            return str(upload.read(), "utf-8-sig")
        except UnicodeDecodeError:
            raise Refusal("That file is not UTF-8 text. Open it, copy the sheet and paste it here.") from None


@login_not_required
@never_cache
@require_http_methods(["GET", "POST"])
def import_sheet(request: Request) -> HttpResponse:
    parties = my_parties(request)
    asked = asked_party(request, parties)
    form = ImportForm(
        parties, request.POST or None, request.FILES or None, initial={"campaign": asked and asked.pk}
    )
    if form.is_valid():
        given = form.cleaned_data
        party = next((party for party in parties if str(party.pk) == given["campaign"]), None)
        try:
            sheet = import_draft(request, once_of(request), form.text(), party, given["stage"])
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, f"{sheet} is a draft now. Check it against your sheet.")
            return go(request, reverse("sheets:builder", args=[sheet.pk]))
    return render(request, "builder/import.html", {"form": form, "has_campaigns": bool(parties)})


import_sheet.too_large = TOO_LARGE  # type: ignore[attr-defined]


@login_not_required
@require_POST
def notes_read(request: Request, pk: int) -> HttpResponse:
    Sheet.objects.filter(pk=own_sheet(request, pk).pk).update(import_notes=[])
    return HttpResponse() if request.htmx else redirect("sheets:builder", pk)
