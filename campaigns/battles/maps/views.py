"""The library's pages. Only a GM sees any of them, since a map holds the secrets of a battle to come."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from akkad.rules.battle.plan import LONGEST_NAME, Plan
from akkad.rules.battle.ready_maps import READY_MAPS
from akkad.rules.bestiary import BESTIARY
from akkad.rules.refusal import Refusal
from akkad.web.requests import SignedIn, go
from campaigns.battles.artworks import backdrop_of
from campaigns.battles.bestiary.faces import faces_of
from campaigns.battles.bestiary.shelf import enemies_of
from campaigns.battles.drawing.png import board_png
from campaigns.battles.maps.forms import NewMapForm
from campaigns.battles.maps.library import add_map, set_discarded
from campaigns.battles.maps.survey import Survey
from campaigns.battles.models import Map
from sheets.access import gm_of
from sheets.fields import cleaned, once_of
from sheets.models import Member

COPY = " (copy)"


def gm_and_map(request: SignedIn, pk: int, map_id: int) -> tuple[Member, Map]:
    return gm_of(request, pk), get_object_or_404(Map, campaign=pk, pk=map_id)


def characters_of(gm: Member) -> list[str]:
    return list(gm.party.sheets.in_company().order_by("name").values_list("name", flat=True))


def survey_of(gm: Member, plan: Plan) -> Survey:
    return Survey(plan, gm.party.book, list(enemies_of(gm).values()), characters_of(gm), faces_of(gm.party))


def _new_plan(request: SignedIn, gm: Member) -> Plan:
    if key := request.POST.get("ready"):
        if key not in READY_MAPS:
            raise Refusal("There is no such ready map. Reload the page and choose another.")
        return READY_MAPS[key].plan
    cleaned(form := NewMapForm(request.POST))
    return form.plan(characters_of(gm))


@require_http_methods(["GET", "POST"])
def maps(request: SignedIn, pk: int) -> HttpResponse:
    gm = gm_of(request, pk)
    if request.method == "POST":
        return go(request, add_map(pk, once_of(request), _new_plan(request, gm)).get_absolute_url())
    rows = Map.objects.filter(campaign=pk).order_by("-updated")
    book, enemies = gm.party.book, list(enemies_of(gm).values())
    context = {
        "member": gm,
        "form": NewMapForm(),
        "own": [(row, Survey(row.plan, book, enemies)) for row in rows if not row.discarded],
        "discarded": [row for row in rows if row.discarded],
        "ready": [
            (ready, Survey(ready.plan, book, list(BESTIARY.values()))) for ready in READY_MAPS.values()
        ],
    }
    return render(request, "battles/maps/library.html", context)


@require_POST
def copy(request: SignedIn, pk: int, map_id: int) -> HttpResponse:
    _, row = gm_and_map(request, pk, map_id)
    plan = replace(row.plan, name=row.plan.name[: LONGEST_NAME - len(COPY)] + COPY)
    return go(request, add_map(pk, once_of(request), plan).get_absolute_url())


@require_POST
def discard(request: SignedIn, pk: int, map_id: int) -> HttpResponse:
    _, row = gm_and_map(request, pk, map_id)
    set_discarded(row, discarded := "restore" not in request.POST)
    messages.success(request, f"{row} is {'discarded, and can be brought back' if discarded else 'back'}.")
    return redirect("battles:maps", pk)


@require_safe
def picture(request: SignedIn, pk: int, map_id: int) -> HttpResponse:
    gm, row = gm_and_map(request, pk, map_id)
    headers = {"Content-Disposition": f'attachment; filename="{slugify(str(row)) or "map"}.png"'}
    drawn = board_png(survey_of(gm, row.plan).board, backdrop_of(pk, row.plan.ground))
    return HttpResponse(drawn, content_type="image/png", headers=headers)
