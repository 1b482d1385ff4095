"""The GM's hand: awards, standing and corrections."""

from collections.abc import Sequence

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from akkad.rules.wording import counted, listed
from akkad.systems.entries import entries
from akkad.web.requests import SignedIn, go
from campaigns.gm_tools.forms import recipients_field
from campaigns.gm_tools.standing import set_standing
from campaigns.gm_tools.views import StandingForm, tools_page
from campaigns.notices.acts import writing
from campaigns.systems import play
from sheets.access import gm_of, gm_over
from sheets.fields import LineField, SeenForm, cleaned, once_of
from sheets.merging import version_to_check
from sheets.models import Sheet
from sheets.systems.forms import EntryForm
from sheets.systems.games import game_of
from sheets.systems.merging import merged_entries


class OccasionForm(forms.Form):
    note = LineField(label="What for", max_length=500, required=False)

    def __init__(self, sheets: Sequence[Sheet], may_be_private: bool, data: QueryDict | None) -> None:
        super().__init__(data)
        self.fields["to"] = recipients_field(sheets)
        if may_be_private:
            self.fields["private"] = forms.BooleanField(
                label="Keep it private",
                help_text="Only the player and the GMs read what was given, and what for.",
                required=False,
            )


class ReasonForm(SeenForm):
    reason = LineField(max_length=500, help_text="The whole company sees it in the log.")


@require_http_methods(["GET", "POST"])
def award(request: SignedIn, pk: int) -> HttpResponse:
    gm = gm_of(request, pk)
    system, sent = game_of(gm.party), request.POST if request.method == "POST" else None
    sheets = list(gm.party.sheets.in_company().order_by("status", "name"))
    form = OccasionForm(sheets, bool(system.private), sent)
    numbers = EntryForm(entries(system.game.result), sent)
    if sent is None:
        recipients = [(sheet, str(sheet.pk) in request.GET.getlist("to")) for sheet in sheets]
        context = {"member": gm, "form": form, "numbers": numbers, "recipients": recipients}
        return render(request, "systems/award.html", context)
    given, prize = cleaned(form), numbers.built(system.game.result)
    with writing(gm, once_of(request)) as ledger:
        acts, slain = play.give_award(ledger, given.pop("to"), prize, **given)
    messages.success(request, acts[0].sentence if len(acts) == 1 else f"{counted(len(acts), 'award')} made.")
    if slain:
        messages.warning(request, f"Left out, as slain: {listed(map(str, slain))}.")
    return go(request, reverse("campaigns:log", args=[pk]))


@require_http_methods(["GET", "POST"])
def tools(request: SignedIn, pk: int) -> HttpResponse:
    gm, sheet = gm_over(request, pk)
    if request.method == "GET":
        return tools_page(request, gm, sheet)
    with writing(gm, once_of(request)) as ledger:
        act = set_standing(ledger, pk, **cleaned(StandingForm(request.POST)))
    messages.success(request, act.sentence)
    return redirect(request.path)


@require_http_methods(["GET", "POST"])
def correct(request: SignedIn, pk: int) -> HttpResponse:
    gm, sheet = gm_over(request, pk)
    system, sent = game_of(sheet), request.POST if request.method == "POST" else None
    form = ReasonForm(sent, initial={"version": sheet.version})
    if sent is None:
        numbers = EntryForm(system.entries, None, sheet.json)
        return render(
            request, "systems/correct.html", {"member": gm, "sheet": sheet, "form": form, "numbers": numbers}
        )
    given = cleaned(form)
    with writing(gm, once_of(request)) as ledger:
        sheet = ledger.sheet(pk, version_to_check(form))
        typed = merged_entries(system.entries, sent, sheet.json).built(system.game.character)
        act = play.correct(ledger, sheet, typed, given["reason"])
    messages.success(request, " ".join([act.sentence, *(f"{line}." for line in act.details)]))
    return go(request, sheet.get_absolute_url())
