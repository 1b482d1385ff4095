"""Reading a battle: as it stands, and step by step."""

from functools import partial
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.cache import patch_cache_control
from django.utils.timezone import now
from django.views.decorators.http import require_safe

from akkad.rules.battle.settling import victor
from akkad.rules.battle.tiles import read_tile
from akkad.web.requests import SignedIn, go
from campaigns.battles.models import BattleStep
from campaigns.battles.play.history import History, line_to
from campaigns.battles.play.pictures import picture_of, picture_path
from campaigns.battles.play.reports import passages, phase_post
from campaigns.battles.play.showing import board_of, standings
from campaigns.battles.play.vantage import Vantage, outlook_of, vantage_of
from sheets.forum.copying import copy_box

PHASES_SHOWN = 2
A_WEEK = 7 * 24 * 60 * 60


def is_unchanged(request: SignedIn, vantage: Vantage) -> bool:
    """An open page asks with the pulse that it has."""
    return request.GET.get("pulse") == str(vantage.battle.pulse)


def show(request: SignedIn, vantage: Vantage, template: str, context: dict[str, Any]) -> HttpResponse:
    """A tap or a poll gets only the part of the page that lives."""
    name = f"{template}_live" if request.htmx.target == "live" else template
    return render(
        request, f"battles/play/{name}.html", {"member": vantage.member, "vantage": vantage, **context}
    )


def _report(vantage: Vantage, steps: list[BattleStep]) -> dict[str, Any]:
    told = [(step, passages(step, vantage.events_of(step))) for step in steps]
    return {"last": steps[-1], "steps": told}


def _orders(vantage: Vantage) -> dict[str, Any]:
    state, posted = vantage.state, vantage.orders
    if not vantage.battle.running or not (vantage.directs or posted or vantage.own & state.by_id.keys()):
        return {}
    clashes = outlook_of(vantage.head, vantage.book, (each.data for each in posted)).clashes if posted else {}
    ordered = {each.unit for each in posted}
    missing = [unit for unit in state.yet_to_act if unit.id not in ordered]
    return {
        "orders": [(each, state.unit(each.unit), clashes.get(each.unit, ())) for each in posted],
        "missing": missing,
        "wanted": [unit for unit in missing if unit.id in vantage.own],
    }


@require_safe
def battle_page(request: SignedIn, pk: int, battle: int) -> HttpResponse:
    vantage = vantage_of(request, pk, battle)
    if is_unchanged(request, vantage):
        return HttpResponse(status=204)
    state = vantage.state
    if "tap" in request.GET:
        unit = state.standing.get(read_tile(request.GET["tap"]))
        return go(request, vantage.link("unit", unit.id)) if unit else HttpResponse(status=204)
    # A large map opens on the reader's own unit, or on one whose turn it is.
    own = [unit for unit in state.standing.values() if unit.id in vantage.own]
    focus = [unit.tile for unit in own or state.yet_to_act][:1]
    everyone, deadline = standings(state, vantage.book), vantage.battle.deadline
    context = {
        "state": state,
        "board": board_of(state, vantage.book, vantage.sprites, {"selected": focus}),
        "sides": [(side, [each for each in everyone if each.unit.side == side]) for side in state.sides],
        "victor": vantage.directs and victor(state),
        "is_late": deadline and deadline < now(),
        **_orders(vantage),
    }
    return show(request, vantage, "battle", context)


@require_safe
def latest(request: SignedIn, pk: int, battle: int) -> HttpResponse:
    """The last reports. The battle's page fetches them once for each step."""
    vantage = vantage_of(request, pk, battle)
    history = History(vantage.battle)
    phases = history.phases(history.line[1:], vantage.directs)[-PHASES_SHOWN:]
    reports = [_report(vantage, history.load(numbers)) for numbers in reversed(phases)]
    return render(request, "battles/play/latest.html", {"vantage": vantage, "reports": reports})


@require_safe
def history_page(request: SignedIn, pk: int, battle: int) -> HttpResponse:
    vantage = vantage_of(request, pk, battle)
    history = History(vantage.battle)
    standing = set(history.line)
    phases = [
        (history.steps[numbers[0]], [(number, number in standing) for number in numbers])
        for numbers in history.phases(list(history.steps), vantage.directs)
    ]
    return show(request, vantage, "history", {"phases": phases})


@require_safe
def step_page(request: SignedIn, pk: int, battle: int, step: int) -> HttpResponse:
    vantage = vantage_of(request, pk, battle)
    history = History(vantage.battle)
    if step not in history.steps:
        raise Http404
    line = line_to(step, history.parents)
    steps = history.load(history.phases(line, with_secrets=True)[-1])
    stops = [
        number
        for number in (history.line if step in history.line else line)
        if vantage.directs or not history.steps[number].is_secret
    ]
    here, picture = steps[-1], request.build_absolute_uri(picture_path(steps[-1]))
    write = partial(phase_post, steps, vantage.book, vantage.battle.name, picture)
    context = {
        "step": here,
        "board": board_of(vantage.state_at(here), vantage.book, vantage.sprites),
        "report": _report(vantage, steps),
        "earlier": max((number for number in stops if number < step), default=None),
        "later": min((number for number in stops if number > step), default=None),
        "is_taken_back": step not in history.line,
        "rewind_to": step if step != vantage.battle.head else history.before_latest(),
        "has_dice": vantage.directs and any(event.dice for event in here.events),
        "picture": picture,
        "box": copy_box(request, vantage.member.party, "the report", write),
    }
    return show(request, vantage, "step", context)


@login_not_required
@require_safe
def picture(request: HttpRequest, picture: str) -> HttpResponse:
    step = get_object_or_404(BattleStep.objects.select_related("battle__campaign__party"), token=picture)
    response = HttpResponse(picture_of(step), content_type="image/png")
    patch_cache_control(response, public=True, max_age=A_WEEK)
    response["Cross-Origin-Resource-Policy"] = "cross-origin"
    return response
