"""The builder's shop and the draft's pack."""

from collections.abc import Mapping
from dataclasses import dataclass

from akkad.rules.catalogue import Gear
from akkad.rules.character import Character, Piece
from akkad.rules.creation.outfit import opening_prices, purse_budget
from akkad.rules.document import MOST_PIECES
from akkad.rules.equipment import loadout, make_room_and_equip, unequip, why_unusable
from akkad.rules.frozen import replace
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Kind
from sheets.shelves import browse


@dataclass(frozen=True)
class Packed:
    piece: Piece
    gear: Gear | None
    price: int | None


@dataclass(frozen=True)
class Offer:
    gear: Gear
    unusable: str | None
    short: int  # Aurums missing, with Bargain counted


def packed(character: Character, book: Rulebook) -> list[Packed]:
    prices = opening_prices(character, book)
    return [Packed(piece, book.gear.get(piece.name), prices.get(piece.id)) for piece in character.gear]


def _with_new(character: Character, gear: Gear, piece_id: str, equipped: bool = False) -> Character:
    return replace(character, gear=(*character.gear, Piece(piece_id, gear.name, gear.condition, equipped)))


def offers(character: Character, book: Rulebook, shelf: str, search: str) -> list[Offer]:
    return [
        Offer(
            gear,
            why_unusable(character, book, gear),
            max(0, -purse_budget(_with_new(character, gear, "offer"), book).left),
        )
        for gear in browse(book, shelf, search)
    ]


def _add(character: Character, book: Rulebook, ticket: str) -> Character:
    """The button's ticket becomes the piece's id, so pressing it twice adds one piece."""
    gear = book.gear.get(ticket.partition(":")[2])
    if gear is None or not ticket.isprintable() or len(ticket) > 100:
        raise Refusal("That piece is not in the shop. Reload the page.")
    if any(piece.id == ticket for piece in character.gear):
        return character
    if len(character.gear) >= MOST_PIECES:
        raise Refusal(f"A draft holds at most {MOST_PIECES} pieces. Put something back first.")
    holding = _with_new(character, gear, ticket, equipped=gear.kind is not Kind.ITEM)
    fits = loadout(holding, book).faults == loadout(character, book).faults
    return holding if fits else _with_new(character, gear, ticket)


def repack(character: Character, book: Rulebook, pressed: Mapping[str, str]) -> Character:
    """Apply whichever of the pack's buttons was pressed."""
    if "add" in pressed:
        return _add(character, book, pressed["add"])
    if "remove" in pressed:
        return character.without_piece(pressed["remove"])
    if "unequip" in pressed:
        return unequip(character, pressed["unequip"])
    if "equip" in pressed and character.piece(pressed["equip"]).name in book.gear:
        return make_room_and_equip(character, book, pressed["equip"])
    return character
