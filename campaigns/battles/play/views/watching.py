"""Reading a battle: as it stands, and step by step."""

from functools import partial
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.views.decorators.http import require_safe

from akkad.rules.battle.events import Event
from akkad.rules.battle.secrecy import events_for
from akkad.web.requests import SignedIn
from campaigns.battles.models import BattleStep
from campaigns.battles.play.history import line_to
from campaigns.battles.play.objectives import Checklist
from campaigns.battles.play.pictures import is_public, picture_of, picture_path
from campaigns.battles.play.reports import passages, phase_post, words_in, words_of
from campaigns.battles.play.showing import board_of
from campaigns.battles.play.vantage import Vantage, vantage_of
from sheets.forum.copying import copy_box
from sheets.models import Member

PHASES_SHOWN = 2
WORDS_SHOWN = 4
A_WEEK = 7 * 24 * 60 * 60


def show(request: SignedIn, vantage: Vantage, template: str, context: dict[str, Any]) -> HttpResponse:
    """A tap or a poll gets only the part of the page that lives."""
    name = f"{template}_live" if request.htmx.target == "live" else template
    return render(
        request, f"battles/play/{name}.html", {"member": vantage.member, "vantage": vantage, **context}
    )


def _report(vantage: Vantage, steps: list[BattleStep]) -> dict[str, Any]:
    told = [(step, passages(step, vantage.events_of(step))) for step in steps]
    return {"last": steps[-1], "number": vantage.numbers[steps[-1].number], "steps": told}


def dialogue(vantage: Vantage) -> list[Event]:
    """The last words of the latest phases that this viewer knows of."""
    history = vantage.history
    phases = history.phases(history.line, vantage.directs)[-PHASES_SHOWN:]
    steps = history.load([number for phase in phases for number in phase])
    spoken = [event for step in steps for event in words_of(step)]
    return list(spoken if vantage.directs else events_for(spoken))[-WORDS_SHOWN:]


@require_safe
def latest(request: SignedIn, pk: int, battle: int) -> HttpResponse:
    """The last reports. The battle's page fetches them once for each step."""
    vantage = vantage_of(request, pk, battle)
    history = vantage.history
    phases = map(history.load, history.phases(history.line, vantage.directs)[: -PHASES_SHOWN - 1 : -1])
    told = ([step for step in steps if step.parent or words_in(vantage.events_of(step))] for steps in phases)
    reports = [_report(vantage, steps) for steps in told if steps]
    return render(request, "battles/play/latest.html", {"vantage": vantage, "reports": reports})


@require_safe
def history_page(request: SignedIn, pk: int, battle: int) -> HttpResponse:
    vantage = vantage_of(request, pk, battle)
    history = vantage.history
    standing = set(history.line)
    phases = [
        (history.steps[numbers[0]], [(vantage.numbers[number], number in standing) for number in numbers])
        for numbers in history.phases(list(vantage.numbers), vantage.directs)
    ]
    return show(request, vantage, "history", {"phases": phases})


@require_safe
def step_page(request: SignedIn, pk: int, battle: int, step: int) -> HttpResponse:
    vantage = vantage_of(request, pk, battle)
    history = vantage.history
    number = next((number for number, shown in vantage.numbers.items() if shown == step), None)
    if number is None:
        raise Http404
    line, stands = line_to(number, history.parents), number in history.line
    steps = history.load([each for each in history.phases(line, True)[-1] if each in vantage.numbers])
    stops = history.line if stands else line
    shown = [vantage.numbers[each] for each in (stops if vantage.directs else history.public(stops))]
    here, picture = steps[-1], request.build_absolute_uri(picture_path(steps[-1]))
    write = partial(phase_post, steps, vantage.book, vantage.battle.name, picture)
    for_players = history.players_numbers(history.line, here.state) if vantage.directs else vantage.numbers
    context = {
        "checklist": Checklist(vantage.state_at(here)),
        "step": here,
        "number": step,
        "players_number": for_players.get(number),
        "board": board_of(vantage.state_at(here), vantage.book, vantage.faces),
        "report": _report(vantage, steps),
        "earlier": max((each for each in shown if each < step), default=None),
        "later": min((each for each in shown if each > step), default=None),
        "is_taken_back": not stands,
        "rewind_to": step if step != vantage.battle.head else history.before_latest(),
        "has_dice": vantage.directs and any(event.dice for event in here.events),
        "picture": picture,
        "box": copy_box(request, vantage.member.party, "the report", write),
    }
    return show(request, vantage, "step", context)


def _is_gm(request: HttpRequest, pk: int) -> bool:
    return any(seat.is_gm for seat in Member.objects.filter(party=pk, user=request.user.pk or 0))


@login_not_required
@require_safe
def picture(request: HttpRequest, picture: str) -> HttpResponse:
    step = get_object_or_404(BattleStep.objects.select_related("battle__campaign__party"), token=picture)
    is_open = is_public(step)
    if not (is_open or _is_gm(request, step.battle.campaign_id)):
        raise Http404
    response = HttpResponse(picture_of(step), content_type="image/png")
    if is_open:
        patch_cache_control(response, public=True, max_age=A_WEEK)
    else:
        add_never_cache_headers(response)
    response["Cross-Origin-Resource-Policy"] = "cross-origin"
    return response
