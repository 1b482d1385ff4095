"""The checklist, and the pages of the work on it."""

from collections.abc import Callable
from dataclasses import asdict

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from akkad.rules import perks as rules
from akkad.rules.equipment import carried
from akkad.rules.perks import Finds
from akkad.rules.refusal import Refusal
from akkad.web.requests import SignedIn, go
from campaigns.chapters.grid import COUNT
from campaigns.chapters.period import period_of
from campaigns.intermission import perks
from campaigns.intermission.checklist import checklists
from campaigns.intermission.forms import FindsForm
from campaigns.models import Campaign
from sheets.access import acting_for, gm_of, member_of
from sheets.fields import cleaned, once_of
from sheets.ledger.writer import Ledger, writing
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
def grind(request: SignedIn, pk: int) -> HttpResponse:
    member, sheet = acting_for(request, pk)
    worn = [
        (bearer, piece, gear, rules.grinding_cost(gear))
        for bearer in member.party.sheets.in_company().order_by("name")
        for piece, gear in carried(bearer.character, sheet.book)
        if rules.can_grind(piece, gear)
    ]
    if request.method == "GET":
        context = {
            "member": member,
            "sheet": sheet,
            "worn": worn,
            "points": rules.grindstone_points(sheet.character),
        }
        return render(request, "campaigns/grind.html", context)
    repairs = {}
    for bearer, piece, _, _ in worn:
        try:
            if amount := COUNT.clean(request.POST.get(f"mend-{piece.id}")):
                repairs[bearer.pk, piece.id] = amount
        except forms.ValidationError as error:
            raise Refusal(f"{bearer}'s {piece.name}: {error.messages[0]}") from None
    return do_and_return(request, member, lambda ledger: perks.grind(ledger, pk, repairs))


@require_http_methods(["GET", "POST"])
def muse(request: SignedIn, pk: int) -> HttpResponse:
    member, sheet = acting_for(request, pk)
    if request.method == "POST":
        return do_and_return(
            request, member, lambda ledger: perks.muse(ledger, pk, request.POST.get("spell", ""))
        )
    character, book = sheet.character, sheet.book
    pace = rules.musing_pace(character, book)
    spells = [
        (spell, written, max(1, -((written - spell.condition) // pace)))
        for spell in book.gear.values()
        if (written := character.tomes.get(spell.name, 0)) or rules.can_write(spell)
    ]
    context = {
        "member": member,
        "sheet": sheet,
        "pace": pace,
        "spells": sorted(spells, key=lambda row: -row[1]),
    }
    return render(request, "campaigns/muse.html", context)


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
