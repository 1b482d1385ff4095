"""Changing a campaign's rules. Every page works its numbers out afresh, so only condition is on a sheet."""

from collections.abc import Iterator
from dataclasses import fields, replace

from django.db import transaction

from akkad.rules.catalogue import Gear, Trait
from akkad.rules.commerce import rescaled
from akkad.rules.homebrew import Amendments, require_new_name
from akkad.rules.house_rules import HouseRules
from akkad.rules.refusal import Refusal
from akkad.stored import PROPOSAL
from campaigns.models import Proposal
from sheets.ledger.writer import Ledger, lock
from sheets.models import Act, Member, Sheet, SheetKind, Status
from sheets.models.sheet import EDITABLE

MOST_WAITING = 20


def _amend(ledger: Ledger, amendments: Amendments, sentence: str, details: list[str]) -> Act:
    ledger.party.amendments = amendments
    ledger.party.save(update_fields=["amended"])
    return ledger.record(Act.Kind.RULES, sentence, details=details)


def set_house_rules(ledger: Ledger, house: HouseRules) -> Act:
    now = ledger.party.amendments
    if not (changed := list(house.changes_from(now.house))):
        raise Refusal("Nothing was changed.")
    return _amend(ledger, replace(now, house=house), "The house rules change.", changed)


def add_homebrew(ledger: Ledger, entry: Gear | Trait) -> Act:
    require_new_name(ledger.book, entry.name)
    return _amend(
        ledger, ledger.party.amendments.with_entry(entry), f"{entry.name} is added as homebrew.", []
    )


def _described(entry: Gear | Trait) -> dict[str, str]:
    values = {field.name: getattr(entry, field.name) for field in fields(entry)}
    values |= values.pop("modifiers", {})
    words = {"True": "yes", "False": "no", "None": "none", "": "none"}
    return {label: words.get(str(value), str(value)) for label, value in values.items()}


def _keep_wear(ledger: Ledger, old: Gear, gear: Gear) -> Iterator[str]:
    """Every piece of that name stays as far from full as it was. Drafts change too, outside the log."""

    def rescale(sheet: Sheet) -> None:
        pieces = (rescaled(one, old, gear) if one.name == gear.name else one for one in sheet.content.gear)
        sheet.content = replace(sheet.content, gear=tuple(pieces))

    def held(sheet: Sheet) -> list[int]:
        return [piece.condition for piece in sheet.content.gear if piece.name == gear.name]

    sheets = ledger.party.sheets
    for draft in filter(held, sheets.filter(status__in=(*EDITABLE, Status.DISCARDED)).select_for_update()):
        rescale(draft)
        draft.version, draft.edited_in = draft.version + 1, ""
        draft.save(update_fields=["state", "version", "edited_in"])
    for sheet in ledger.sheets(one.pk for one in sheets.approved(or_kind=SheetKind.STORE) if held(one)):
        before = held(sheet)
        rescale(sheet)
        for was, now in zip(before, held(sheet), strict=True):
            yield f"{sheet}: {was}/{old.condition} → {now}/{gear.condition}"


def change_homebrew(ledger: Ledger, entry: Gear | Trait) -> Act:
    now = ledger.party.amendments
    old = now.entries[entry.name]
    if entry == old:
        raise Refusal("Nothing was changed.")
    was, values = _described(old), _described(replace(entry, retired=old.retired))
    changed = [
        f"{label.replace('_', ' ').capitalize() if label.islower() else label}: "
        f"{was.get(label, 0)} → {values.get(label, 0)}"
        for label in was | values
        if was.get(label) != values.get(label)
    ]
    if isinstance(entry, Gear) and isinstance(old, Gear) and entry.condition != old.condition:
        changed += _keep_wear(ledger, old, entry)
    deed = "is changed"
    if entry.retired != old.retired:
        deed = "is retired: its owners keep it, and nobody new can get it" if entry.retired else "is back"
    return _amend(ledger, now.with_entry(entry), f"{entry.name} {deed}.", changed)


@transaction.atomic
def propose(member: Member, entry: Gear | Trait) -> Proposal:
    """The same proposal sent twice is made once."""
    require_new_name(lock(member.party_id).book, entry.name)
    waiting = Proposal.objects.filter(
        campaign=member.party_id, by=member.user, answer=Proposal.Answer.WAITING
    )
    if same := next((proposal for proposal in waiting if proposal.entry == entry), None):
        return same
    if len(waiting) >= MOST_WAITING:
        raise Refusal(f"You have {MOST_WAITING} proposals waiting. Withdraw one, or wait for the GM.")
    return Proposal.objects.create(
        campaign_id=member.party_id, by=member.user, by_name=member.user.username, data=PROPOSAL.dump(entry)
    )


def answer(member: Member, proposal_id: int, verdict: Proposal.Answer, comment: str = "") -> None:
    waiting = Proposal.objects.filter(
        pk=proposal_id, campaign=member.party_id, answer=Proposal.Answer.WAITING
    )
    if not member.is_gm:
        waiting = waiting.filter(by=member.user)
    if not waiting.update(answer=verdict, comment=comment):
        raise Refusal("That proposal is no longer waiting for your answer.")
