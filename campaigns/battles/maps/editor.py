"""The editor's pages: the board, its settings, its grid, its factions and its text."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from akkad.rules.battle.ground import SYMBOLS
from akkad.rules.battle.map_text import EXAMPLE
from akkad.rules.battle.plan import Plan, Stance
from akkad.rules.battle.slips import BadLines
from akkad.rules.catalogue import TERRAINS
from akkad.rules.refusal import Refusal
from akkad.rules.wording import counted
from akkad.web.requests import SignedIn, go
from campaigns.battles.maps import library
from campaigns.battles.maps.edits import stroke, with_faction, without_faction
from campaigns.battles.maps.forms import (
    LOOK_TOOLS,
    TOOLS,
    BrushForm,
    FactionForm,
    GridForm,
    SettingsForm,
    StepForm,
    TextForm,
    read_tiles,
)
from campaigns.battles.maps.picture.keeping import with_their_like
from campaigns.battles.maps.references import orphans, tiles_named
from campaigns.battles.maps.scenario.kinds import WORDINGS
from campaigns.battles.maps.views import characters_of, gm_and_map, survey_of
from campaigns.battles.models import Map
from sheets.fields import cleaned, once_of
from sheets.merging import editing, merged, version_to_check

Rewriting = SettingsForm | TextForm | GridForm


def _apply(request: SignedIn, row: Map, enemies: list[str]) -> Map:
    once = once_of(request)
    if direction := request.POST.get("step"):
        return library.step(row, once, cleaned(StepForm(request.POST))["version"], back=direction == "undo")
    form = BrushForm(row.plan, enemies, request.POST)
    tiles, brush = set(read_tiles(cleaned(form)["tiles"])), form.brush()
    if form.cleaned_data.get("alike"):
        tiles = with_their_like(row.campaign_id, row.plan, tiles)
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
    context = {
        "member": gm,
        "map": row,
        "survey": replace(survey, plan=row.plan),
        "refused": refused,
        "orphans": list(orphans(survey.plan, row.plan)) if request.method == "POST" else [],
        **library.steps_of(row),
    }
    if request.method == "POST" and request.htmx:
        return render(request, "battles/maps/redrawn.html", context)
    hidden = LOOK_TOOLS if row.plan.tracing else ()  # a picture would cover them
    tools = {
        "form": BrushForm(row.plan, survey.enemy_names),
        "tools": {tool: label for tool, label in TOOLS.items() if tool not in hidden},
    }
    return render(request, "battles/maps/paint.html", context | tools | {"stances": list(Stance)})


def _losses(before: Plan, after: Plan) -> list[str]:
    """What a new size took from the scenario."""
    cut = len(tiles_named(before)) - len(tiles_named(after))
    return [
        *orphans(before, after),
        *[f"The scenario has lost {counted(cut, 'tile')} with the cut."] * (cut > 0),
    ]


def _is_saved(request: SignedIn, row: Map, form: Rewriting, what: str, characters: Sequence[str]) -> bool:
    if row.once == once_of(request):
        return True
    if not merged(form).is_valid():
        return False
    try:
        saved = library.edit(
            row, once_of(request), what, lambda plan: form.change(plan, characters), version_to_check(form)
        )
    except BadLines as bad:
        for message in bad.messages:
            form.add_error(None, message)
        return False
    except library.Stale as stale:
        form.add_error(None, str(stale))
        form.data = request.POST.copy()
        form.data["version"] = str(row.version)
        return False
    if not isinstance(form, TextForm) and (losses := _losses(row.plan, saved.plan)):
        messages.warning(request, " ".join([*losses, "Undo brings it all back."]))
    return True


def _rewrite(
    request: SignedIn, pk: int, map_id: int, kind: type[Rewriting], page: str, **context: Any
) -> HttpResponse:
    gm, row = gm_and_map(request, pk, map_id)
    with editing(request, pk):
        if request.POST:
            row = Map.objects.get(pk=row.pk)
        characters = characters_of(gm)
        form = kind(
            request.POST or None, initial=kind.typed_out(row.plan, characters) | {"version": row.version}
        )
        if form.is_bound and _is_saved(request, row, form, f"New {page}", characters):
            messages.success(request, "The map is saved.")
            return go(request, row.get_absolute_url())
    return render(request, f"battles/maps/{page}.html", {"member": gm, "map": row, "form": form, **context})


@require_http_methods(["GET", "POST"])
def settings(request: SignedIn, pk: int, map_id: int) -> HttpResponse:
    return _rewrite(request, pk, map_id, SettingsForm, "settings")


@require_http_methods(["GET", "POST"])
def grid(request: SignedIn, pk: int, map_id: int) -> HttpResponse:
    return _rewrite(request, pk, map_id, GridForm, "grid")


@require_http_methods(["GET", "POST"])
def text(request: SignedIn, pk: int, map_id: int) -> HttpResponse:
    symbols = {symbol: TERRAINS[key] for key, symbol in SYMBOLS.items()}
    return _rewrite(
        request, pk, map_id, TextForm, "text", example=EXAMPLE, symbols=symbols, wordings=WORDINGS
    )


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
