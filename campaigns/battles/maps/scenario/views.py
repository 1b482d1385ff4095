from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from akkad.rules.battle.plan import Plan
from akkad.rules.battle.scenario.checks import quoting
from akkad.rules.battle.scenario.vocabulary import Trigger
from akkad.rules.battle.stances import Stance
from akkad.rules.refusal import Refusal
from akkad.web.requests import SignedIn, go
from campaigns.battles.maps import library
from campaigns.battles.maps.forms import StepForm
from campaigns.battles.maps.references import Line
from campaigns.battles.maps.scenario.forms import LineForm
from campaigns.battles.maps.scenario.places import NEW, Address, Gone, key_of
from campaigns.battles.maps.views import gm_and_map, survey_of
from campaigns.battles.models import Map
from sheets.fields import cleaned, complaints, once_of
from sheets.merging import editing, untouched
from sheets.models import Member

MOVES = {"up": -1, "down": 1}


@dataclass(frozen=True)
class Row:
    """A line as the page lists it."""

    query: str  # its address
    words: str
    label: str  # short, for its buttons
    key: str = ""
    actions: tuple["Row", ...] = ()


def _worded(line: Line) -> str:
    return f"When {line.line}" if isinstance(line, Trigger) else line.line


def _row(line: Line, **address: str) -> Row:
    return Row(urlencode(address), _worded(line), quoting(line))


def _events(plan: Plan) -> Iterator[Row]:
    for place, cue in enumerate(plan.script):
        key = key_of(place, cue)
        actions = (
            _row(each, event=key, action=key_of(index, each)) for index, each in enumerate(cue.actions)
        )
        yield replace(_row(cue.when, event=key), key=key, actions=tuple(actions))


def _address(query: Mapping[str, Any]) -> Address:
    return Address(*(query.get(part, "") for part in ("objective", "event", "action")))


def _rearrange(request: SignedIn, row: Map) -> None:
    once = once_of(request)
    if direction := request.POST.get("step"):
        library.step(row, once, cleaned(StepForm(request.POST))["version"], back=direction == "undo")
        return
    verb = next((verb for verb in (*MOVES, "remove") if verb in request.POST), None)
    address = _address(QueryDict(request.POST[verb] if verb else ""))
    if verb is None or address.is_new:
        raise Refusal("That form is incomplete. Reload the page and send it again.")
    try:
        if verb in MOVES:
            library.edit(
                row, once, f"An {address.noun} moved {verb}", lambda plan: address.moved(plan, MOVES[verb])
            )
        else:
            library.edit(row, once, f"One {address.noun} fewer", address.removed)
            messages.success(request, f"The {address.noun} is removed. Undo brings it back.")
    except Gone as gone:
        messages.warning(request, f"{gone} Nothing was done: here is the scenario as it stands.")


@require_http_methods(["GET", "POST"])
def scenario(request: SignedIn, pk: int, map_id: int) -> HttpResponse:
    gm, row = gm_and_map(request, pk, map_id)
    if request.method == "POST":
        try:
            _rearrange(request, row)
        except library.Stale as stale:
            messages.warning(request, str(stale))
        return redirect("battles:map_scenario", pk, map_id)
    plan = row.plan
    context = {
        "member": gm,
        "map": row,
        "survey": survey_of(gm, plan),
        "objectives": [
            _row(each, objective=key_of(place, each)) for place, each in enumerate(plan.objectives)
        ],
        "events": list(_events(plan)),
    }
    return render(request, "battles/maps/scenario.html", context | library.steps_of(row))


def _size(plan: Plan) -> str:
    return f"{plan.ground.height}x{plan.ground.width}"


