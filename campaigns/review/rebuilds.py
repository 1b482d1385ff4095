"""A rebuild is a draft beside the character, who stays in play until the GM approves it."""

from dataclasses import replace

from akkad.rules.dice import BlankDice
from akkad.rules.differences import differences
from akkad.rules.rebuild import rebuilt
from akkad.rules.refusal import Refusal
from sheets.builder.drafts import as_created
from sheets.ledger.writer import Ledger
from sheets.models import Act, Sheet, Status
from sheets.operations import require_in_company


def allow_rebuild(ledger: Ledger, sheet_id: int) -> Act:
    sheet = require_in_company(ledger.sheet(sheet_id))
    if not ledger.party.members.filter(user=sheet.owner_id or 0).exists():
        raise Refusal(f"{sheet} has no player in this campaign to do the rebuilding.")
    if ledger.party.sheets.editable().filter(rebuilds=sheet).exists():
        raise Refusal(f"{sheet}'s player has a rebuild open already.")
    draft = Sheet(
        party=ledger.party, owner_id=sheet.owner_id, name=sheet.name, title=sheet.title, rebuilds=sheet
    )
    draft.character = replace(as_created(sheet), gear=())
    draft.save()
    return ledger.record(Act.Kind.CAMPAIGN, f"{sheet} may be rebuilt. The player has a new draft to submit.")


def preview(draft: Sheet) -> list[str]:
    """What approval would change. Levels that have no dice yet count as empty."""
    if not (sheet := draft.rebuilds):
        return []
    try:
        after = rebuilt(sheet.character, as_created(sheet), draft.character, draft.book, BlankDice())
    except Refusal as refusal:
        return [str(refusal)]
    return list(differences(sheet.character, after))


def take_effect(ledger: Ledger, draft: Sheet, original_id: int) -> tuple[str, list[str]]:
    """Moves an approved rebuild onto its original. Gives the act's sentence and details."""
    sheet = require_in_company(ledger.sheet(original_id))
    before = sheet.character
    sheet.character = rebuilt(before, as_created(sheet), draft.character, ledger.book, ledger.dice(sheet))
    draft.status = Status.ABSORBED
    return f"{sheet} is rebuilt at level {before.level}.", list(differences(before, sheet.character))
