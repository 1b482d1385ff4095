"""The first shopping trip."""

from collections.abc import Iterator

from akkad.rules.character import Character
from akkad.rules.creation.findings import Budget, Finding
from akkad.rules.equipment import carried, loadout, slots, why_unusable
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Kind
from akkad.rules.wording import counted


def bargain_price(price: int) -> int:
    return (price + 1) // 2


def opening_prices(character: Character, book: Rulebook) -> dict[str, int]:
    """What each piece that is sold costs, by piece id. Bargain falls on the dearest."""
    prices = {piece.id: gear.cost for piece, gear in carried(character, book) if gear.cost is not None}
    if prices and character.has("Bargain"):
        dearest = max(prices, key=prices.__getitem__)
        prices[dearest] = bargain_price(prices[dearest])
    return prices


def purse_budget(character: Character, book: Rulebook) -> Budget:
    return Budget(sum(opening_prices(character, book).values()), book.house.purse)


def slot_budget(character: Character, book: Rulebook) -> Budget:
    return Budget(len(character.gear), slots(character, book).value)


def gear_problems(character: Character, book: Rulebook) -> Iterator[Finding]:
    purse, room = purse_budget(character, book), slot_budget(character, book)
    if purse.left < 0:
        message = f"The gear costs {purse.spent:,} Aurums, {-purse.left:,} too many. Put something back."
        yield Finding("aurums", message)
    if room.left < 0:
        message = (
            f"{room.spent} pieces do not fit {room.allowed} slots. Put back {counted(-room.left, 'piece')}."
        )
        yield Finding("slots", message)
    faults = loadout(character, book).faults
    for piece, gear in carried(character, book):
        if gear.cost is None:
            yield Finding("aurums", f"{gear.name} is not sold; it can only be found. Put it back.")
        elif gear.retired:
            yield Finding("aurums", f"{gear.name} is retired from this campaign. Put it back.")
        if piece.condition > gear.condition:
            message = f"{gear.name} has condition {piece.condition}. Lower it to its full {gear.condition}."
            yield Finding("equip", message, waivable=False)
        if piece.id in faults:
            lacks_skill = piece.condition > 0 and why_unusable(character, book, gear) is not None
            yield Finding("equip", f"{faults[piece.id]} Unequip it.", waivable=lacks_skill)


def gear_warnings(character: Character, book: Rulebook) -> Iterator[Finding]:
    for piece, gear in carried(character, book):
        if not piece.equipped and (reason := why_unusable(character, book, gear)):
            yield Finding("equip", f"{gear.name} {reason}. It can be carried, but not used yet.")


def gear_tips(character: Character, book: Rulebook) -> Iterator[str]:
    """Legal, but probably an oversight."""
    held = loadout(character, book)
    kinds = {gear.kind for _, gear in carried(character, book)}
    if not kinds & {Kind.WEAPON, Kind.SPELL}:
        yield "With no weapon or spell, this character cannot attack or counter."
    elif held.weapon is None and not character.has("Untethered"):
        yield "No weapon or spell is equipped, so this character cannot counter."
    if kinds & {Kind.ARMOR, Kind.SHIELD} and not held.worn:
        yield "Armour and shields protect only when equipped."
