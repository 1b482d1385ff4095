"""A character's own page, and the buttons on it."""

from functools import partial

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from akkad.rules.character import LevelUp
from akkad.rules.milestones import picks_owed, swaps_owed
from akkad.web.requests import Request, SignedIn, go
from sheets import operations
from sheets.access import own_sheet, view_sheet
from sheets.builder.form import StoryForm
from sheets.fields import LineField, cleaned, once_of
from sheets.figures import Figures
from sheets.forum.copying import copy_box
from sheets.forum.sheet import levels_post, sheet_post
from sheets.ledger.writer import writing
from sheets.merging import merged
from sheets.models import Sheet
from sheets.views.forum import take_away


class EquipForm(forms.Form):
    equip = forms.CharField(required=False)
    unequip = forms.CharField(required=False)


class NamedStoryForm(StoryForm):
    name = LineField(max_length=80)

    def __init__(self, sheet: Sheet, data: QueryDict | None = None) -> None:
        super().__init__(
            data, initial={"name": sheet.name, "title": sheet.title, "biography": sheet.biography}
        )


def _levels_to_copy(request: Request, sheet: Sheet) -> list[LevelUp]:
    """The span that was asked for, else those that the player has yet to see, else the latest."""
    gained = list(sheet.character.level_ups)
    ends = [place for place, rolled in enumerate(gained) if str(rolled.level) in request.GET.getlist("level")]
    if ends:
        return gained[ends[0] : ends[-1] + 1]
    return sheet.unseen_levels or gained[-1:]


@login_not_required
@require_safe
def sheet_page(request: Request, pk: int) -> HttpResponse:
    viewing = view_sheet(request, pk)
    sheet = viewing.sheet
    character = sheet.character
    celebrates = viewing.is_owner and sheet.is_in_company
    unseen = sheet.unseen_levels if celebrates else []
    context = {
        "viewing": viewing,
        "sheet": sheet,
        "character": character,
        "figures": Figures(character, sheet.book),
        "may_equip": viewing.may_act and sheet.is_in_company and not (sheet.party and sheet.party.archived),
        "unseen_levels": unseen,
        "picks_owed": picks_owed(character),
        "swaps_owed": swaps_owed(character),
    }
    if levels := unseen or _levels_to_copy(request, sheet):
        context["copied_span"] = {"From level": levels[0].level, "to level": levels[-1].level}
        write = partial(levels_post, sheet, levels)
        context["level_box"] = copy_box(
            request, sheet.party, "the level-ups" if levels[1:] else "the level-up", write
        )
    post = partial(sheet_post, sheet)
    return render(request, "sheets/sheet.html", context | take_away(request, viewing, post))


@require_POST
def equip(request: SignedIn, pk: int) -> HttpResponse:
    member = view_sheet(request, pk).acting_member()
    given = cleaned(EquipForm(request.POST))
    with writing(member, once_of(request)) as ledger:
        act = operations.set_equipped(ledger, pk, given["equip"] or given["unequip"], bool(given["equip"]))
    messages.success(request, act.sentence)
    return redirect("sheets:sheet", pk)


@require_POST
def ride(request: SignedIn, pk: int) -> HttpResponse:
    member = view_sheet(request, pk).acting_member()
    with writing(member, once_of(request)) as ledger:
        act = operations.set_riding(ledger, pk, "mount" in request.POST)
    messages.success(request, act.sentence)
    return redirect("sheets:sheet", pk)


@require_POST
def levels_seen(request: SignedIn, pk: int) -> HttpResponse:
    """Only the rolls that the page showed, since more may have come while it was open."""
    sheet, shown = own_sheet(request, pk), request.POST.getlist("rolled")
    seen = [up for up in sheet.unseen_levels if f"{up.level}.{up.rerolls}" in shown or not shown]
    Sheet.objects.filter(pk=pk).update(
        level_seen=max([sheet.level_seen, *(up.level for up in seen)]),
        rerolls_seen=sheet.rerolls_seen | {str(up.level): up.rerolls for up in seen},
    )
    return redirect(sheet)


@transaction.atomic
def _save_story(pk: int, sent: QueryDict) -> NamedStoryForm:
    row = Sheet.objects.filter(pk=pk)
    form = merged(NamedStoryForm(row.select_for_update().get(), sent))
    if form.is_valid():
        row.update(**form.cleaned_data, edited_in="")
    return form


@require_http_methods(["GET", "POST"])
def story(request: SignedIn, pk: int) -> HttpResponse:
    sheet = own_sheet(request, pk)
    if sheet.is_editable:
        return go(request, reverse("sheets:builder", args=[pk]))
    form = _save_story(pk, request.POST) if request.POST else NamedStoryForm(sheet)
    if form.is_valid():
        messages.success(request, "The story is saved.")
        return go(request, sheet.get_absolute_url())
    return render(request, "sheets/story.html", {"sheet": sheet, "form": form})
