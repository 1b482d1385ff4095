"""The checklist, and the pages of the work on it."""

from collections.abc import Callable
from dataclasses import asdict

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from akkad.rules import perks as rules
from akkad.rules.perks import Finds
from akkad.web.requests import SignedIn, go
from campaigns.chapters.period import period_of
from campaigns.intermission import perks
from campaigns.intermission.checklist import checklists
from campaigns.intermission.forms import FindsForm
from campaigns.models import Campaign
from campaigns.notices.acts import writing
from sheets.access import acting_for, gm_of, member_of
from sheets.fields import cleaned, once_of
from sheets.ledger.writer import Ledger
from sheets.merging import editing, merged
from sheets.models import Act, Member


@require_safe
def checklist(request: SignedIn, pk: int) -> HttpResponse:
    member, period = member_of(request, pk), period_of(pk)
    sheets = member.party.sheets.in_company().order_by("name")
    lists = checklists(
        list(sheets if member.is_gm else sheets.filter(owner=request.user)), member.party.book, period
    )
    context = {
        "member": member,
        "period": period,
        "checklists": sorted(lists, key=lambda pair: not any(due.is_open for due in pair[1])),
        "owed": sum(due.is_open for _, dues in lists for due in dues),
    }
    if member.is_gm and any(due.name == rules.SCAVENGER for _, dues in lists for due in dues):
        context["form"] = FindsForm(member.party.book, initial=asdict(Finds(**member.party.campaign.finds)))
    return render(request, "campaigns/intermission.html", context)


@require_POST
def finds(request: SignedIn, pk: int) -> HttpResponse:
    gm = gm_of(request, pk)
    with editing(request, pk, even_archived=True):
        campaign = Campaign.objects.filter(pk=pk)
        form = FindsForm(gm.party.book, request.POST, initial=asdict(Finds(**campaign.get().finds)))
        campaign.update(finds=cleaned(merged(form)))
    messages.success(request, "Scavengers will find those.")
    return redirect("campaigns:intermission", pk)


def do_and_return(request: SignedIn, member: Member, work: Callable[[Ledger], Act]) -> HttpResponse:
    with writing(member, once_of(request)) as ledger:
        act = work(ledger)
    messages.success(request, act.sentence)
    return go(request, reverse("campaigns:intermission", args=[member.party_id]))


@require_http_methods(["GET", "POST"])
def scavenge(request: SignedIn, pk: int) -> HttpResponse:
    member, sheet = acting_for(request, pk)
    if request.method == "POST":
        return do_and_return(request, member, lambda ledger: perks.scavenge(ledger, pk))
    context = {
        "member": member,
        "sheet": sheet,
        "chance": rules.scavenging_chance(sheet.character, sheet.book),
    }
    return render(request, "campaigns/scavenge.html", context)
