"""Rolling from a sheet, and spending its points."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from akkad.rules.refusal import Refusal
from akkad.systems.changes import Change
from akkad.systems.entries import entries
from akkad.systems.free_roll import ROLLED
from akkad.systems.rolling import Resolver, Roll
from akkad.web.rates import exceeded
from akkad.web.requests import SignedIn
from campaigns.dice.views import ROLL_RATE
from campaigns.notices.acts import writing
from campaigns.systems import play
from campaigns.systems.views.choosing import (
    NoteForm,
    OpenedForm,
    as_typed,
    chosen,
    foresight,
    has_nothing_to_open,
    is_saving,
    latest,
    menu,
)
from sheets.access import view_sheet
from sheets.fields import cleaned, once_of
from sheets.merging import merged
from sheets.models import Act, Member, Sheet
from sheets.systems.forms import EntryForm
from sheets.systems.games import game_of
from sheets.systems.generic import GameSystem


def _acting(request: SignedIn, pk: int) -> tuple[Member, Sheet, GameSystem]:
    viewing = view_sheet(request, pk)
    system = game_of(viewing.sheet)
    return viewing.acting_member(), viewing.approved_sheet(), system


def _page(
    request: SignedIn, member: Member, sheet: Sheet, kind: Act.Kind, template: str, context: dict[str, Any]
) -> HttpResponse:
    if request.method == "POST":
        return render(request, "systems/foresight.html", context)
    context |= {
        "member": member,
        "sheet": sheet,
        "display": game_of(sheet).display(sheet, insider=True),
        "note": NoteForm()["note"],
        **latest(request, member.party, member.party.acts.filter(changes__sheet=sheet, kind=kind)),
    }
    return render(request, template, context)


def _foreseen(member: Member, sheet: Sheet, made: Roll[Any]) -> dict[str, Any]:
    odds = play.odds_of(member.party, sheet, made)
    if isinstance(made, Resolver):
        return {"told": [f"{odds.chances[0].result}.", *odds.notes]}
    return {"odds": replace(odds, chances=()) if odds.of(ROLLED) else odds}


@require_http_methods(["GET", "POST"])
def roll(request: SignedIn, pk: int) -> HttpResponse:
    member, sheet, system = _acting(request, pk)
    key, shape = chosen(request, system.game.rolls)
    sent = request.POST if request.method == "POST" else request.GET if "again" in request.GET else None
    form = EntryForm(entries(shape), sent)
    if is_saving(request):
        made, note = form.built(shape), cleaned(NoteForm(request.POST))["note"]
        if wait := exceeded(request, "rolls", ROLL_RATE):
            raise Refusal(f"That is a lot of rolls at once. Wait {wait} seconds.")
        with writing(member, once_of(request)) as ledger:
            act = play.make_roll(ledger, pk, made, note)
        messages.success(request, act.sentence)
        return redirect(f"{request.path}?{as_typed(key, form)}")
    context = menu(system.game.rolls, key) | {"numbers": form, "has_dice": not issubclass(shape, Resolver)}
    context |= foresight(form, shape, lambda made: _foreseen(member, sheet, made))
    return _page(request, member, sheet, Act.Kind.FIGHT, "systems/roll.html", context)


def _change_form(request: SignedIn, sheet: Sheet, key: str, shape: type[Change[Any]]) -> OpenedForm:
    system = game_of(sheet)
    named, rows = system.named_from.get(key, ("", ""))
    names = tuple(row["name"] for row in sheet.json.get(rows, ()))
    asked = [replace(entry, choices=names) if entry.name == named else entry for entry in entries(shape)]
    return OpenedForm(request, asked, shape, sheet.content)


@require_http_methods(["GET", "POST"])
def change(request: SignedIn, pk: int) -> HttpResponse:
    member, sheet, system = _acting(request, pk)
    is_slain = system.is_slain(sheet) and "revive" in system.game.changes
    key, shape = chosen(request, system.game.changes, "revive" if member.is_gm and is_slain else "")
    if is_saving(request):
        play.require_allowed(member, shape)
        note = cleaned(NoteForm(request.POST))["note"]
        with writing(member, once_of(request)) as ledger:
            form = merged(_change_form(request, ledger.sheet(pk), key, shape))
            act = play.make_change(ledger, pk, form.built(shape), note)
        messages.success(request, act.sentence)
        return redirect(f"{request.path}?{form.query(key)}")
    form = _change_form(request, sheet, key, shape)
    if has_nothing_to_open(request, form):
        return HttpResponse(status=204)
    context = menu(system.game.changes, key) | {"numbers": form}
    context |= foresight(
        form, shape, lambda made: {"told": [play.sentence_of(sheet, play.changed(sheet, made)[1])]}
    )
    return _page(request, member, sheet, Act.Kind.MILESTONE, "systems/change.html", context)
