"""The GM's last word on a sheet, always with a reason on the record."""

from akkad.rules import levels
from akkad.rules.character import Character
from akkad.rules.differences import differences, differences_in_play
from akkad.rules.equipment import put_away_unusable, slots
from akkad.rules.refusal import Refusal
from sheets.ledger.writer import Ledger
from sheets.models import Act, Sheet


def _approved(ledger: Ledger, sheet_id: int, version: int, reason: str) -> Sheet:
    sheet = ledger.sheet(sheet_id, version)
    if not sheet.is_approved:
        raise Refusal(f"{sheet} is not approved yet. Send the sheet back to have it changed.")
    if not reason:
        raise Refusal("Give a reason. The whole company can read it in the log.")
    return sheet


def correct(ledger: Ledger, sheet_id: int, version: int, corrected: Character, reason: str) -> Act:
    sheet = _approved(ledger, sheet_id, version, reason)
    before, book = sheet.character, ledger.book
    after = put_away_unusable(levels.without_lost_gains(before, corrected), book)
    room = slots(after, book).value
    if len(after.gear) - room > max(0, len(before.gear) - slots(before, book).value):
        raise Refusal(
            f"That leaves {len(after.gear)} pieces in {room} slots. Remove some, or store them first."
        )
    changed = [*differences(before, after), *differences_in_play(before, after)]
    if not changed:
        raise Refusal("Nothing was changed.")
    sheet.character = after
    return ledger.record(Act.Kind.CORRECTION, f"{sheet}'s sheet is corrected.", details=changed, note=reason)


def reroll(ledger: Ledger, sheet_id: int, version: int, level: int, reason: str) -> Act:
    sheet = _approved(ledger, sheet_id, version, reason)
    before = sheet.character
    sheet.character = levels.reroll(before, level, ledger.dice(sheet))
    was, now = (
        next(up.gains for up in one.level_ups if up.level == level) for one in (before, sheet.character)
    )
    sentence = f"{sheet}'s level {level} is rerolled."
    return ledger.record(Act.Kind.CORRECTION, sentence, details=[f"Was: {was}", f"Now: {now}"], note=reason)
