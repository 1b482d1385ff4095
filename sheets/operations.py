"""What a player does to their own sheet in play, or a GM does for them."""

from akkad.rules import equipment
from akkad.rules.character import Character
from akkad.rules.refusal import Refusal
from akkad.rules.store import bequeath
from akkad.rules.wording import listed
from sheets.ledger.writer import Ledger
from sheets.models import Act, Sheet, Status


def require_in_play(sheet: Sheet) -> Sheet:
    if sheet.status != Status.ACTIVE:
        raise Refusal(f"{sheet} is not in play ({sheet.get_status_display().lower()}).")
    return sheet


def require_in_company(sheet: Sheet) -> Sheet:
    """The benched miss chapters, and do all else."""
    return sheet if sheet.is_in_company else require_in_play(sheet)


def level_lines(before: Character, after: Character) -> list[str]:
    return [
        f"Level {rolled.level}: {rolled.gains}" for rolled in after.level_ups if rolled.level > before.level
    ]


def fall(ledger: Ledger, sheet: Sheet) -> None:
    store = ledger.store()
    sheet.character, store.store = bequeath(sheet.character, store.store)
    sheet.status = Status.DEAD


def _record_loadout(ledger: Ledger, sheet: Sheet, was_equipped: dict[str, str], deed: str) -> Act:
    put_away = [
        name for piece_id, name in was_equipped.items() if not sheet.character.piece(piece_id).equipped
    ]
    deeds = [deed, f"puts away {listed(put_away)}" if put_away else ""]
    return ledger.record(Act.Kind.EQUIP, f"{sheet} {listed(filter(None, deeds))}.")


def _equipped(sheet: Sheet) -> dict[str, str]:
    return {piece.id: piece.name for piece in sheet.character.gear if piece.equipped}


def set_equipped(ledger: Ledger, sheet_id: int, piece_id: str, equipped: bool) -> Act:
    sheet = require_in_company(ledger.sheet(sheet_id))
    character, before = sheet.character, _equipped(sheet)
    piece = character.piece(piece_id)
    if piece.equipped == equipped:
        raise Refusal(f"{piece.name} is already {'equipped' if equipped else 'put away'}. Reload the page.")
    if equipped:
        sheet.character = equipment.equip(character, ledger.book, piece_id)
    else:
        sheet.character = equipment.unequip(character, piece_id)
    return _record_loadout(ledger, sheet, before, f"equips {piece.name}" if equipped else "")


def set_riding(ledger: Ledger, sheet_id: int, riding: bool) -> Act:
    sheet = require_in_company(ledger.sheet(sheet_id))
    character, before = sheet.character, _equipped(sheet)
    sheet.character = equipment.set_riding(character, ledger.book, riding)
    if character.is_riding == riding:
        raise Refusal(f"{sheet} is already {'mounted' if riding else 'on foot'}. Reload the page.")
    return _record_loadout(ledger, sheet, before, "mounts" if riding else "dismounts")
