"""Gear and Aurums changing hands, among characters and the company store."""

from akkad.rules.commerce import receive
from akkad.rules.refusal import Refusal
from akkad.rules.results import change_purse
from akkad.rules.wording import counted
from campaigns.chapters.period import period_of
from sheets.ledger.writer import Ledger
from sheets.models import Act, Sheet
from sheets.operations import require_in_company


def _parties(ledger: Ledger, giver_id: int, taker_id: int) -> tuple[Sheet, Sheet]:
    """The retired and the fallen may still give."""
    period_of(ledger.party.pk).require_shop(ledger.member)
    giver, taker = ledger.sheets([giver_id, taker_id])
    if giver is taker or not (giver.is_approved or giver.is_store):
        raise Refusal("Choose someone else in the company.")
    return giver, taker if taker.is_store else require_in_company(taker)


def _record(ledger: Ledger, giver: Sheet, taker: Sheet, what: str, common: str) -> Act:
    if giver.is_store:
        sentence = f"{taker} takes {what} from the company {common}."
    elif taker.is_store:
        sentence = f"{giver} puts {what} in the company {common}."
    else:
        sentence = f"{giver} gives {what} to {taker}."
    return ledger.record(Act.Kind.TRADE, sentence)


def move_piece(ledger: Ledger, giver_id: int, taker_id: int, piece_id: str) -> Act:
    giver, taker = _parties(ledger, giver_id, taker_id)
    if giver.is_store:
        giver.store, piece = giver.store.take(piece_id)
    else:
        piece = giver.character.piece(piece_id)
        giver.character = giver.character.without_piece(piece_id)
    if taker.is_store:
        taker.store = taker.store.with_pieces([piece])
    else:
        try:
            taker.character = receive(taker.character, ledger.book, piece)
        except Refusal:
            raise Refusal(f"{taker} has no free slot for {piece.name}.") from None
    return _record(ledger, giver, taker, piece.name, "store")


def move_aurums(ledger: Ledger, giver_id: int, taker_id: int, amount: int) -> Act:
    giver, taker = _parties(ledger, giver_id, taker_id)
    if amount < 1:
        raise Refusal("Enter 1 Aurum or more.")
    for sheet, change in ((giver, -amount), (taker, amount)):
        if sheet.is_store:
            sheet.store = sheet.store.with_aurums(change)
        else:
            sheet.character = change_purse(sheet.character, change)
    return _record(ledger, giver, taker, counted(amount, "Aurum"), "chest")
