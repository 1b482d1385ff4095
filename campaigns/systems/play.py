"""What is done to an approved character: awards, changes, rolls and corrections."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from django.core.exceptions import PermissionDenied

from akkad.rules.refusal import Refusal
from akkad.systems.changes import Change
from akkad.systems.free_roll import FreeRoll
from akkad.systems.rolling import Odds, Roll
from campaigns.systems.battle import is_fighting
from sheets.ledger.dice import SealedDice
from sheets.ledger.writer import Ledger
from sheets.models import Act, Member, Party, Sheet
from sheets.operations import require_in_company, require_in_play
from sheets.systems.display import differences
from sheets.systems.games import game_of


def changed(sheet: Sheet, change: Change[Any]) -> tuple[Any, list[str]]:
    require_in_company(sheet)
    try:
        return change.apply(game_of(sheet).character(sheet))
    except Refusal as refusal:
        raise Refusal(f"{sheet}: {refusal}") from None


def sentence_of(sheet: Sheet, told: Sequence[str]) -> str:
    return f"{sheet} {'; '.join(told) or 'is noted'}."


def require_allowed(member: Member, change: type[Change[Any]]) -> None:
    if change.gm_only and not member.is_gm:
        raise PermissionDenied(f"“{change.title}” is for a GM to enter. Ask yours.")


def make_change(ledger: Ledger, sheet_id: int, change: Change[Any], note: str = "") -> Act:
    sheet = ledger.sheet(sheet_id)
    after, told = changed(sheet, change)
    if after == sheet.content:
        raise Refusal(f"That would leave {sheet} just the same, so nothing is saved.")
    sheet.content = after
    return ledger.record(Act.Kind.MILESTONE, sentence_of(sheet, told), note=note)


def give_award(
    ledger: Ledger, sheet_ids: Sequence[int], award: Change[Any], note: str = "", private: bool = False
) -> tuple[list[Act], list[Sheet]]:
    """Also gives the slain, who are passed over unless it is for them alone."""
    acts, sheets = [], ledger.sheets(dict.fromkeys(sheet_ids))
    slain = [sheet for sheet in sheets if game_of(sheet).is_slain(sheet)]
    for sheet in [sheet for sheet in sheets if sheet not in slain] or slain:
        after, told = changed(sheet, award)
        if not told:
            raise Refusal("That award is empty. Enter a number in at least one box.")
        sheet.content, sentence = after, sentence_of(sheet, told)
        if private:
            act = ledger.record(Act.Kind.AWARD, f"{sheet} receives a private award.", [sheet])
            act.aside = f"{sentence} {note}".strip()
        else:
            act = ledger.record(Act.Kind.AWARD, sentence, [sheet], note=note)
        acts.append(act)
    return acts, slain


def correct(ledger: Ledger, sheet: Sheet, typed: Any, reason: str) -> Act:
    system = game_of(sheet)
    character = system.game.settled(typed)
    if broken := [found.message for found in system.game.check(character).problems if not found.waivable]:
        raise Refusal(" ".join(broken))
    lines = [*differences(system.entries, sheet.json, sheet.codec.dump(character))]
    if not lines:
        raise Refusal("Nothing differs from the sheet. Change a value first.")
    sheet.content = character
    public = [line for label, line in lines if label not in system.private]
    act = ledger.record(Act.Kind.CORRECTION, f"{sheet} is corrected.", details=public, note=reason)
    act.aside = "; ".join(line for label, line in lines if label in system.private)
    return act


def odds_of(party: Party, sheet: Sheet, roll: Roll[Any]) -> Odds:
    """Refuses whatever making the roll would."""
    require_in_play(sheet)
    if not isinstance(roll, FreeRoll) and is_fighting(party, sheet):
        raise Refusal(f"{sheet} is in the battle. Act from its tracker, when the turn comes.")
    return roll.odds(game_of(sheet).character(sheet))


def _free_number(party: Party, sheet: Sheet) -> int:
    """The lowest that no standing roll has, so one that is undone and made again meets the same dice."""
    standing = party.acts.filter(changes__sheet=sheet, kind=Act.Kind.FIGHT, undone=False)
    refs = {die["ref"] for dice in standing.values_list("rolls", flat=True) for die in dice}
    made = party.rolls.filter(scope__startswith=f"sheet {sheet.uid} roll ").values_list("scope", "ref")
    taken = {int(scope.rpartition(" ")[2]) for scope, ref in made if ref in refs}
    return next(number for number in count(1) if number not in taken)


def make_roll(ledger: Ledger, sheet_id: int, roll: Roll[Any], note: str = "") -> Act:
    sheet = ledger.sheet(sheet_id)
    odds = odds_of(ledger.party, sheet, roll)
    number = _free_number(ledger.party, sheet)
    dice = SealedDice(ledger.cup, f"sheet {sheet.uid} roll {number}", f"{sheet}, roll {number}")
    outcome = roll.make(game_of(sheet).character(sheet), dice)
    sheet.content = outcome.after
    chance = next(chance for chance in odds.chances if chance.result == outcome.result)
    likelihood = f" ({chance.percent} likely)" if chance.share < 1 else ""
    sentence = f"{sheet}, {roll.title}: {outcome.result}{likelihood} {outcome.upshot}".rstrip() + "."
    return ledger.record(Act.Kind.FIGHT, sentence, [sheet], outcome.telling, note)
