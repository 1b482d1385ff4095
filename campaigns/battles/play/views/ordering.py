"""A unit's page, where its order is written; and posting, withdrawing and pasting orders."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.views.decorators.http import require_POST, require_safe

from akkad.rules.battle.acting import why_cannot_act
from akkad.rules.battle.movement import movement_of, reach
from akkad.rules.battle.orders import Order
from akkad.rules.battle.regions import tiles_of
from akkad.rules.battle.state import Unit
from akkad.rules.battle.threat import strike_region
from akkad.rules.battle.tiles import read_tile
from akkad.rules.combat.fighter import current, max_vit
from akkad.rules.refusal import Refusal
from akkad.web.requests import SignedIn, go
from campaigns.battles.drawing.board import Board
from campaigns.battles.pace.clock import paced
from campaigns.battles.play import ordering, pasting
from campaigns.battles.play.drafting import Draft, read_order
from campaigns.battles.play.planner import Planner
from campaigns.battles.play.resolving import give_order
from campaigns.battles.play.showing import Standing, board_of
from campaigns.battles.play.vantage import (
    Vantage,
    as_it_will_stand,
    gm_vantage,
    outlook_of,
    planning_ground,
    vantage_of,
)
from campaigns.battles.play.views.watching import is_unchanged, show
from sheets.fields import IdField, ProseField, cleaned

PASTED = "pasted order"  # in the session, on its way to the unit's page
FORESTALLED = "An earlier order takes {} along. This one counts only if that one fails or is changed."


class OrderForm(forms.Form):
    order = forms.CharField()
    round = IdField()
    replaces = IdField(required=False)
    prose = ProseField(max_length=ordering.LONGEST_PROSE, required=False)


class PasteForm(forms.Form):
    post = ProseField(label="The player's post", max_length=ordering.LONGEST_PROSE)


def _reach_board(vantage: Vantage, unit: Unit) -> Board:
    """Where a unit could go on its next turn, and what it could strike."""
    state, book = vantage.state, vantage.book
    if unit.presence != "standing":
        return board_of(state, book, vantage.faces)
    moves = tiles_of(reach(state, unit, movement_of(unit, book)).ends)
    strikes = tiles_of(strike_region(state, unit, book))
    return board_of(
        state, book, vantage.faces, {"move": [*moves], "threat": [*strikes], "selected": [unit.tile]}
    )


def _clashes(vantage: Vantage, draft: Draft) -> list[str]:
    """What the order would run into, and which later orders it would spoil."""
    own, posted = draft.order.unit, {each.unit: each.data for each in vantage.orders}
    if not (draft.order.actions and posted.keys() - {own}):
        return []
    before = outlook_of(vantage.head, vantage.book, posted.values()).clashes
    after = outlook_of(vantage.head, vantage.book, (posted | {own: draft.text}).values()).clashes
    upset = [vantage.state.unit(unit).name for unit in after if unit != own and unit not in before]
    return [*after.get(own, ()), *(f"This upsets {name}'s order." for name in upset)]


def _planning(request: SignedIn, vantage: Vantage, unit: Unit) -> dict[str, Any]:
    book, asked = vantage.book, request.GET
    posted = next((each for each in vantage.orders if each.unit == unit.id), None)
    order = (
        read_order(asked["order"], unit.id)
        if "order" in asked
        else posted.order
        if posted
        else Order(unit.id)
    )
    ahead = planning_ground(vantage.head, book, vantage.orders, unit.id)
    is_forestalled = why_cannot_act(as_it_will_stand(vantage.head, book, vantage.orders, unit.id), unit.id)
    notice = FORESTALLED.format(unit.name) if is_forestalled else ""
    draft = Draft(order, "fallback" in asked)
    if "answer" in asked and draft.turn.actions:
        draft = draft.picking(asked["answer"])
    planner = Planner(ahead, book, draft, notice)
    if "tap" in asked:
        try:
            planner = Planner(ahead, book, planner.tapped(read_tile(asked["tap"])))
        except Refusal as refusal:
            planner.notice = str(refusal)
    return {
        "planner": planner,
        "posted": posted,
        "board": board_of(
            planner.shown, book, vantage.faces, planner.marks(), planner.path, sighted=vantage.state
        ),
        "clashes": () if planner.is_asking else _clashes(vantage, planner.draft),
        "query": planner.draft.query,
        "others_have_moved": any(vantage.state.unit(u.id).tile != u.tile for u in ahead.units),
    }


@require_safe
def unit_page(request: SignedIn, pk: int, battle: int, unit: str) -> HttpResponse:
    vantage = vantage_of(request, pk, battle)
    if is_unchanged(request, vantage):
        return HttpResponse(status=204)
    state, book = vantage.state, vantage.book
    if (found := state.by_id.get(unit)) is None:
        messages.info(request, "That unit has fallen, or is out of sight.")
        return go(request, vantage.url)
    context: dict[str, Any] = {
        "state": state,
        "standing": Standing(found, max_vit(found.fighter, book)),
        "numbers": not found.masked and current(found.fighter, book, bool(found.passenger)),
        "is_commanded": vantage.commands(found),
        "why_idle": why_cannot_act(state, unit),
    }
    if context["is_commanded"] and not context["why_idle"]:
        context |= _planning(request, vantage, found)
    elif "tap" in request.GET and (other := state.standing.get(read_tile(request.GET["tap"]))):
        return go(request, vantage.link("unit", other.id))
    else:
        context["board"] = _reach_board(vantage, found)
    if "pasted" in request.GET:
        context["pasted"] = request.session.get(PASTED)
    response = show(request, vantage, "unit", context)
    if "planner" in context:
        response["HX-Replace-Url"] = f"{request.path}?{context['query']}"
    return response


@require_POST
def post_order(request: SignedIn, pk: int, battle: int, unit: str) -> HttpResponse:
    vantage = vantage_of(request, pk, battle)
    with paced(vantage.member, battle) as table:
        ordering.require_command(table, unit)
        if "withdraw" in request.POST:
            messages.success(request, f"Withdrawn: {ordering.withdraw(table, unit)}")
            return go(request, vantage.url)
        if "order" not in request.POST:
            raise Refusal("That unit cannot be given an order now. What you wrote is still here.")
        given = cleaned(OrderForm(request.POST))
        order = read_order(given["order"], unit)
        posted = give_order(table, order, given["prose"], given["round"], given["replaces"] or 0)
    messages.success(request, "The order is resolved." if posted.resolved_in else "The order is posted.")
    return go(request, vantage.url)


@require_POST
def paste(request: SignedIn, pk: int, battle: int) -> HttpResponse:
    vantage = gm_vantage(request, pk, battle)
    text = cleaned(PasteForm(request.POST))["post"]
    state = as_it_will_stand(vantage.head, vantage.book, ())
    unit = pasting.whose(text, state, vantage.book)
    if reason := why_cannot_act(state, unit.id):
        raise Refusal(reason)
    ahead = planning_ground(vantage.head, vantage.book, vantage.orders, unit.id)
    reading = pasting.read_post(text, ahead, vantage.book, unit)
    request.session[PASTED] = {
        "prose": pasting.prose_of(text),
        "doubt": reading.doubt,
        "passed_over": reading.passed_over,
    }
    return go(request, f"{vantage.link('unit', unit.id)}?{Draft(reading.order).query}&pasted")
