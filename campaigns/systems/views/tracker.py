"""Highrealm's count of initiative and stamina."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from akkad.rules.dice import BlankDice
from akkad.systems.entries import Entry, entries
from akkad.systems.highrealm.commands import COMMANDS, AttackUnit, Command, NextTurn
from akkad.web.requests import SignedIn
from campaigns.systems.battle import Battle, end_battle, give_command, send_in
from campaigns.systems.views.choosing import chosen, foresight, is_saving, latest, menu
from sheets.access import gm_of, member_of
from sheets.fields import SeenForm, cleaned, once_of
from sheets.ledger.writer import writing
from sheets.models import Member
from sheets.systems.forms import EntryForm


def _asked(shape: type[Command], battle: Battle, member: Member) -> Iterator[Entry]:
    """Combatants are chosen from lists, which come first. A target's own side comes last in its list."""
    tracker = battle.tracker
    ours = any(unit.playable for unit in tracker.units if unit.name == tracker.acting)
    targets = (unit for unit in tracker.order if unit.name != tracker.acting and unit.hp.left)
    lists = {
        "unit": battle.commanded_by(member),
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


@require_http_methods(["GET", "POST"])
def tracker(request: SignedIn, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    battle = Battle.read(member.party)
    key, shape = chosen(request, COMMANDS, "join" if member.is_gm and not battle.tracker.round else "attack")
    if is_saving(request):
        command = EntryForm(entries(shape), request.POST).built(shape)
        with writing(member, once_of(request)) as ledger:
            act = give_command(ledger, cleaned(SeenForm(request.POST))["version"], command)
        messages.success(request, " ".join([act.sentence, *act.details[-1:]]))
        return redirect(request.path if shape is NextTurn else f"{request.path}?do={key}")
    form = EntryForm([*_asked(shape, battle, member)], request.POST if request.method == "POST" else None)
    offered = {name: one for name, one in COMMANDS.items() if member.is_gm or not one.gm_only or name == key}
    context = menu(offered, key) | {"member": member, "numbers": form}
    if member.is_gm or not shape.gm_only:
        context |= foresight(form, shape, lambda command: _foresee(battle, member, command))
    if request.method == "POST":
        return render(request, "systems/foresight.html", context)
    context |= {
        "battle": battle,
        "is_my_turn": battle.tracker.acting in battle.commanded_by(member),
        **latest(request, member.party, member.party.acts.filter(changes__sheet=battle.row)),
    }
    return render(request, "systems/tracker.html", context)


@require_POST
def muster(request: SignedIn, pk: int) -> HttpResponse:
    gm = gm_of(request, pk)
    ticked = request.POST.getlist("to")
    joining = [sheet.pk for sheet in Battle.read(gm.party).bystanders if str(sheet.pk) in ticked]
    with writing(gm, once_of(request)) as ledger:
        version = cleaned(SeenForm(request.POST))["version"]
        act = end_battle(ledger, version) if "end" in request.POST else send_in(ledger, version, joining)
    messages.success(request, act.sentence)
    return redirect("systems:tracker", pk)
