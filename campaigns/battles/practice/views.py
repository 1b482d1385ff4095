"""The way into a practice, and its own buttons. All else is the real battle's pages."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from akkad.rules.refusal import Refusal
from akkad.web.rates import exceeded
from akkad.web.requests import SignedIn, go
from campaigns.battles.bestiary.shelf import enemies_of
from campaigns.battles.maps.views import gm_and_map
from campaigns.battles.models.practice import KEPT_FOR
from campaigns.battles.play.table import playing
from campaigns.battles.play.vantage import vantage_of
from campaigns.battles.play.views.directing import DeskForm
from campaigns.battles.practice import keeping, turns
from campaigns.battles.practice.bouts import Bout, first_fight
from campaigns.battles.practice.forms import FIRST, PracticeForm, RehearsalForm
from sheets.access import own_sheets
from sheets.fields import cleaned, once_of
from sheets.models import Status
from sheets.models.party import AKKAD

START_RATE = "20/m"


def _begin(request: SignedIn, bout: Bout) -> HttpResponse:
    once = once_of(request)
    if wait := exceeded(request, "practices", START_RATE):
        raise Refusal(f"That is a lot of practices at once. Try again in {wait} seconds.")
    practice, cleared = keeping.start(request.user, once, bout)
    for name in cleared:
        messages.info(request, f"Your oldest, “{name}”, has made room for this one.")
    return go(request, practice.battle.get_absolute_url())


def _standing(request: SignedIn) -> dict[str, Any]:
    practices = list(keeping.practices_of(request.user))
    return {"practices": practices, "most": keeping.MOST_PRACTICES, "days": KEPT_FOR.days}


@require_http_methods(["GET", "POST"])
def practice(request: SignedIn) -> HttpResponse:
    mine = own_sheets(request).filter(system=AKKAD, rebuilds=None).exclude(status=Status.DISCARDED)
    sheets = list(mine.select_related("party").order_by("-updated"))
    if request.method == "POST":
        return _begin(request, PracticeForm(sheets, request.POST).bout(request.path))
    form = PracticeForm(sheets, initial=request.GET.dict())
    return render(request, "battles/practice/practice.html", {"form": form, **_standing(request)})


@require_POST
def first(request: SignedIn) -> HttpResponse:
    return _begin(request, first_fight(f"{reverse('battles:practice')}?map={FIRST}"))


@require_http_methods(["GET", "POST"])
def rehearse(request: SignedIn, pk: int, map_id: int) -> HttpResponse:
    gm, row = gm_and_map(request, pk, map_id)
    company, room = list(gm.party.sheets.in_play().order_by("name")), len(row.plan.deployment)
    if request.method == "POST":
        enemies = [*reversed(enemies_of(gm).values())]
        form = RehearsalForm(company, request.POST)
        return _begin(request, form.bout(request.path, row.plan, gm.party, enemies))
    usual = {"companions": 0 if company else max(0, min(4, room - 1)), "level": 1, "by_hand": True}
    asked = request.GET.dict() if "who" in request.GET else usual
    context = {"member": gm, "map": row, "form": RehearsalForm(company, initial=asked), "room": room}
    return render(request, "battles/practice/rehearse.html", context | _standing(request))


@require_POST
def steer(request: SignedIn, pk: int, battle: int) -> HttpResponse:
    vantage = vantage_of(request, pk, battle)
    if not vantage.member.is_practice:
        raise Http404
    given = cleaned(DeskForm(request.POST))
    if given["do"] == "leave":
        keeping.clear(request.user.practices.filter(battle__campaign=pk))
        return go(request, reverse("battles:practice"))
    if given["do"] == "again":
        keeping.start_again(vantage.member)
        return go(request, vantage.url)
    onward = vantage.url if given["do"] == "back" else turns.replay_from(vantage)
    with playing(vantage.member, battle) as table:
        if given["pulse"] != table.battle.public_pulse:
            raise Refusal(
                "The battle has changed since this page was drawn, so nothing was done. Look again."
            )
        match given["do"]:
            case "wait" | "stand in" as way:
                turns.end_turn(table, waiting=way == "wait")
            case "back":
                turns.take_back(table)
            case _:
                raise Refusal("That button is not known. Reload the page.")
    return go(request, onward)
