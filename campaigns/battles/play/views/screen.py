"""The battle's own page, and what it draws over the map."""

from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.timezone import now
from django.views.decorators.http import require_safe

from akkad.rules.battle.settling import victor
from akkad.rules.battle.tiles import read_tile
from akkad.web.requests import SignedIn, go
from campaigns.battles.play.objectives import Checklist, stopped_for
from campaigns.battles.play.overlay import arrows, reaches, scene_of
from campaigns.battles.play.polling import is_unchanged
from campaigns.battles.play.reports import latest_words
from campaigns.battles.play.showing import board_of, standings
from campaigns.battles.play.vantage import Vantage, outlook_of, vantage_of
from campaigns.battles.play.views.watching import show
from campaigns.battles.templatetags.boards import board_key


def _orders(vantage: Vantage) -> dict[str, Any]:
    state, posted = vantage.state, vantage.orders
    if not vantage.battle.running or not (vantage.directs or posted or vantage.own & state.by_id.keys()):
        return {}
    ordered = {each.unit for each in posted}
    missing = [unit for unit in state.yet_to_act if unit.id not in ordered]
    wanted = [unit for unit in missing if unit.id in vantage.own]
    given = [each for each in posted if each.unit in vantage.own]
    return {
        "orders": [(each, state.unit(each.unit)) for each in posted],
        "missing": missing,
        "absences": vantage.absences(missing),
        "wanted": wanted,
        # Once a player has nothing left to order, the sheet shows the last that they gave.
        "given": given[-1] if given and not (wanted or vantage.directs or state.verdict) else None,
    }


@require_safe
def battle_page(request: SignedIn, pk: int, battle: int) -> HttpResponse:
    if is_unchanged(request, pk, battle):
        return HttpResponse(status=204)
    vantage = vantage_of(request, pk, battle, with_pace=True)
    state = vantage.state
    if "tap" in request.GET:
        unit = state.standing.get(read_tile(request.GET["tap"]))
        return go(request, vantage.link("unit", unit.id)) if unit else HttpResponse(status=204)
    # A large map opens on a unit whose order is wanted, on the reader's own, or on one whose turn it is.
    orders, own = _orders(vantage), [unit for unit in state.standing.values() if unit.id in vantage.own]
    focus = next((str(unit.tile) for unit in orders.get("wanted") or own or state.yet_to_act), "")
    everyone, deadline = standings(state, vantage.book), vantage.battle.deadline
    context = {
        "state": state,
        "board": board_of(state, vantage.book, vantage.faces),
        "scene": scene_of(vantage, focus=focus),
        "sides": [(side, [each for each in everyone if each.unit.side == side]) for side in state.sides],
        "victor": vantage.directs and not state.verdict and victor(state),
        "checklist": Checklist(state),
        "result": stopped_for(state) if vantage.battle.running or vantage.battle.is_settled else None,
        "guests": [each for each in vantage.guests if vantage.battle.running and each.unit.is_present],
        "dialogue": latest_words(vantage),
        "is_late": deadline and deadline < now(),
        **orders,
    }
    return show(request, vantage, "battle", context)


@require_safe
def overlay(request: SignedIn, pk: int, battle: int) -> HttpResponse:
    vantage = vantage_of(request, pk, battle)
    state, book = vantage.state, vantage.book
    weighed = [] if state.verdict else [each.data for each in vantage.orders]
    clashes = outlook_of(vantage.head, book, weighed).clashes if weighed else {}
    return JsonResponse({"units": reaches(state, book), "arrows": arrows(vantage), "clashes": clashes})


@require_safe
def map_key(request: SignedIn) -> HttpResponse:
    return render(request, "battles/board_key_list.html", board_key())
