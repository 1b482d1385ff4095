import json
from functools import partial
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from akkad.web.downloads import json_download
from akkad.web.requests import Request
from sheets.access import Viewing, view_sheet
from sheets.forum.sheet import story_of
from sheets.systems.games import game_of
from sheets.systems.post import sheet_post
from sheets.views.forum import take_away

MOST_ASIDES = 50


@login_not_required
@require_safe
def sheet_page(request: Request, pk: int) -> HttpResponse:
    viewing = view_sheet(request, pk)
    sheet, system = viewing.sheet, game_of(viewing.sheet)
    context: dict[str, Any] = {
        "viewing": viewing,
        "sheet": sheet,
        "display": system.display(sheet, insider=viewing.is_owner or viewing.is_gm),
    }
    context |= take_away(
        request, viewing, partial(sheet_post, sheet, system.display(sheet, viewing.is_owner))
    )
    if viewing.member and viewing.may_act and system.private:
        asides = viewing.member.party.acts.filter(changes__sheet=pk, undone=False).exclude(aside="")
        context["asides"] = asides.order_by("-pk")[:MOST_ASIDES]
    return render(request, "systems/sheet.html", context)


def game_json(viewing: Viewing) -> str:
    sheet, system = viewing.sheet, game_of(viewing.sheet)
    hidden = () if viewing.is_owner or viewing.is_gm else system.private
    left_out = [entry.name for entry in system.entries if entry.label in hidden]
    state = {name: value for name, value in sheet.json.items() if name not in left_out}
    story = {"system": system.key, "name": sheet.name} | story_of(sheet)
    return json.dumps(story | {"character": state}, ensure_ascii=False, indent=2)


@login_not_required
@require_safe
def download(request: Request, pk: int) -> HttpResponse:
    viewing = view_sheet(request, pk)
    return json_download(str(viewing.sheet), game_json(viewing))
