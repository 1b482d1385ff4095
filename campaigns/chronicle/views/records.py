"""A character's record, and the memorial of one who has fallen."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import SafeString
from django.views.decorators.http import require_http_methods, require_safe

from akkad.rules.battle.scenario.vocabulary import LONGEST_SPEECH
from akkad.web.requests import SignedIn, go
from campaigns.chronicle.models import LastWords
from campaigns.chronicle.record import Record, growth_of, record_of
from campaigns.chronicle.views.writing import TextForm, locked_to_write
from campaigns.review.succession import company_level, is_owed_a_character
from sheets.access import Viewing, view_sheet
from sheets.fields import cleaned
from sheets.merging import merged
from sheets.models import Member, Sheet, Status
from sheets.models.party import AKKAD
from sheets.prose.html import prose


def offer(member: Member, sheets: list[Sheet]) -> dict[str, Any]:
    """The context of `chronicle/offer.html`. The sheets are the campaign's approved ones."""
    is_owed = not member.party.archived and is_owed_a_character(sheets, member.user_id)
    return {"is_owed": is_owed, "level": company_level(sheets) if is_owed else None}


def _viewing(request: SignedIn, pk: int) -> tuple[Viewing, Member]:
    viewing = view_sheet(request, pk)
    if viewing.member is None or not viewing.sheet.is_approved:
        raise Http404
    return viewing, viewing.member


def _written(sheet: Sheet) -> str:
    return LastWords.objects.filter(sheet=sheet).values_list("text", flat=True).first() or ""


def _memorial(viewing: Viewing, member: Member, record: Record) -> dict[str, Any]:
    context: dict[str, Any] = {"viewing": viewing, "member": member, "sheet": viewing.sheet, "record": record}
    if viewing.sheet.status == Status.DEAD:
        context["last_words"] = prose(_written(viewing.sheet)) or SafeString(record.last_words)
        context |= offer(member, list(member.party.sheets.approved())) if viewing.is_owner else {}
    return context


@require_safe
def record(request: SignedIn, pk: int) -> HttpResponse:
    viewing, member = _viewing(request, pk)
    context = _memorial(viewing, member, record_of(viewing.sheet))
    context["growth"] = list(growth_of(viewing.sheet)) if viewing.sheet.system == AKKAD else []
    return render(request, "chronicle/record.html", context)


@require_safe
def memorial(request: SignedIn, pk: int) -> HttpResponse:
    """A part of the sheet's page."""
    viewing, member = _viewing(request, pk)
    return render(request, "chronicle/memorial.html", _memorial(viewing, member, record_of(viewing.sheet)))


@require_http_methods(["GET", "POST"])
def last_words(request: SignedIn, pk: int) -> HttpResponse:
    viewing, member = _viewing(request, pk)
    sheet, back = viewing.sheet, reverse("chronicle:record", args=[pk])
    if not (viewing.is_owner or (viewing.is_gm and sheet.owner_id is None)):
        raise PermissionDenied(f"Only {sheet}'s player can do that.")
    if sheet.status != Status.DEAD:
        return redirect(back)
    with locked_to_write(request, member):
        form = TextForm(request, "Last words", _written(sheet), LONGEST_SPEECH, required=False)
        if request.method == "POST":
            if text := cleaned(merged(form))["text"]:
                LastWords.objects.update_or_create(sheet=sheet, defaults={"text": text, "by": member.user})
            else:
                LastWords.objects.filter(sheet=sheet).delete()
            return go(request, back)
    intro = f"Left blank, the memorial has the last that {sheet} said or did in a battle."
    context = {
        "member": member,
        "form": form,
        "heading": f"{sheet}'s last words",
        "intro": intro,
        "back": back,
    }
    return render(request, "chronicle/write.html", context)
