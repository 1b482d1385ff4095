"""Asking for a playtest, and cancelling it. One runs at a time for a campaign."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction

from akkad.rules.battle.muster import begin
from akkad.rules.battle.plan import Plan
from akkad.rules.battle.playtest import ready_company, shifted, shifted_plan, why_unplayable
from akkad.rules.battle.state import Battle as State
from akkad.rules.combat.fighter import Fighter, fresh_fighter
from akkad.rules.refusal import Refusal
from akkad.rules.wording import counted
from akkad.stored import BATTLE, PLAN
from campaigns.battles.models import Battle, Playtest
from campaigns.battles.playtests.running import run_playtest
from campaigns.battles.playtests.subjects import Subject
from sheets.ledger.writer import lock
from sheets.models import Party

MOST_SHIFT = 20


@dataclass(frozen=True)
class Terms:
    shift: int = 0
    uids: Sequence[str] = ()  # of the campaign's characters who fight
    level: int | None = None  # or else that of `size` ready ones
    size: int = 0


def _company(party: Party, terms: Terms) -> list[Fighter]:
    if terms.level:
        return ready_company(terms.size, terms.level, party.book)
    sheets = list(party.sheets.in_play().filter(uid__in=terms.uids).order_by("name"))
    if len(sheets) < len(set(terms.uids)):
        raise Refusal("One of those characters is no longer in play. Choose the company again.")
    if not sheets:
        raise Refusal("Tick at least one character, or playtest with ready characters.")
    return [fresh_fighter(sheet.uid, str(sheet), sheet.character, party.book) for sheet in sheets]


def _opening(subject: Subject, plan: Plan, party: Party, terms: Terms) -> State:
    company, enemies = _company(party, terms), subject.enemies()
    if 0 < (room := len(plan.deployment)) < len(company):
        raise Refusal(f"{plan.name} has room for {counted(room, 'character')}, not {len(company)}.")
    chest = party.sheets.store().store.aurums
    return begin(shifted_plan(plan, enemies, terms.shift), party.book, company, enemies, chest=chest).battle


@transaction.atomic
def ask(subject: Subject, once: UUID, terms: Terms) -> Playtest:
    """The same form sent twice asks for one."""
    party = lock(subject.gm.party_id)
    own = Playtest.objects.filter(campaign=party.pk)
    if asked := own.filter(once=once).first():
        return asked
    if other := own.filter(running=True).first():
        raise Refusal(f"A playtest of {other} is still running. Wait for it, or cancel it.")
    playtest = Playtest(campaign_id=party.pk, map=subject.map, ready=subject.ready, battle=subject.battle)
    playtest.name, playtest.shift, playtest.once, playtest.running = subject.name, terms.shift, once, True
    if plan := subject.plan:
        start = _opening(subject, plan, party, terms)
        playtest.plan, playtest.level = PLAN.dump(plan), terms.level
    elif battle := Battle.objects.filter(pk=playtest.battle_id or 0, running=True).first():
        start = shifted(battle.steps.get(number=battle.head).state, party.book, terms.shift)
        playtest.step = battle.head
    else:
        raise Refusal("That battle is over, so there is nothing left to playtest.")
    if reason := why_unplayable(start):
        raise Refusal(reason)
    playtest.packed_start = zlib.compress(BATTLE.dumps(start))
    playtest.save()
    # Those that found nothing are of no more use.
    own.filter(running=False, packed_findings=b"").delete()
    run_playtest.enqueue(playtest.pk)
    return playtest


def cancel(playtest: Playtest) -> bool:
    """The worker sees it within a second or so. False if it had already stopped."""
    running = Playtest.objects.filter(pk=playtest.pk, running=True)
    return bool(running.update(running=False, note="It was cancelled."))
