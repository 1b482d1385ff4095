"""Reading a battle: as it stands, and step by step."""

from functools import partial
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.views.decorators.http import require_safe

from akkad.web.requests import SignedIn
from campaigns.battles.models import BattleStep
from campaigns.battles.play.objectives import Checklist
from campaigns.battles.play.pictures import OF_A_ROUND, is_public, picture_of, picture_path
from campaigns.battles.play.reports import phase_post
from campaigns.battles.play.showing import board_of
from campaigns.battles.play.vantage import Vantage, vantage_of
from campaigns.battles.replay.cards import written
from campaigns.battles.replay.recent import recent
from campaigns.battles.replay.takes import takes_of
from sheets.forum.copying import copy_box
from sheets.models import Member

STEPS_A_PAGE = 100
A_WEEK = 7 * 24 * 60 * 60


def show(request: SignedIn, vantage: Vantage, template: str, context: dict[str, Any]) -> HttpResponse:
    """A tap or a poll gets only the part of the page that lives."""
    name = f"{template}_live" if request.htmx.target == "live" else template
    return render(
        request, f"battles/play/{name}.html", {"member": vantage.member, "vantage": vantage, **context}
    )


@require_safe
def latest(request: SignedIn, pk: int, battle: int) -> HttpResponse:
    """The last reports. The battle's page fetches them once for each step."""
    vantage = vantage_of(request, pk, battle)
    reports, earlier = recent(vantage)
    context = {"vantage": vantage, "reports": reports, "earlier": earlier}
    return render(request, "battles/play/latest.html", context)


@require_safe
def history_page(request: SignedIn, pk: int, battle: int) -> HttpResponse:
    vantage = vantage_of(request, pk, battle)
    numbers, standing = vantage.numbers, set(vantage.history.line)
    page = Paginator([*reversed(numbers)], STEPS_A_PAGE).get_page(request.GET.get("page"))
    shown = vantage.history.by_phase(vantage.known_on(sorted(page)))
    phases = [
        (round, side, [(numbers[number], number in standing) for number in steps])
        for (round, side), steps in shown.items()
    ]
    return show(request, vantage, "history", {"phases": phases, "page": page})


@require_safe
def step_page(request: SignedIn, pk: int, battle: int, step: int) -> HttpResponse:
    vantage = vantage_of(request, pk, battle)
    history = vantage.history
    number = next((number for number, shown in vantage.numbers.items() if shown == step), None)
    if number is None:
        raise Http404
    line, stands = history.line_to(number), number in history.line
    steps = history.load_whole([each for each in history.phases(line, True)[-1] if each in vantage.numbers])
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
        "report": {"steps": written(takes_of(vantage.battle, steps), vantage.book, vantage.side)},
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
    token = picture.removeprefix(OF_A_ROUND)
    step = get_object_or_404(BattleStep.objects.select_related("battle__campaign__party"), token=token)
    is_open = is_public(step)
    if not (is_open or _is_gm(request, step.battle.campaign_id)):
        raise Http404
    response = HttpResponse(picture_of(step, whole_round=token != picture), content_type="image/png")
    if is_open:
        patch_cache_control(response, public=True, max_age=A_WEEK)
    else:
        add_never_cache_headers(response)
    response["Cross-Origin-Resource-Policy"] = "cross-origin"
    return response
