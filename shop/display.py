"""The shop as one character sees it. What cannot be done stays in view, with the reason."""

from dataclasses import dataclass

from akkad.rules import commerce
from akkad.rules.catalogue import Gear
from akkad.rules.character import Character, Piece
from akkad.rules.creation.outfit import bargain_price
from akkad.rules.equipment import carried, why_unusable
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Kind
from shop.stock import Stock


@dataclass(frozen=True)
class Ware:
    gear: Gear
    price: int | None
    bargain: int | None  # while a Bargain is unused
    left: int | None
    unusable: str | None
    not_sold: str | None
    short: int  # Aurums missing at the full price
    bargain_is_affordable: bool

    @property
    def suits(self) -> bool:
        return not (self.unusable or self.not_sold) and (not self.short or self.bargain_is_affordable)


def ware(character: Character, book: Rulebook, stock: Stock, gear: Gear, may_bargain: bool) -> Ware:
    price = stock.list_price(gear)
    bargain = bargain_price(price) if price and may_bargain else None
    return Ware(
        gear=gear,
        price=price,
        bargain=bargain,
        left=stock.terms(gear).left,
        unusable=why_unusable(character, book, gear),
        not_sold=stock.why_not_sold(gear),
        short=max(0, (price or 0) - character.aurums),
        bargain_is_affordable=bargain is not None and bargain <= character.aurums,
    )


@dataclass(frozen=True)
class Appraisal:
    piece: Piece
    gear: Gear
    list_price: int | None
    sale: int | None
    repair: int | None  # None where there is nothing that the shop can mend


def appraisals(character: Character, book: Rulebook, stock: Stock) -> list[Appraisal]:
    found = []
    for piece, gear in carried(character, book):
        price = stock.list_price(gear)
        if price is None:
            found.append(Appraisal(piece, gear, None, None, None))
            continue
        is_worn = gear.kind is not Kind.ITEM and commerce.worn_away(piece, gear)
        repair = commerce.repair_price(piece, book, price) if is_worn else None
        found.append(Appraisal(piece, gear, price, commerce.selling_price(piece, book, price), repair))
    return found
