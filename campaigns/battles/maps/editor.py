"""The editor's pages: the board, its settings, its factions and its text."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from akkad.rules.battle.ground import SYMBOLS
from akkad.rules.battle.map_text import EXAMPLE
from akkad.rules.battle.plan import Stance
from akkad.rules.catalogue import TERRAINS
from akkad.rules.refusal import Refusal
from akkad.web.requests import SignedIn, go
from campaigns.battles.maps import library
from campaigns.battles.maps.edits import stroke, with_faction, without_faction
from campaigns.battles.maps.forms import (
    TOOLS,
    BrushForm,
    FactionForm,
    SettingsForm,
    StepForm,
    TextForm,
    read_tiles,
)
from campaigns.battles.maps.survey import Survey
from campaigns.battles.maps.views import gm_and_map, survey_of
from campaigns.battles.models import Map
from sheets.fields import cleaned, once_of
from sheets.merging import editing, merged, version_to_check


def _apply(request: SignedIn, row: Map, enemies: list[str]) -> Map:
    once = once_of(request)
    if direction := request.POST.get("step"):
        return library.step(row, once, cleaned(StepForm(request.POST))["version"], back=direction == "undo")
    form = BrushForm(row.plan, enemies, request.POST)
    tiles, brush = read_tiles(cleaned(form)["tiles"]), form.brush()
    where = f"at {min(tiles)}" if len(tiles) == 1 else f"on {len(tiles):,} tiles"
    what = f"{brush.enemy or TOOLS[brush.tool]} {where}"
    return library.edit(row, once, what, lambda plan: stroke(plan, tiles, brush))


@require_http_methods(["GET", "POST"])
def paint(request: SignedIn, pk: int, map_id: int) -> HttpResponse:
    """A stroke is answered with the parts of the page that follow the map, even if it is refused."""
    gm, row = gm_and_map(request, pk, map_id)
    survey, refused = survey_of(gm, row.plan), ""
    if request.method == "POST":
        try:
            row = _apply(request, row, survey.enemy_names)
        except Refusal as refusal:
            refused = str(refusal)
    steps = dict(row.revisions.filter(number__gte=row.revision - 1).values_list("number", "what"))
    context = {
        "member": gm,
        "map": row,
        "survey": Survey(row.plan, survey.book, survey.enemies),
        "refused": refused,
        "undo": row.revision - 1 in steps and steps.get(row.revision),
        "redo": steps.get(row.revision + 1),
    }
    if request.method == "POST" and request.htmx:
        return render(request, "battles/maps/redrawn.html", context)
    tools = {"form": BrushForm(row.plan, survey.enemy_names), "tools": TOOLS}
    return render(request, "battles/maps/paint.html", context | tools | {"stances": list(Stance)})


def _is_saved(request: SignedIn, row: Map, form: SettingsForm | TextForm, what: str) -> bool:
    if row.once == once_of(request):
        return True
    if not merged(form).is_valid():
        return False
    try:
        library.edit(row, once_of(request), what, form.change, version_to_check(form))
    except library.Stale as stale:
        form.add_error(None, str(stale))
        form.data = request.POST.copy()
        form.data["version"] = str(row.version)
        return False
    return True


def _rewrite(
    request: SignedIn, pk: int, map_id: int, kind: type[SettingsForm | TextForm], page: str, **context: Any
) -> HttpResponse:
    gm, row = gm_and_map(request, pk, map_id)
    with editing(request, pk):
        if request.POST:
            row = Map.objects.get(pk=row.pk)
        form = kind(request.POST or None, initial=kind.typed_out(row.plan) | {"version": row.version})
        if form.is_bound and _is_saved(request, row, form, f"New {page}"):
            messages.success(request, "The map is saved.")
            return go(request, row.get_absolute_url())
    return render(request, f"battles/maps/{page}.html", {"member": gm, "map": row, "form": form, **context})


@require_http_methods(["GET", "POST"])
def settings(request: SignedIn, pk: int, map_id: int) -> HttpResponse:
    return _rewrite(request, pk, map_id, SettingsForm, "settings")


@require_http_methods(["GET", "POST"])
def text(request: SignedIn, pk: int, map_id: int) -> HttpResponse:
    symbols = {symbol: TERRAINS[key] for key, symbol in SYMBOLS.items()}
    return _rewrite(request, pk, map_id, TextForm, "text", example=EXAMPLE, symbols=symbols)


@require_http_methods(["GET", "POST"])
def factions(request: SignedIn, pk: int, map_id: int) -> HttpResponse:
    gm, row = gm_and_map(request, pk, map_id)
    if request.method == "GET":
        context = {"member": gm, "map": row, "form": FactionForm(row.plan)}
        return render(request, "battles/maps/factions.html", context)
    if gone := request.POST.get("remove"):
        library.edit(row, once_of(request), "One faction fewer", lambda plan: without_faction(plan, gone))
    else:
        given = cleaned(FactionForm(row.plan, request.POST))
        name, allies = given["faction"], given["allies"]
        library.edit(row, once_of(request), f"Faction {name}", lambda plan: with_faction(plan, name, allies))
    return redirect("battles:map_factions", pk, map_id)
