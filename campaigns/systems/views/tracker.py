"""Highrealm's count of initiative and stamina."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from akkad.rules.dice import BlankDice
from akkad.systems.changes import namesake
from akkad.systems.entries import Entry, entries
from akkad.systems.highrealm.commands import COMMANDS, AttackUnit, Command, Delay, NextTurn, Rewrite
from akkad.systems.highrealm.tracker import Profile, Unit
from akkad.web.requests import SignedIn
from campaigns.notices.acts import writing
from campaigns.systems.battle import Battle, end_battle, give_command, send_in
from campaigns.systems.views.choosing import (
    OpenedForm,
    as_typed,
    chosen,
    foresight,
    has_nothing_to_open,
    is_saving,
    latest,
    menu,
)
from sheets.access import gm_of, member_of
from sheets.fields import SeenForm, cleaned, once_of
from sheets.ledger.writer import Ledger
from sheets.merging import SHOWN, merged
from sheets.models import Member
from sheets.systems.forms import EntryForm


def _asked(shape: type[Command], battle: Battle, member: Member) -> Iterator[Entry]:
    """Combatants are chosen from lists, which come first. A target's own side comes last in its list."""
    tracker = battle.tracker
    ours = any(unit.playable for unit in tracker.units if unit.name == tracker.acting)
    targets = (unit for unit in tracker.order if unit.name != tracker.acting and unit.is_fighting)
    lists = {
        "unit": [unit.name for unit in tracker.order if not unit.sheet]
        if shape is Rewrite
        else battle.commanded_by(member),
        "target": [unit.name for unit in sorted(targets, key=lambda unit: unit.playable == ours)],
        "furious_at": ["", *(unit.name for unit in tracker.order)],
    }
    for entry in sorted(entries(shape), key=lambda entry: entry.name not in ("unit", "target", "what")):
        names = lists.get(entry.name)
        yield replace(entry, kind="choice", choices=tuple(names), hint="") if names else entry


def _foresee(battle: Battle, member: Member, command: Command) -> dict[str, Any]:
    battle.require_say(member, command)
    if isinstance(command, AttackUnit):
        return {"odds": command.odds(battle.tracker)}
    return {"told": command.apply(battle.tracker, BlankDice())[1]}


def _form(request: SignedIn, shape: type[Command], battle: Battle, member: Member) -> EntryForm:
    asked = [*_asked(shape, battle, member)]
    if shape is AttackUnit and request.POST.get("target") == "":
        asked[0] = _left_open(asked[0])
    if request.method == "POST" or shape is not AttackUnit or "again" not in request.GET:
        return OpenedForm(request, asked, shape, battle.tracker)
    sent, target = request.GET.copy(), asked[0]
    if sent.get("target") not in target.choices:
        # The foe has fallen, and the next blow must not find another by itself.
        sent["target"], asked[0] = "", _left_open(target)
    return EntryForm(asked, sent)


def _left_open(target: Entry) -> Entry:
    return replace(target, kind="choice", choices=("", *target.choices), required=False, default="")


def _fallen_target(request: SignedIn, battle: Battle) -> dict[str, str]:
    """Why the form for the next blow has no target."""
    last = namesake(battle.tracker.units, request.GET.get("target", ""))
    if not last or last.is_fighting:
        return {}
    has_another = any(unit.is_fighting for unit in battle.tracker.units if unit.name != battle.tracker.acting)
    advice = "Choose another target." if has_another else "Nobody is left to attack."
    return {"obstacle": f"{last.name} is out of the fight. {advice}"}


def _as_seen(request: SignedIn, ledger: Ledger, battle: Battle) -> None:
    ledger.sheet(battle.row.pk, cleaned(SeenForm(request.POST))["version"])


def _back(request: SignedIn, pk: int) -> HttpResponse:
    """A GM who is setting up keeps the form that was open."""
    url, then = reverse("systems:tracker", args=[pk]), request.GET.get("then", "")
    if then in COMMANDS and COMMANDS[then].gm_only:
        url += "?" + urlencode({"do": then, "unit": request.GET.get("unit", "")})
    return redirect(url)


def _give(request: SignedIn, member: Member, key: str, shape: type[Command]) -> HttpResponse:
    with writing(member, once_of(request)) as ledger:
        battle = Battle.read(ledger.party, ledger)
        is_of_the_turn = not shape.gm_only and shape is not Delay
        if is_of_the_turn and "moment" in request.POST:
            battle.require_moment(request.POST["moment"])
        elif is_of_the_turn or (shape.subject and SHOWN not in request.POST):
            _as_seen(request, ledger, battle)
        form = merged(OpenedForm(request, entries(shape), shape, battle.tracker))
        command = form.built(shape)
        act = give_command(ledger, battle, command)
    messages.success(request, " ".join([act.sentence, *act.details[-1:]]))
    if shape is NextTurn:
        return _back(request, member.party_id)
    if shape is AttackUnit:
        return redirect(f"{request.path}?{as_typed(key, form)}")
    subject = command.name if isinstance(command, Rewrite) else form.named
    return redirect(f"{request.path}?{urlencode({'do': key} | ({'unit': subject} if subject else {}))}")


def _numbers(unit: Unit) -> dict[str, int]:
    """Those that the count and the meters do not show."""
    shown = ("name", "playable", "max_hp", "max_stamina", "max_essence")
    return {entry.label: getattr(unit, entry.name) for entry in entries(Profile) if entry.name not in shown}


@require_http_methods(["GET", "POST"])
def tracker(request: SignedIn, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    battle = Battle.read(member.party)
    key, shape = chosen(request, COMMANDS, "join" if member.is_gm and not battle.tracker.round else "attack")
    if is_saving(request):
        return _give(request, member, key, shape)
    offered = {name: one for name, one in COMMANDS.items() if member.is_gm or not one.gm_only or name == key}
    form = _form(request, shape, battle, member)
    if has_nothing_to_open(request, form):
        return HttpResponse(status=204)
    context = menu(offered, key) | {"member": member, "numbers": form}
    if member.is_gm or not shape.gm_only:
        context |= foresight(form, shape, lambda command: _foresee(battle, member, command))
    if request.method == "POST":
        return render(request, "systems/foresight.html", context)
    context |= {
        "battle": battle,
        "staying": urlencode({"then": key, "unit": form.initial.get("unit") or ""}),
        "combatants": [
            (unit, _numbers(unit) if member.is_gm or unit.sheet else {}) for unit in battle.tracker.order
        ],
        "is_my_turn": battle.tracker.acting in battle.commanded_by(member),
        **latest(request, member.party, member.party.acts.filter(changes__sheet=battle.row)),
    }
    if shape is AttackUnit:
        context |= _fallen_target(request, battle)
        context["target"] = (
            form.data.get("target") if form.is_bound else next(iter(form.asked[0].choices), "")
        )
    return render(request, "systems/tracker.html", context)


@require_POST
def muster(request: SignedIn, pk: int) -> HttpResponse:
    with writing(gm_of(request, pk), once_of(request)) as ledger:
        battle = Battle.read(ledger.party, ledger)
        if "end" in request.POST:
            _as_seen(request, ledger, battle)
            act = end_battle(ledger, battle)
        else:
            act = send_in(ledger, battle, request.POST.getlist("to"))
    messages.success(request, act.sentence)
    return _back(request, pk)
