"""A playtest's pages. They are the GMs' alone, since they show all of a map's secrets."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from akkad.background.models import has_stopped
from akkad.rules.battle.playtest import USUAL_RUNS
from akkad.rules.battle.playtest.outcome import characters
from akkad.rules.battle.ready_maps import READY_MAPS
from akkad.web.requests import SignedIn, go
from campaigns.battles.bestiary.faces import faces_of
from campaigns.battles.models import Playtest, PlaytestStep
from campaigns.battles.play.showing import board_of
from campaigns.battles.playtests import asking, keeping, running
from campaigns.battles.playtests.forms import PieceForm, ReadyForm, ShiftForm
from campaigns.battles.playtests.report import Report
from campaigns.battles.playtests.subjects import Subject
from campaigns.battles.replay.reel import Take, reel
from sheets.access import gm_of
from sheets.fields import cleaned, once_of

USUAL_SIZE = 5
MOST_LISTED = 10
PHASES_A_PIECE = 4


def _find(request: SignedIn, pk: int, playtest_id: int) -> tuple[Subject, Playtest]:
    gm, rows = gm_of(request, pk), Playtest.objects.select_related("map", "battle")
    playtest = get_object_or_404(rows, campaign=pk, pk=playtest_id)
    return Subject.of(gm, playtest), playtest


def _show(request: SignedIn, subject: Subject, template: str, context: dict[str, Any]) -> HttpResponse:
    frame = {"member": subject.gm, "subject": subject, "map": subject.map}
    return render(request, f"battles/playtests/{template}.html", frame | context)


def _terms(request: SignedIn) -> asking.Terms:
    shift = cleaned(ShiftForm(request.POST))["shift"] or 0
    if request.POST.get("with") == "ready":
        return asking.Terms(shift, **cleaned(ReadyForm(request.POST)))
    return asking.Terms(shift, request.POST.getlist("character"))


@require_http_methods(["GET", "POST"])
def playtests(request: SignedIn, pk: int) -> HttpResponse:
    subject = Subject.asked(gm_of(request, pk), request.GET)
    if request.method == "POST":
        return go(request, asking.ask(subject, once_of(request), _terms(request)).get_absolute_url())
    room, ready = len(subject.plan.deployment) if subject.plan else 0, READY_MAPS.get(subject.ready)
    context = {
        "company": subject.gm.party.sheets.in_play().order_by("name"),
        "room": room,
        "shift_form": ShiftForm(),
        "ready_form": ReadyForm(
            initial={"size": min(USUAL_SIZE, room or 1), "level": ready.level if ready else 1}
        ),
        "under_way": Playtest.objects.filter(campaign=pk, running=True).first(),
        "earlier": subject.playtests().exclude(packed_findings=b"")[:MOST_LISTED],
        "runs": USUAL_RUNS,
        "limits": running,
    }
    return _show(request, subject, "ask", context)


def _findings(subject: Subject, playtest: Playtest) -> dict[str, Any]:
    if not (findings := playtest.findings):
        return {}
    last = subject.playtests().filter(pk__lt=playtest.pk).exclude(packed_findings=b"").first()
    party, why_not_kept = subject.gm.party, playtest.shift and keeping.why_not_kept(subject, playtest)
    # To offer a kept change again would double it.
    return ({"shift_form": ShiftForm()} if why_not_kept == keeping.KEPT else {}) | {
        "findings": findings,
        "report": Report(findings, last.findings if last else None),
        "last": last,
        "was_edited": last and last.plan != playtest.plan,
        "board": board_of(playtest.start, party.book, faces_of(party)),
        "can_watch": playtest.steps.exists(),
        "why_not_kept": why_not_kept,
        "outdated": why_not_kept or keeping.what_has_changed(subject, playtest),
    }


@require_safe
def playtest(request: SignedIn, pk: int, playtest_id: int) -> HttpResponse:
    subject, playtest = _find(request, pk, playtest_id)
    context: dict[str, Any] = {"playtest": playtest, "has_no_worker": playtest.running and has_stopped()}
    if request.htmx.target == "progress":
        return _show(request, subject, "progress", context) if playtest.running else go(request, request.path)
    context |= {
        "fighters": characters(playtest.start),
        "shift_form": ShiftForm(initial={"shift": f"{playtest.shift:+}" if playtest.shift else ""}),
        "limits": running,
    }
    return _show(request, subject, "playtest", context | _findings(subject, playtest))


@require_POST
def cancel(request: SignedIn, pk: int, playtest_id: int) -> HttpResponse:
    subject, playtest = _find(request, pk, playtest_id)
    if not asking.cancel(playtest):
        messages.info(request, "That playtest had already stopped.")
        return go(request, playtest.get_absolute_url())
    messages.success(request, "The playtest is cancelled.")
    return go(request, subject.url)


@require_POST
def keep(request: SignedIn, pk: int, playtest_id: int) -> HttpResponse:
    told, changed = keeping.keep(*_find(request, pk, playtest_id), once_of(request))
    messages.success(request, told)
    return go(request, changed)


@require_safe
def watch(request: SignedIn, pk: int, playtest_id: int, run: str) -> HttpResponse:
    """The page or, with `?from=`, a piece of its reel."""
    subject, playtest = _find(request, pk, playtest_id)
    if run not in PlaytestStep.Run.values:
        raise Http404
    steps = playtest.steps.filter(run=run).order_by("number")
    if "from" not in request.GET:
        if not steps.exists():
            messages.info(request, "That playtest has no runs to watch.")
            return redirect(playtest)
        return _show(request, subject, "watch", {"playtest": playtest, "run": PlaytestStep.Run(run)})
    first = cleaned(PieceForm({"first": request.GET["from"]}))["first"]
    rows = list(steps.filter(number__range=(first - 1, first + PHASES_A_PIECE)))
    states = {0: playtest.start} | {row.number: row.state for row in rows}
    shown = [row for row in rows if first <= row.number < first + PHASES_A_PIECE]
    if not shown or any(row.number - 1 not in states for row in shown):
        raise Http404
    takes = [Take(states[row.number - 1], row.events, states[row.number]) for row in shown]
    following = f"{request.path}?from={after}" if (after := first + PHASES_A_PIECE) in states else ""
    party = subject.gm.party
    return JsonResponse(reel(takes, party.book, None, faces_of(party), following))
