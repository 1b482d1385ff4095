"""A round's page: its whole story, the GM's narration, and the post."""

from dataclasses import replace
from functools import partial

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from akkad.rules.battle.sides import COMPANY
from akkad.web.requests import SignedIn
from campaigns.battles.models import PostedOrder
from campaigns.battles.pace.rounds import RoundReport, round_path, round_report
from campaigns.battles.play.showing import board_of
from campaigns.battles.play.vantage import Vantage, gm_vantage, vantage_of
from campaigns.battles.play.views.watching import show
from campaigns.battles.replay.cards import written
from campaigns.battles.replay.takes import takes_of
from campaigns.notices.channels.discord.announcing import announce_amendment
from sheets.fields import cleaned
from sheets.forum.copying import copy_box
from sheets.merging import editing, merged
from sheets.prose.writing import FormattedField

LONGEST_NARRATION = 10_000


class NarrationForm(forms.Form):
    text = FormattedField(label="Narration", rows=5, max_length=LONGEST_NARRATION, required=False)


def _report(vantage: Vantage, round: int) -> RoundReport:
    if report := round_report(vantage.battle, round, vantage.book):
        return report
    raise Http404


def _company_orders(report: RoundReport) -> list[PostedOrder]:
    steps = [step.number for step in report.steps if step.phase == COMPANY]
    return list(report.battle.orders.filter(resolved_in__in=steps).exclude(by_name=""))


@require_safe
def round_page(request: SignedIn, pk: int, battle: int, round: int) -> HttpResponse:
    vantage = vantage_of(request, pk, battle)
    report, in_full = _report(vantage, round), "full" in request.GET
    if not (vantage.directs or report.is_complete):
        report = replace(report, narration="")
    write = partial(report.post, request.build_absolute_uri("/"), in_full=in_full)
    context = {
        "round": report,
        "report": {"steps": written(takes_of(vantage.battle, report.steps), vantage.book, COMPANY)},
        "board": board_of(report.state, vantage.book, vantage.faces),
        "orders": _company_orders(report),
        "earlier": round > 1 and round_path(vantage.battle, round - 1),
        "later": report.state.round > round and round_path(vantage.battle, round + 1),
        "in_full": in_full,
        "picture": request.build_absolute_uri(report.picture_path),
        "box": copy_box(request, vantage.member.party, "the round", write),
        "form": NarrationForm(initial={"text": report.narration}),
    }
    return show(request, vantage, "round", context)


@require_POST
def narrate(request: SignedIn, pk: int, battle: int, round: int) -> HttpResponse:
    vantage = gm_vantage(request, pk, battle)
    with editing(request, pk):
        form = NarrationForm(request.POST, initial={"text": _report(vantage, round).narration})
        vantage.battle.narrations.update_or_create(round=round, defaults=cleaned(merged(form)))
        announce_amendment(pk, vantage.battle.pk, round)
    messages.success(request, "The narration is saved.")
    return redirect(round_path(vantage.battle, round) + ("?full" if "full" in request.GET else ""))
