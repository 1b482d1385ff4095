"""The sheets that a battle holds. Each is engaged for as long as the battle has a copy of it."""

from collections.abc import Iterable

from akkad.rules.battle.state import Battle as State
from akkad.rules.combat.fighter import Fighter
from akkad.rules.equipment import put_away_unusable
from akkad.rules.refusal import Refusal
from campaigns.battles.models import Battle
from campaigns.battles.play.rolls import unveil, unveil_levels, veil
from sheets.ledger.writer import Ledger
from sheets.models import Sheet, Status


def _engage(sheets: Iterable[Sheet], engaged: bool) -> None:
    held = list(sheets)
    for sheet in held:
        sheet.engaged = engaged
    Sheet.objects.bulk_update(held, ["engaged"])


def hold(ledger: Ledger, battle: Battle, sheets: Iterable[Sheet], running: bool) -> None:
    """Engages the sheets and veils the dice, or lets both go."""
    battle.running, battle.pulse = running, battle.pulse + 1
    battle.public_pulse += 1
    battle.save()
    held = list(sheets)
    _engage(held, running)
    if running:
        veil(battle)
    else:
        ledger.cup.save()  # the ending may have rolled a bonus's level
        unveil(battle, held)


def _sheets(ledger: Ledger, uids: list[str]) -> dict[str, Sheet]:
    found = ledger.sheets(ledger.party.sheets.filter(uid__in=uids).values_list("pk", flat=True))
    if len(found) < len(uids):
        raise Refusal("A character of that battle is no longer in this campaign.")
    return {sheet.uid: sheet for sheet in found}


def deployed(ledger: Ledger, state: State) -> dict[str, Sheet]:
    return _sheets(ledger, [unit.id for unit in state.units if unit.is_character])


def as_they_came(battle: Battle, state: State) -> list[Fighter]:
    opening = battle.steps.get(number=1).state
    return [*(unit.fighter for unit in opening.units if unit.is_character), *state.latecomers]


def require_unchanged(ledger: Ledger, sheet: Sheet, came_as: Fighter, since: str) -> None:
    if sheet.status != Status.ACTIVE or put_away_unusable(sheet.character, ledger.book) != came_as.character:
        raise Refusal(f"{sheet} has changed since {since}. Undo that in the log, then carry on.")


def follow_latecomers(ledger: Ledger, before: State, after: State) -> None:
    """A rewind to before a character entered frees its sheet, and a return to after takes it again."""
    if gone := [fighter.id for fighter in before.latecomers if fighter.id not in after.by_id]:
        freed = _sheets(ledger, gone).values()
        _engage(freed, False)
        unveil_levels(ledger.party.pk, freed)
    if come := {fighter.id: fighter for fighter in after.latecomers if fighter not in before.latecomers}:
        sheets = _sheets(ledger, [*come])
        for uid, sheet in sheets.items():
            require_unchanged(ledger, sheet, come[uid], "entering the battle at that point")
        _engage(sheets.values(), True)
