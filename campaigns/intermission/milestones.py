"""Making the picks and swaps that levels have earned."""

from collections.abc import Sequence

from akkad.rules import milestones
from akkad.rules.character import Character, Piece
from akkad.rules.differences import differences
from akkad.rules.milestones import Choice
from akkad.rules.wording import listed
from sheets.ledger.writer import Ledger
from sheets.models import Act, Sheet
from sheets.operations import require_in_company


def _record(ledger: Ledger, sheet: Sheet, after: Character, stored: Sequence[Piece], sentence: str) -> Act:
    knock_on = [
        line for line in differences(sheet.character, after) if not line.startswith(("Added", "Removed"))
    ]
    sheet.character = after
    if stored:
        ledger.store().store = ledger.store().store.with_pieces(stored)
        knock_on.append(f"To the company store: {listed(piece.name for piece in stored)}")
    return ledger.record(Act.Kind.MILESTONE, sentence, details=knock_on)


def pick_trait(ledger: Ledger, sheet_id: int, level: int, choice: Choice) -> Act:
    sheet = require_in_company(ledger.sheet(sheet_id))
    after, stored = milestones.pick(sheet.character, ledger.book, level, choice)
    return _record(ledger, sheet, after, stored, f"{sheet} takes {after.traits[-1]} for level {level}.")


def change_title(ledger: Ledger, sheet_id: int, level: int, title: str, given_up: str, choice: Choice) -> Act:
    """With no trait given up or chosen, the swap is passed over."""
    sheet = require_in_company(ledger.sheet(sheet_id))
    if given_up or choice.trait:
        after, stored = milestones.swap(sheet.character, ledger.book, level, given_up, choice)
        deeds = [f"swaps {given_up} for {after.traits[-1]}"]
    else:
        after, stored, deeds = milestones.pass_swap(sheet.character, level), [], ["keeps every trait"]
    if title and title != sheet.title:
        Sheet.objects.filter(pk=sheet.pk).update(title=title)
        deeds.insert(0, f"takes the title “{title}”")
    act = _record(ledger, sheet, after, stored, f"{sheet} {listed(deeds)} at level {level}.")
    # A title is the player's to edit, so undo leaves it. The log keeps the old one.
    if sheet.title and title not in ("", sheet.title):
        act.details.append(f"The title was “{sheet.title}”")
    return act