def _onward(request: SignedIn, row: Map, address: Address) -> HttpResponse:
    """A new event goes on to its first action."""
    where, plan = [row.campaign_id, row.pk], row.plan
    listing = reverse("battles:map_scenario", args=where)
    try:
        place = address.event_place(plan) if address.action else None
    except Gone:
        place = None
    is_new_event = address.noun == "event" and address.is_new and bool(plan.script)
    if is_new_event:
        place = len(plan.script) - 1
    if place is not None and (is_new_event or "another" in request.POST):
        query = urlencode({"event": key_of(place, plan.script[place]), "action": NEW})
        return go(request, f"{reverse('battles:map_line', args=where)}?{query}")
    return go(request, listing if place is None else f"{listing}#event-{place + 1}")


def _standing(address: Address, plan: Plan) -> tuple[Address, Line | None, str]:
    """Where the form's line goes, what is there now, and what became of the line if it has gone."""
    try:
        return address, address.line(plan), ""
    except Gone as gone:
        lost = str(gone)
    try:
        return address.as_new(), address.as_new().line(plan), lost
    except Gone as gone:  # an action cannot outlive its event
        raise Gone(f"{gone} Copy what you typed, and go back to the scenario.") from None


def _caution(request: SignedIn, plan: Plan, form: LineForm, lost: str) -> str:
    """Said once: the page that comes back carries what it now knows."""
    if lost and "anew" not in request.POST:
        return f"{lost} Save again to add yours as a new one."
    if "tiles" in form.in_use and request.POST.get("size", _size(plan)) != _size(plan):
        return "The map's size has changed while this page was open. Look at your tiles, then save again."
    return ""


def _page(row: Map, form: LineForm, address: Address, **more: Any) -> dict[str, Any]:
    draft = form if form.is_bound else LineForm(form.survey, form.noun, untouched(form), form.held)
    is_whole, board = draft.is_valid(), form.survey.board
    tiles = draft.cleaned_data.get("tiles", ()) if "tiles" in draft.in_use else ()
    return {
        "map": row,
        "form": form,
        "noun": address.noun,
        "is_new": address.is_new,
        "cue": row.plan.script[address.event_place(row.plan)] if address.action else None,
        "words": _worded(draft.line()) if is_whole else draft.entry.label,
        "wanting": "" if is_whole else complaints(draft)[0],
        "board": replace(board, marks={**board.marks, "target": tiles}),
        "size": _size(row.plan),
        "stances": list(Stance),
        **more,
    }


@require_http_methods(["GET", "POST"])
def line(request: SignedIn, pk: int, map_id: int) -> HttpResponse:
    """Writes one objective, trigger or action. With `?preview`, it only words it."""
    gm, row = gm_and_map(request, pk, map_id)
    asked, is_saving = _address(request.GET), request.method == "POST" and "preview" not in request.GET
    if is_saving:
        with editing(request, pk):
            return _save(request, gm, Map.objects.get(pk=row.pk), asked)
    try:
        if request.method == "GET":
            address, held = asked, asked.line(row.plan)
        else:
            address, held, _ = _standing(asked, row.plan)
    except Gone as gone:
        if request.method == "POST":
            raise
        messages.warning(request, f"{gone} Here is the scenario as it stands.")
        return redirect("battles:map_scenario", pk, map_id)
    form = LineForm(survey_of(gm, row.plan), address.noun, request.POST or None, held)
    page = "line" if request.method == "GET" else "line_preview"
    return render(request, f"battles/maps/{page}.html", _page(row, form, address, member=gm))


def _save(request: SignedIn, gm: Member, row: Map, asked: Address) -> HttpResponse:
    if row.once == (once := once_of(request)):
        return _onward(request, row, asked)
    address, held, lost = _standing(asked, row.plan)
    form = LineForm(survey_of(gm, row.plan), address.noun, request.POST, held)
    caution = _caution(request, row.plan, form, lost)
    if caution or not form.is_valid():
        context = _page(row, form, address, member=gm, caution=caution, anew=bool(lost))
        return render(request, "battles/maps/line.html", context)
    written = form.line()
    row = library.edit(row, once, quoting(written), lambda plan: address.written(plan, written))
    return _onward(request, row, address)
