"""The roster, and a chapter's grid."""

from dataclasses import replace
from functools import partial

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from akkad.web.downloads import csv_download
from akkad.web.requests import SignedIn
from campaigns.chapters.views import serve_grid
from campaigns.systems.grid import GameGrid
from sheets.access import gm_of, member_of
from sheets.forum.copying import copy_box
from sheets.models import Member, Sheet, Status
from sheets.systems.display import Display
from sheets.systems.games import game_of
from sheets.systems.post import roster_post


def _approved(member: Member) -> list[Sheet]:
    return list(member.party.sheets.approved().select_related("owner", "claim").order_by("name"))


@require_safe
def roster(request: SignedIn, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    system = game_of(member.party)
    sheets = _approved(member)
    company = [
        (sheet, system.display(sheet, insider=member.is_gm or sheet.owner_id == member.user_id))
        for sheet in sheets
        if sheet.status == Status.ACTIVE
    ]
    absent = [sheet for sheet in sheets if sheet.status != Status.ACTIVE]
    public = [(sheet, replace(display, hidden=system.private)) for sheet, display in company]
    box = copy_box(request, member.party, "the roster", partial(roster_post, member.party, public))
    context = {"member": member, "company": company, "absent": absent, "box": box}
    return render(request, "systems/roster.html", context)


@require_safe
def roster_csv(request: SignedIn, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    system = game_of(member.party)
    hidden = () if member.is_gm else system.private
    asked = [entry for entry in system.entries if entry.label not in hidden]
    blank = Display(system.game, system.game.blank_character())
    entered = blank.cells(asked)
    totals = (f"{label} (total)" if label in entered else label for label in blank.derived)
    rows: list[list[object]] = [["Name", "Title", "Player", "Standing", *entered, *totals]]
    for sheet in _approved(member):
        display = system.display(sheet)
        who = sheet.name, sheet.title, sheet.owner.username if sheet.owner else "", sheet.get_status_display()
        rows.append(
            [*who, *display.cells(asked).values(), *(total.value for total in display.derived.values())]
        )
    return csv_download(f"{member.party} roster", rows)


@require_http_methods(["GET", "POST"])
def grid_page(request: SignedIn, pk: int, number: int) -> HttpResponse:
    gm = gm_of(request, pk)
    return serve_grid(request, gm, number, lambda company: GameGrid(company, game_of(gm.party), request.POST))
