"""The GM as storyteller: events by hand, speech, playing on, and who orders a recruit."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from akkad.rules.battle.scenario import directing
from akkad.rules.battle.scenario.cast import pending
from akkad.rules.battle.scenario.vocabulary import LONGEST_SPEECH
from akkad.web.requests import SignedIn, go
from campaigns.battles.pace.clock import paced
from campaigns.battles.play import resolving
from campaigns.battles.play.vantage import gm_vantage
from campaigns.battles.play.views.watching import show
from sheets.fields import IdField, LineField, WholeNumberField, cleaned
from sheets.prose.writing import FormattedField


class EventForm(forms.Form):
    head = IdField()
    event = WholeNumberField(min_value=0)
    do = forms.ChoiceField(choices=[("fire", "Fire"), ("cancel", "Cancel")])


class SpeechForm(forms.Form):
    speaker = LineField(max_length=32, required=False)
    words = FormattedField(max_length=LONGEST_SPEECH)


class HeadForm(forms.Form):
    head = IdField()


class ChargeForm(forms.Form):
    member = IdField(label="Player", required=False)


@require_http_methods(["GET", "POST"])
def events(request: SignedIn, pk: int, battle: int) -> HttpResponse:
    vantage = gm_vantage(request, pk, battle)
    if request.method == "GET":
        state = vantage.state
        spent = [(state.script[place], "Fired") for place in state.fired]
        spent += [(state.script[place], "Cancelled") for place in state.cancelled]
        return show(request, vantage, "events", {"pending": pending(state), "spent": spent})
    given = cleaned(EventForm(request.POST))
    with paced(vantage.member, battle, head=given["head"]) as table:
        if given["do"] == "fire":
            step = directing.fire(table.state, table.book, given["event"], table.dice)
        else:
            step = directing.cancel(table.state, table.book, given["event"])
        resolving.overrule(table, step)
    when = step.battle.script[given["event"]].when.line
    if given["do"] == "cancel":
        messages.success(request, f"Cancelled: when {when}. Rewind to have it back.")
        return redirect(request.path)
    messages.success(request, f"Fired: when {when}.")
    return go(request, vantage.url)


@require_POST
def speak(request: SignedIn, pk: int, battle: int) -> HttpResponse:
    vantage, given = gm_vantage(request, pk, battle), cleaned(SpeechForm(request.POST))
    with paced(vantage.member, battle) as table:
        if given["speaker"]:
            table.push(directing.speak(table.state, table.book, given["speaker"], given["words"]))
        else:
            table.push(directing.narrate(table.state, table.book, given["words"]))
        is_unheard = table.head.is_secret
    if is_unheard:
        messages.info(request, "The company cannot see the speaker, so only you hear it.")
    return go(request, vantage.url)


@require_POST
def play_on(request: SignedIn, pk: int, battle: int) -> HttpResponse:
    vantage, given = gm_vantage(request, pk, battle), cleaned(HeadForm(request.POST))
    with paced(vantage.member, battle, head=given["head"]) as table:
        resolving.overrule(table, directing.play_on(table.state, table.book, table.dice))
    return redirect(vantage.url)


@require_POST
def entrust(request: SignedIn, pk: int, battle: int, unit: str) -> HttpResponse:
    vantage, given = gm_vantage(request, pk, battle), cleaned(ChargeForm(request.POST))
    with paced(vantage.member, battle) as table:
        messages.success(request, table.entrust(unit, given["member"]))
    return redirect(vantage.url)
