"""The GM's desk: resolving, rewinding, overruling and ending."""

from datetime import timedelta

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.timezone import now
from django.views.decorators.http import require_http_methods, require_POST

from akkad.rules.refusal import Refusal
from akkad.web.requests import SignedIn, go
from campaigns.battles.pace.clock import paced
from campaigns.battles.play import ordering, resolving
from campaigns.battles.play.overruling import OVERRIDES
from campaigns.battles.play.rolls import describe_roll
from campaigns.battles.play.showing import board_of
from campaigns.battles.play.vantage import AS_PLAYER, gm_vantage
from campaigns.battles.play.views.watching import show
from sheets.fields import IdField, LineField, WholeNumberField, cleaned


class DeskForm(forms.Form):
    pulse = IdField()
    do = LineField(max_length=60)


class DeadlineForm(forms.Form):
    count = WholeNumberField(label="Orders are due in", min_value=1, max_value=999)
    unit = forms.ChoiceField(choices=[("days", "days"), ("hours", "hours")])


class RewindForm(forms.Form):
    head = IdField()
    reason = LineField(max_length=300, required=False)


class RollForm(forms.Form):
    head = IdField()
    purpose = forms.ChoiceField(label="Roll")
    result = WholeNumberField(min_value=1, max_value=100)
    reason = LineField(max_length=300, help_text="It goes in the report.")


@require_POST
def desk(request: SignedIn, pk: int, battle: int) -> HttpResponse:
    vantage, given = gm_vantage(request, pk, battle), cleaned(DeskForm(request.POST))
    with paced(vantage.member, battle, pulse=given["pulse"]) as table:
        match given["do"].split():
            case ["phase"]:
                resolving.resolve_phase(table)
            case ["suggest"]:
                ordering.propose(table)
            case ["resolve", unit]:
                resolving.resolve_one(table, unit)
            case ["earlier" | "later" as way, unit]:
                ordering.shift(table, unit, -1 if way == "earlier" else 1)
            case _:
                raise Refusal("That button is not known. Reload the page.")
    return redirect(vantage.url)


@require_POST
def deadline(request: SignedIn, pk: int, battle: int) -> HttpResponse:
    vantage, due = gm_vantage(request, pk, battle), None
    if "clear" not in request.POST:
        given = cleaned(DeadlineForm(request.POST))
        due = now() + timedelta(**{given["unit"]: given["count"]})
    with paced(vantage.member, battle) as table:
        table.battle.deadline = due
    return redirect(vantage.url)


@require_POST
def view_as(request: SignedIn, pk: int, battle: int) -> HttpResponse:
    vantage = gm_vantage(request, pk, battle)
    request.session[AS_PLAYER] = vantage.battle.uid if request.POST.get("as") == "player" else None
    return go(request, vantage.url)


@require_POST
def rewind(request: SignedIn, pk: int, battle: int, step: int) -> HttpResponse:
    vantage, given = gm_vantage(request, pk, battle), cleaned(RewindForm(request.POST))
    with paced(vantage.member, battle, head=given["head"]) as table:
        resolving.rewind(table, step, given["reason"])
    messages.success(request, f"The battle is back at step {step}. The same dice will come again.")
    return go(request, vantage.url)


@require_http_methods(["GET", "POST"])
def change_roll(request: SignedIn, pk: int, battle: int, step: int) -> HttpResponse:
    vantage = gm_vantage(request, pk, battle)
    row = get_object_or_404(vantage.battle.steps, number=step)
    form = RollForm(request.POST or None, initial={"head": vantage.battle.head})
    choices = [
        (
            event.text,
            [(die.purpose, f"{describe_roll(row.state, die.purpose)}: {die.result}") for die in event.dice],
        )
        for event in row.events
        if event.dice
    ]
    form.fields["purpose"] = forms.ChoiceField(label="Roll", choices=choices)
    if request.method == "GET":
        return show(request, vantage, "roll", {"step": row, "form": form})
    given = cleaned(form)
    with paced(vantage.member, battle, head=given.pop("head")) as table:
        resolving.change_roll(table, step, **given)
    messages.success(request, "The battle is back to just before that roll. Resolve again to play it.")
    return go(request, vantage.url)


@require_http_methods(["GET", "POST"])
def overrule(request: SignedIn, pk: int, battle: int) -> HttpResponse:
    vantage, kind = gm_vantage(request, pk, battle), request.GET.get("kind", "position")
    if kind not in OVERRIDES:
        raise Http404
    unit = request.GET.get("unit", "")
    form = OVERRIDES[kind](vantage, request.POST or None, {"unit": unit})
    if request.method == "GET":
        board = board_of(vantage.state, vantage.book, vantage.faces)
        kinds = {key: each.title for key, each in OVERRIDES.items()}
        context = {"form": form, "kind": kind, "kinds": kinds, "unit": unit, "board": board}
        return show(request, vantage, "overrule", context)
    given = cleaned(form)
    with paced(vantage.member, battle, head=given["head"]) as table:
        step = form.step(table, **given)
        resolving.overrule(table, step)
    messages.success(request, step.events[0].text)
    return go(request, vantage.url)
