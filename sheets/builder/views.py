import json
import zlib
from collections.abc import Iterable
from typing import Any
from uuid import uuid4

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from akkad.rules.advice.traits import suited
from akkad.rules.creation.points import LOWEST_GROWTHS, LOWEST_STATS, highest_stat
from akkad.rules.terms import Mastery, Stat
from akkad.web.rates import unmetered
from akkad.web.requests import Request, go
from sheets.access import own_sheet, own_sheets
from sheets.builder import drafts
from sheets.builder.autosave import EditedElsewhere, late_edit, own_draft, save_draft
from sheets.builder.choosing import Company, first_draft
from sheets.builder.form import BuilderForm, DraftForm
from sheets.builder.judging import judge
from sheets.builder.pack import offers, packed
from sheets.builder.standing import standing_of
from sheets.builder.traits import trait_groups
from sheets.fields import complaints, once_of
from sheets.figures import Figures
from sheets.models import Party, Sheet, Status
from sheets.models.party import AKKAD
from sheets.shelves import SHELVES
from sheets.systems import SYSTEMS, system_of

STAT_HINTS = {
    Stat.VIT: "Life",
    Stat.MGT: "Weapon damage, carrying",
    Stat.SKI: "Hit and crit",
    Stat.SPD: "Dodging, striking twice",
    Stat.SRT: "Theurgy, resistance",
    Stat.MND: "Mysticism",
    Stat.LUK: "Dodging, a little hit",
}


def my_parties(request: Request, systems: Iterable[str] = (AKKAD,)) -> list[Party]:
    if not request.user.is_authenticated:
        return []
    mine = Party.objects.filter(
        members__in=request.user.memberships.all(), archived=False, system__in=systems
    )
    return list(mine.order_by("name"))


def asked_party(request: Request, parties: list[Party]) -> Party | None:
    asked = request.GET.get("campaign", str(parties[0].pk) if len(parties) == 1 else "")
    return next((party for party in parties if str(party.pk) == asked), None)


@login_not_required
@never_cache
@require_http_methods(["GET", "POST"])
def start(request: Request) -> HttpResponse:
    parties = my_parties(request, SYSTEMS)
    party = asked_party(request, parties)
    system = system_of(party)
    if request.method == "POST":
        once = once_of(request)
        state, costume = first_draft(party, request.POST.get("build", ""), once)
        sheet = drafts.start_draft(request, once, system.key, state, party, costume)
        return go(request, reverse("sheets:builder", args=[sheet.pk]))
    is_chosen = party and request.GET.get("campaign")
    context = {
        "party": party,
        "elsewhere": [] if is_chosen else [other for other in parties if other.system != system.key],
        "company": Company(party) if system.key == AKKAD else None,
        "drafts": own_sheets(request).editable().select_related("party").order_by("-updated"),
    }
    return render(request, system.template("builder/start.html"), context)


def _digest(*shown: object) -> str:
    return str(zlib.crc32(repr(shown).encode()))


def _live_parts(sheet: Sheet, shelf: str, search: str, shown: str) -> dict[str, Any]:
    """The summary, and the shop too unless the page already shows this very one.

    `shown` has a digest of the choices that bear on the shop, and one of the shop, which few traits change.
    """
    character, book = sheet.character, sheet.book
    old_choices, _, old_shop = shown.partition("-")
    choices = _digest(character.ranks, character.traits, character.gear, sheet.party_id, shelf, search)
    context = {
        "sheet": sheet,
        "verdict": judge(sheet, book),
        "figures": Figures(character, book),
        "suited": json.dumps(suited(character, book)),
    }
    if choices != old_choices:
        pack, offered = packed(character, book), offers(character, book, shelf, search)
        shop = _digest(
            [(line.piece, line.price) for line in pack],
            [(offer.gear.name, offer.unusable, offer.short) for offer in offered],
        )
        context |= {"shown": f"{choices}-{shop}", "outfit": shop != old_shop, "pack": pack, "offers": offered}
    return context


