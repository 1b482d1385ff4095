"""How a campaign differs from the book: house rules, homebrew and proposals."""

from dataclasses import replace

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from akkad.rules.catalogue import Gear, Trait
from akkad.rules.house_rules import SETTINGS, HouseRules
from akkad.rules.refusal import Refusal
from akkad.web.requests import SignedIn, go
from campaigns.house_rules import amendments
from campaigns.house_rules.forms import HouseRulesForm
from campaigns.house_rules.homebrew_forms import BLANKS, HomebrewForm, copy_of
from campaigns.models import Proposal
from campaigns.notices.acts import writing
from sheets.access import gm_of, member_of
from sheets.fields import IdField, LineField, cleaned, once_of
from sheets.merging import SHOWN, merged
from sheets.models import Member, Party


class AnswerForm(forms.Form):
    proposal = IdField()
    comment = LineField(max_length=500, required=False)


def _back(request: SignedIn, pk: int, message: str) -> HttpResponse:
    messages.success(request, message)
    return go(request, reverse("campaigns:rules", args=[pk]))


@require_safe
def rules(request: SignedIn, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    amended, book = member.party.amendments, member.party.book
    proposals = Proposal.objects.filter(campaign=pk).order_by("-pk")
    shown = [
        (setting.label, setting.show(getattr(amended.house, name)), setting.show(getattr(HouseRules(), name)))
        for name, setting in SETTINGS.items()
    ]
    context = {
        "member": member,
        "changed": [row for row in shown if row[1] != row[2]],
        "unchanged": [row for row in shown if row[1] == row[2]],
        "entries": amended.entries.values(),
        "proposals": proposals.filter(answer=Proposal.Answer.WAITING)
        if member.is_gm
        else proposals.filter(by=request.user)[:30],
        "blanks": BLANKS,
        "originals": {"Gear": sorted(book.gear), "Traits": sorted(book.traits)},
    }
    return render(request, "campaigns/rules.html", context)


@require_http_methods(["GET", "POST"])
def house_rules(request: SignedIn, pk: int) -> HttpResponse:
    gm = gm_of(request, pk)
    if request.method == "GET":
        form = HouseRulesForm(gm.party.book.house, None)
        return render(request, "campaigns/house_rules.html", {"member": gm, "form": form})
    with writing(gm, once_of(request)) as ledger:
        form = merged(HouseRulesForm(ledger.book.house, request.POST))
        act = amendments.set_house_rules(ledger, HouseRules(**cleaned(form)))
    return _back(request, pk, act.sentence)


def _starting_point(request: SignedIn, member: Member) -> tuple[Gear | Trait, int | None]:
    """A blank, a copy, or for a GM a player's proposal with its id."""
    book, name = member.party.book, request.GET.get("copy", "")
    if member.is_gm and "proposal" in request.GET:
        proposal_id = cleaned(AnswerForm(request.GET))["proposal"]
        if proposal := Proposal.objects.filter(campaign=member.party_id, pk=proposal_id).first():
            return proposal.entry, proposal.pk
        raise Http404
    if original := book.gear.get(name) or book.traits.get(name):
        return copy_of(original), None
    return BLANKS.get(request.GET.get("kind", ""), BLANKS["weapon"]), None


@require_http_methods(["GET", "POST"])
def new_homebrew(request: SignedIn, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    start, proposal_id = _starting_point(request, member)
    form = HomebrewForm(start, request.POST or None, is_new=True)
    if not form.is_valid():
        return render(request, "campaigns/homebrew.html", {"member": member, "form": form, "start": start})
    if not member.is_gm:
        return _back(request, pk, f"{amendments.propose(member, form.entry())} is with the GM now.")
    with writing(member, once_of(request)) as ledger:
        if proposal_id:
            amendments.answer(member, proposal_id, Proposal.Answer.ADOPTED)
        act = amendments.add_homebrew(ledger, form.entry())
    return _back(request, pk, act.sentence)


def _edit_form(request: SignedIn, party: Party) -> HomebrewForm:
    entry = party.amendments.entries.get(request.GET.get("name", ""))
    if entry is None:
        raise Refusal("This campaign has no homebrew of that name.")
    return merged(HomebrewForm(entry, request.POST or None, is_new=False))


def _edit_page(request: SignedIn, gm: Member, form: HomebrewForm) -> HttpResponse:
    context = {"member": gm, "form": form, "start": form.start, "is_edit": True}
    return render(request, "campaigns/homebrew.html", context)


@require_http_methods(["GET", "POST"])
def edit_homebrew(request: SignedIn, pk: int) -> HttpResponse:
    gm = gm_of(request, pk)
    if request.method == "GET":
        return _edit_page(request, gm, _edit_form(request, gm.party))
    with writing(gm, once_of(request)) as ledger:
        form, retired = _edit_form(request, ledger.party), request.POST.get("retired")
        is_only_retiring = retired is not None and SHOWN not in request.POST
        if not (is_only_retiring or form.is_valid()):
            return _edit_page(request, gm, form)
        changed = form.start if is_only_retiring else form.entry()
        if retired is not None:
            changed = replace(changed, retired=retired == "yes")
        act = amendments.change_homebrew(ledger, changed)
    return _back(request, pk, act.sentence)


@require_POST
def turn_down(request: SignedIn, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    given = cleaned(AnswerForm(request.POST))
    verdict = Proposal.Answer.DECLINED if member.is_gm else Proposal.Answer.WITHDRAWN
    amendments.answer(member, given["proposal"], verdict, given["comment"])
    messages.success(request, f"The proposal is {verdict}.")
    return redirect("campaigns:rules", pk)
