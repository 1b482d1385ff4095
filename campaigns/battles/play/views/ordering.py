"""A unit's page, where its order is written; and posting, withdrawing and pasting orders."""

from dataclasses import replace
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from akkad.rules.battle.acting import why_cannot_act
from akkad.rules.battle.orders import Action, Command, Order
from akkad.rules.battle.state import Unit
from akkad.rules.battle.tiles import read_tile
from akkad.rules.combat.fighter import current, max_vit
from akkad.rules.refusal import Refusal
from akkad.web.requests import SignedIn, go
from campaigns.battles.models import PostedOrder
from campaigns.battles.pace.clock import paced
from campaigns.battles.play import ordering, pasting
from campaigns.battles.play.drafting import Draft, read_order
from campaigns.battles.play.footing import footing_of
from campaigns.battles.play.leads import leads_from, turn_of
from campaigns.battles.play.overlay import arrows, dangers, risks, scene_of
from campaigns.battles.play.planner import Planner
from campaigns.battles.play.polling import is_unchanged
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
from campaigns.battles.play.views.watching import show
from campaigns.battles.practice.turns import replay_from
from sheets.fields import IdField, ProseField, cleaned
from sheets.merging import merged
from sheets.prose.bbcode import without_citations
from sheets.prose.writing import FormattedField

PASTED = "pasted order"  # in the session, on its way to the unit's page
MOST_TAPS = 20
FORESTALLED = "An earlier order takes {} along. This one counts only if that one fails or is changed."
NO_LONGER_ASSUMED = (
    "A foe whose fall the order assumed has fallen, or is out of sight. It is assumed no more."
)


class OrderForm(forms.Form):
    order = forms.CharField()
    round = IdField()
    replaces = IdField(required=False)


class ProseForm(forms.Form):
    """Updates bring the order and its version up to date, but never the box in which this is typed."""

    prose = FormattedField(label="The prose", max_length=ordering.LONGEST_PROSE, required=False)

    def __init__(self, posted: PostedOrder | None, data: QueryDict | None = None) -> None:
        super().__init__(data, initial={"prose": posted.prose if posted else ""})


class PasteForm(forms.Form):
    post = ProseField(label="The player's post", max_length=ordering.LONGEST_PROSE)


def _clashes(vantage: Vantage, draft: Draft) -> list[str]:
    """What the order would run into, and which later orders it would spoil."""
    own, posted = draft.order.unit, {each.unit: each.data for each in vantage.orders}
    if not (draft.order.actions and posted.keys() - {own}):
        return []
    before = outlook_of(vantage.head, vantage.book, posted.values()).clashes
    after = outlook_of(vantage.head, vantage.book, (posted | {own: draft.text}).values()).clashes
    upset = [vantage.state.unit(unit).name for unit in after if unit != own and unit not in before]
    return [*after.get(own, ()), *(f"This upsets {name}'s order." for name in upset)]


def _posted(vantage: Vantage, unit_id: str) -> PostedOrder | None:
    return ordering.standing(vantage.orders, unit_id)


def _draft(request: SignedIn, vantage: Vantage, unit_id: str) -> Draft:
    asked, posted = request.GET, _posted(vantage, unit_id)
    order = read_order(asked["order"], unit_id) if "order" in asked else posted and posted.order
    draft = Draft(order or Order(unit_id), "fallback" in asked)
    assumes = (*draft.order.assumes, *asked.getlist("assume"))
    draft = draft.with_terms(assumes, asked.get("after", draft.order.after))
    return draft.picking(asked["answer"]) if "answer" in asked and draft.turn.actions else draft


def planner_of(vantage: Vantage, draft: Draft) -> Planner:
    footing, unit = footing_of(vantage, draft.order), vantage.state.unit(draft.order.unit)
    is_forestalled = why_cannot_act(as_it_will_stand(vantage.head, vantage.book, footing.earlier), unit.id)
    notice = FORESTALLED.format(unit.name) if is_forestalled else ""
    if len(footing.order.assumes) < len(set(draft.order.assumes)):
        notice = NO_LONGER_ASSUMED
    draft = replace(draft, order=footing.order)
    return Planner(footing.ground(draft.on_fallback), vantage.book, draft, notice, footing)


def _after_taps(planner: Planner, taps: list[str]) -> Planner:
    """A quick thumb on a slow line makes several before the first is answered."""
    if len(taps) > MOST_TAPS:
        raise Refusal(f"That is more than {MOST_TAPS} taps at once. The order is as it is shown.")
    for tap in taps:
        try:
            draft = planner.tapped(read_tile(tap))
            planner = Planner(planner.state, planner.book, draft, footing=planner.footing)
        except Refusal as refusal:
            planner.notice = str(refusal)
    return planner