@never_cache
def _page(request: Request, sheet: Sheet, parties: list[Party]) -> HttpResponse:
    form, character, book = BuilderForm(sheet, parties), sheet.character, sheet.book
    form.initial["tab"] = uuid4()
    shelf = max(
        Mastery, key=lambda mastery: (mastery in character.ranks, character.ranks.get(mastery) == "C")
    )
    context = {
        "form": form,
        "has_campaigns": bool(parties),
        "house": book.house,
        "stat_rows": [
            {
                "stat": stat,
                "hint": STAT_HINTS[stat],
                "value": form[f"stat_{stat}"],
                "growth": form[f"growth_{stat}"],
                "lowest": LOWEST_STATS[stat],
                "highest": highest_stat(stat, book),
                "lowest_growth": LOWEST_GROWTHS[stat],
            }
            for stat in Stat
        ],
        "rank_fields": [form[mastery] for mastery in Mastery],
        "trait_groups": trait_groups(character, book),
        "company": None if sheet.rebuilds_id or sheet.veteran else Company(sheet.party, besides=sheet),
        "unknown_traits": [held.name for held in character.traits if held.name not in book.traits],
        "shelves": SHELVES.items(),
        "shelf": shelf,
    }
    return render(
        request, "builder/builder.html", context | _live_parts(sheet, shelf, "", "") | standing_of(sheet)
    )


@unmetered
@login_not_required
@require_http_methods(["GET", "POST"])
def builder(request: Request, pk: int) -> HttpResponse:
    if request.method == "GET":
        sheet = own_sheet(request, pk)
        return _page(request, sheet, my_parties(request)) if sheet.is_editable else redirect(sheet)
    if (draft := own_draft(request, pk)) and draft.system == AKKAD:
        return _autosave(request, draft)
    raise late_edit(own_sheet(request, pk), DraftForm(request.POST))


def _autosave(request: Request, sheet: Sheet) -> HttpResponse:
    sent, party_before, was_waiting = request.POST.dict(), sheet.party_id, sheet.status == Status.SUBMITTED
    stays = sent.get("campaign", str(party_before or "")) == str(party_before or "")
    parties = [*filter(None, [sheet.party])] if stays else my_parties(request)
    form = BuilderForm(sheet, parties, request.POST)
    unread = complaints(form)
    try:
        save_draft(sheet, form, parties, sent)
    except EditedElsewhere:
        return render(request, "builder/conflict.html", {"sheet": sheet})
    if not unread and sent.get("then") == "submit":
        return go(request, reverse("campaigns:submit", args=[sheet.pk]))
    # Another campaign may have other house rules and traits, which the whole page depends on.
    if not request.htmx or (not unread and sheet.party_id != party_before):
        return go(request, request.path)
    parts = _live_parts(
        sheet, str(sent.get("shelf", "")), str(sent.get("search", "")), str(sent.get("shown", ""))
    )
    parts |= standing_of(sheet, str(sent.get("standing", "")), was_waiting)
    return HttpResponse(render_to_string("builder/live.html", parts | {"unread": unread, "request": request}))


@login_not_required
@require_POST
def duplicate(request: Request, pk: int) -> HttpResponse:
    original = own_sheet(request, pk)
    party = original.party if original.party in my_parties(request, SYSTEMS) else None
    copy = drafts.duplicate(request, once_of(request), original, party)
    estimate = " Its level 1 numbers are an estimate." if original.veteran else ""
    messages.success(request, f"This is a new draft, copied from {original}.{estimate}")
    return go(request, reverse("sheets:builder", args=[copy.pk]))


@login_not_required
@require_POST
def discard(request: Request, pk: int) -> HttpResponse:
    sheet = own_sheet(request, pk)
    drafts.set_discarded(sheet, "restore" not in request.POST)
    return go(
        request,
        sheet.get_absolute_url() if "restore" not in request.POST else reverse("sheets:builder", args=[pk]),
    )
