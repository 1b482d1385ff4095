"""Buying, selling, repairing and handing over. A price is an argument, because a GM may change it."""

from dataclasses import replace

from akkad.rules.catalogue import Gear
from akkad.rules.character import Character, Piece
from akkad.rules.equipment import slots
from akkad.rules.refusal import Refusal
from akkad.rules.results import change_purse
from akkad.rules.rulebook import Rulebook
from akkad.rules.store import Store, released
from akkad.rules.terms import Kind

COINS = {"gold": 100, "silver": 50, "iron": 20, "bronze": 5, "copper": 1}


def coins(aurums: int) -> dict[str, int]:
    """The largest coins first."""
    counts = {}
    for metal, worth in COINS.items():
        counts[metal], aurums = divmod(aurums, worth)
    return {metal: count for metal, count in counts.items() if count}


def worn_away(piece: Piece, gear: Gear) -> int:
    """Never negative, though a GM may have lowered a homebrew piece's full condition."""
    return max(0, gear.condition - piece.condition)


def rescaled(piece: Piece, old: Gear, new: Gear) -> Piece:
    """The piece with the same wear, once its full condition is changed. That neither breaks nor mends it."""
    return replace(piece, condition=piece.condition and max(1, new.condition - worn_away(piece, old)))


def selling_price(piece: Piece, book: Rulebook, list_price: int) -> int:
    gear = book.gear[piece.name]
    left = gear.condition - worn_away(piece, gear)
    worth = list_price * left * book.house.sell_rate // (gear.condition * 100)
    return worth if piece.paid is None else min(worth, piece.paid)


def repair_price(piece: Piece, book: Rulebook, list_price: int) -> int:
    gear = book.gear[piece.name]
    return -(-list_price * worn_away(piece, gear) * book.house.repair_rate // (gear.condition * 100))


def has_room(character: Character, book: Rulebook) -> bool:
    return len(character.gear) < slots(character, book).value


def receive(character: Character, book: Rulebook, piece: Piece) -> Character:
    if not has_room(character, book):
        raise Refusal(f"There is no free slot for {piece.name}. Sell something, or put it in the store.")
    return replace(character, gear=(*character.gear, released(piece)))


def receive_or_store(
    character: Character, store: Store, book: Rulebook, piece: Piece
) -> tuple[Character, Store]:
    """What is found is never lost for want of a slot."""
    if has_room(character, book):
        return receive(character, book, piece), store
    return character, store.with_pieces([piece])


def buy(character: Character, book: Rulebook, piece: Piece) -> Character:
    return change_purse(receive(character, book, piece), -(piece.paid or 0))


def sell(character: Character, book: Rulebook, piece_id: str, list_price: int) -> Character:
    price = selling_price(character.piece(piece_id), book, list_price)
    return change_purse(character.without_piece(piece_id), price)


def repair(character: Character, book: Rulebook, piece_id: str, list_price: int) -> Character:
    piece = character.piece(piece_id)
    gear = book.gear[piece.name]
    if gear.kind is Kind.ITEM:
        raise Refusal(f"{gear.name} is used up, not worn: it cannot be repaired.")
    if not worn_away(piece, gear):
        raise Refusal(f"{gear.name} needs no repair.")
    mended = character.with_piece(replace(piece, condition=gear.condition))
    return change_purse(mended, -repair_price(piece, book, list_price))
