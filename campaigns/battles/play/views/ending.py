"""Ending a battle: its result, what goes onto the sheets, and which recruits stay."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from akkad.rules.battle.scenario.progress import Outcome
from akkad.rules.battle.settling import victor
from akkad.rules.battle.sides import COMPANY
from akkad.web.requests import SignedIn, go
from campaigns.battles.pace.clock import paced
from campaigns.battles.play import ending
from campaigns.battles.play.keeping import beyond_a_sheet
from campaigns.battles.play.objectives import RESULTS
from campaigns.battles.play.vantage import Vantage, gm_vantage
from campaigns.battles.play.views.watching import show
from sheets.fields import IdField, ProseField, cleaned

KEEP = "keep-"


class EndingForm(forms.Form):
    head = IdField()
    outcome = forms.ChoiceField(choices=RESULTS.items(), required=False, widget=forms.HiddenInput)
    note = ProseField(label="A note for the log", max_length=2000, required=False)


def _outcome(vantage: Vantage, asked: str | None) -> Outcome | None:
    """The one that the GM chose, else the one for which play stopped, else whatever the field suggests."""
    state, winner = vantage.state, victor(vantage.state)
    if chosen := next((outcome for outcome in RESULTS if outcome == asked), None):
        return chosen
    if state.verdict:
        return state.verdict.outcome
    return None if asked is not None or winner is None else "won" if winner == COMPANY else "lost"


def _foreseen(vantage: Vantage, outcome: Outcome | None) -> dict[str, Any]:
    preview = ending.preview(vantage.battle, vantage.state, vantage.book, outcome)
    players = {guest.unit.id: guest.user_id for guest in vantage.guests}
    recruits = []
    for each in preview.settlement.recruits:
        # A recruit stays unless the GM says otherwise, and a guest only if a player has taken it on.
        player = players.get(each.unit) or (None if each.guest else vantage.member.user_id)
        recruits.append((unit := preview.state.unit(each.unit), player, beyond_a_sheet(unit), each.xp))
    return {
        "form": EndingForm(initial={"head": vantage.battle.head, "outcome": outcome}),
        "outcome": outcome,
        "result": outcome and RESULTS[outcome],
        "verdict": vantage.state.verdict,
        "victor": not vantage.state.verdict and victor(vantage.state),
        "preview": preview,
        "recruits": recruits,
    }


@require_http_methods(["GET", "POST"])
def end(request: SignedIn, pk: int, battle: int) -> HttpResponse:
    vantage = gm_vantage(request, pk, battle)
    if request.method == "GET":
        if not vantage.battle.running:
            return redirect(vantage.url)
        return show(
            request, vantage, "end", _foreseen(vantage, _outcome(vantage, request.GET.get("outcome")))
        )
    form = EndingForm(request.POST)
    kept = [name for name in request.POST if name.startswith(KEEP)]
    form.fields |= {name: IdField(label="Player", required=False) for name in kept}
    given = cleaned(form)
    players = {name.removeprefix(KEEP): given[name] for name in kept if given[name]}
    with paced(vantage.member, battle, head=given["head"]) as table:
        if "abandon" in request.POST:
            act = ending.abandon(table)
        else:
            act = ending.end(table, given["note"], given["outcome"] or None, players)
    messages.success(request, act.sentence)
    return go(request, vantage.battle.chapter.get_absolute_url())
