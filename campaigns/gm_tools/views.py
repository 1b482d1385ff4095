"""The GM's hand: awards, corrections, rerolls, standing and rebuilds."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from akkad.rules.wording import counted
from akkad.web.requests import SignedIn, go
from campaigns.gm_tools import corrections
from campaigns.gm_tools.awards import Award, give_award
from campaigns.gm_tools.correction_form import CorrectionForm
from campaigns.gm_tools.forms import AwardForm
from campaigns.gm_tools.standing import DEEDS, set_standing
from campaigns.notices.acts import writing
from campaigns.review.rebuilds import allow_rebuild
from sheets.access import gm_of, gm_over
from sheets.fields import IdField, LineField, SeenForm, cleaned, once_of
from sheets.merging import SHOWN, merged
from sheets.models import Member, Sheet, SheetKind, Status
from sheets.systems import system_of


class StandingForm(forms.Form):
    status = forms.TypedChoiceField(choices=[(status, status) for status in DEEDS], coerce=Status)
    note = LineField(max_length=500, required=False)


class RerollForm(SeenForm):
    level = IdField()
    reason = LineField(max_length=500)


@require_http_methods(["GET", "POST"])
def award(request: SignedIn, pk: int) -> HttpResponse:
    gm = gm_of(request, pk)
    sheets = list(gm.party.sheets.in_company(or_kind=SheetKind.STORE).order_by("kind", "status", "name"))
    form = AwardForm(gm.party.book, sheets, request.POST or None)
    if form.is_valid():
        given = form.cleaned_data
        prize = Award(given["xp"] or 0, given["aurums"] or 0, given["loot"], given["note"])
        with writing(gm, once_of(request)) as ledger:
            acts = give_award(ledger, given["to"], prize)
        messages.success(
            request, acts[0].sentence if len(acts) == 1 else f"{counted(len(acts), 'award')} made."
        )
        return go(request, reverse("campaigns:log", args=[pk]))
    chosen = (request.POST or request.GET).getlist("to")
    recipients = [(sheet, str(sheet.pk) in chosen) for sheet in sheets]
    return render(request, "campaigns/award.html", {"member": gm, "form": form, "recipients": recipients})


def tools_page(request: SignedIn, gm: Member, sheet: Sheet) -> HttpResponse:
    seats = gm.party.members.select_related("user").order_by("user__folded_name")
    template = system_of(sheet).template("campaigns/tools.html")
    return render(request, template, {"member": gm, "sheet": sheet, "seats": seats})


@require_http_methods(["GET", "POST"])
def tools(request: SignedIn, pk: int) -> HttpResponse:
    gm, sheet = gm_over(request, pk)
    if request.method == "GET":
        return tools_page(request, gm, sheet)
    with writing(gm, once_of(request)) as ledger:
        if "rebuild" in request.POST:
            act = allow_rebuild(ledger, pk)
        elif "level" in request.POST:
            act = corrections.reroll(ledger, pk, **cleaned(RerollForm(request.POST)))
        else:
            act = set_standing(ledger, pk, **cleaned(StandingForm(request.POST)))
    messages.success(request, " ".join([act.sentence, *(f"{line}." for line in act.details)]))
    return redirect(request.path)


@require_http_methods(["GET", "POST"])
def correct(request: SignedIn, pk: int) -> HttpResponse:
    gm, sheet = gm_over(request, pk)
    if request.method == "GET":
        form = CorrectionForm(sheet, None)
        return render(request, "campaigns/correct.html", {"member": gm, "sheet": sheet, "form": form})
    with writing(gm, once_of(request)) as ledger:
        form = merged(CorrectionForm(sheet := ledger.sheet(pk), request.POST))
        if SHOWN not in request.POST:
            # First, because a stale form lacks the boxes of any newer gear.
            ledger.sheet(pk, cleaned(SeenForm(request.POST))["version"])
        reason = cleaned(form)["reason"]
        act = corrections.correct(ledger, pk, sheet.version, form.corrected(), reason)
    messages.success(request, act.sentence)
    return go(request, sheet.get_absolute_url())
