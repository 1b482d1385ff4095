"""XP, Aurums and loot, for anyone at any time."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass

from akkad.rules.catalogue import Gear
from akkad.rules.character import Piece
from akkad.rules.commerce import has_room, receive_or_store
from akkad.rules.refusal import Refusal
from akkad.rules.results import Result, apply_result
from akkad.rules.wording import counted, listed
from sheets.ledger.writer import Ledger
from sheets.models import Act, Sheet
from sheets.operations import level_lines, require_in_company


@dataclass(frozen=True)
class Award:
    xp: int = 0
    aurums: int = 0
    loot: Gear | None = None
    note: str = ""


def new_piece(gear: Gear, paid: int | None = None) -> Piece:
    return Piece(secrets.token_hex(5), gear.name, gear.condition, paid=paid)


def hand_over(ledger: Ledger, sheet: Sheet, gear: Gear) -> str:
    """Gives a new piece, and names it with where it went."""
    fits, store = has_room(sheet.character, ledger.book), ledger.store()
    sheet.character, store.store = receive_or_store(
        sheet.character, store.store, ledger.book, new_piece(gear)
    )
    return gear.name if fits else f"{gear.name}, which goes to the company store for want of a slot"


def _to_store(ledger: Ledger, sheet: Sheet, award: Award) -> Act | None:
    sheet.store = sheet.store.with_aurums(award.aurums).with_pieces(
        [new_piece(award.loot)] if award.loot else []
    )
    told = (
        [f"{'receives' if award.aurums > 0 else 'loses'} {counted(abs(award.aurums), 'Aurum')}"]
        if award.aurums
        else []
    )
    told += [f"receives {award.loot.name}"] if award.loot else []
    return ledger.record(Act.Kind.AWARD, f"{sheet} {listed(told)}.", note=award.note) if told else None


def _to_character(ledger: Ledger, sheet: Sheet, award: Award) -> Act:
    before = require_in_company(sheet).character
    try:
        result = Result(xp=award.xp, aurums=award.aurums)
        sheet.character, told = apply_result(before, ledger.book, result, ledger.dice(sheet))
    except Refusal as refusal:
        raise Refusal(f"{sheet}: {refusal}") from None
    if award.loot:
        told.append(f"receives {hand_over(ledger, sheet, award.loot)}")
    levels = level_lines(before, sheet.character)
    return ledger.record(Act.Kind.AWARD, f"{sheet} {'; '.join(told)}.", [sheet], levels, award.note)


def give_award(ledger: Ledger, sheet_ids: Iterable[int], award: Award) -> list[Act]:
    """Each recipient gets the whole award, as an act of its own."""
    if not (award.xp or award.aurums or award.loot):
        raise Refusal("Enter some XP or Aurums, or choose loot.")
    given = [
        (_to_store if sheet.is_store else _to_character)(ledger, sheet, award)
        for sheet in ledger.sheets(dict.fromkeys(sheet_ids))
    ]
    if not (acts := [act for act in given if act]):
        raise Refusal("Choose at least one character.")
    return acts