def _can_plan(vantage: Vantage, unit_id: str) -> bool:
    unit = vantage.state.by_id.get(unit_id)
    return unit is not None and vantage.commands(unit) and not why_cannot_act(vantage.state, unit_id)


def _planning(request: SignedIn, vantage: Vantage, unit: Unit) -> dict[str, Any]:
    planner = _after_taps(planner_of(vantage, _draft(request, vantage, unit.id)), request.GET.getlist("tap"))
    here, stem = f"{vantage.url}units/{unit.id}/", f"?{planner.draft.stem.query}&at={vantage.pulse}"
    return {
        "planner": planner,
        "posted": _posted(vantage, unit.id),
        "board": board_of(planner.shown, vantage.book, vantage.faces, sighted=vantage.state),
        "scene": scene_of(
            vantage,
            unit=unit.id,
            focus=str(planner.unit.tile),
            turn=turn_of(planner),
            overlay=f"{here}overlay/{stem}",
            leads=f"{here}leads/{stem}",
        ),
        "clashes": () if planner.is_asking else _clashes(vantage, planner.draft),
        "others_have_moved": any(vantage.state.unit(u.id).tile != u.tile for u in planner.state.units),
    }


@require_safe
def unit_page(request: SignedIn, pk: int, battle: int, unit: str) -> HttpResponse:
    if is_unchanged(request, pk, battle):
        return HttpResponse(status=204)
    vantage = vantage_of(request, pk, battle)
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
    if _can_plan(vantage, unit):
        context |= _planning(request, vantage, found)
    elif "tap" in request.GET and (other := state.standing.get(read_tile(request.GET["tap"]))):
        return go(request, vantage.link("unit", other.id))
    else:
        context["board"] = board_of(state, book, vantage.faces)
        context["scene"] = scene_of(vantage, unit=unit, focus=str(found.tile))
    context["prose_form"] = partial(ProseForm, context.get("posted"))  # a tap's answer has no use for it
    if "pasted" in request.GET:
        context["pasted"] = request.session.get(PASTED)
    return show(request, vantage, "unit", context)


@require_safe
def unit_overlay(request: SignedIn, pk: int, battle: int, unit: str) -> HttpResponse:
    """The danger and the others' orders, on the ground that the unit plans on."""
    vantage = vantage_of(request, pk, battle)
    if not _can_plan(vantage, unit):
        return HttpResponse(status=204)
    planner = planner_of(vantage, _draft(request, vantage, unit))
    return JsonResponse(
        {"units": dangers(planner), "risks": risks(planner), "arrows": arrows(vantage, but=unit)}
    )


@require_safe
def unit_peril(request: SignedIn, pk: int, battle: int, unit: str) -> HttpResponse:
    """The chance of falling where the draft ends, and the chance of each fall that it assumes."""
    vantage = vantage_of(request, pk, battle)
    if not _can_plan(vantage, unit):
        return HttpResponse(status=204)
    planner = planner_of(vantage, _draft(request, vantage, unit))
    fellings = planner.footing and planner.footing.fellings()
    context = {
        "unit": planner.unit,
        "peril": planner.peril(),
        "footing": planner.footing,
        "fellings": fellings,
    }
    return render(request, "battles/planning/peril.html", context)


@require_safe
def leads(request: SignedIn, pk: int, battle: int, unit: str) -> HttpResponse:
    vantage = vantage_of(request, pk, battle)
    if not _can_plan(vantage, unit):
        return HttpResponse(status=204)
    return JsonResponse(leads_from(planner_of(vantage, _draft(request, vantage, unit).stem), vantage.faces))


@require_POST
def post_order(request: SignedIn, pk: int, battle: int, unit: str) -> HttpResponse:
    vantage = vantage_of(request, pk, battle)
    replay = replay_from(vantage) if vantage.member.is_practice else ""
    with paced(vantage.member, battle) as table:
        ordering.require_command(table, unit)
        if "withdraw" in request.POST:
            messages.success(request, f"Withdrawn: {ordering.withdraw(table, unit)}")
            return go(request, vantage.url)
        if "order" not in request.POST:
            raise Refusal("That unit cannot be given an order now. What you wrote is still here.")
        given = cleaned(OrderForm(request.POST))
        order = read_order(given["order"], unit)
        if "else_wait" in request.POST and order.assumes and not order.fallback:
            order = replace(order, fallback=(Action(Command.WAIT),))
        old = ordering.standing(table.pending(), unit)
        written = ProseForm(old, request.POST)
        prose = cleaned(merged(written) if old else written)["prose"]
        posted = give_order(table, order, prose, given["round"], given["replaces"] or 0)
    if replay:
        return go(request, replay)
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
        "prose": without_citations(text),
        "doubt": reading.doubt,
        "passed_over": reading.passed_over,
    }
    return go(request, f"{vantage.link('unit', unit.id)}?{Draft(reading.order).query}&pasted")
