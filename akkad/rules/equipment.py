"""Carrying, equipping and wearing out gear."""

from dataclasses import dataclass
from typing import NamedTuple

from akkad.rules.catalogue import Gear
from akkad.rules.character import Character, Piece
from akkad.rules.frozen import replace
from akkad.rules.mastery import rank_in
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Kind
from akkad.rules.totals import Total, total
from akkad.rules.traits import trait_parts


class Carried(NamedTuple):
    piece: Piece
    gear: Gear


@dataclass(frozen=True)
class Loadout:
    """What is legally equipped. `faults` says, by piece id, why each other piece marked equipped is not."""

    weapon: Gear | None
    worn: tuple[Gear, ...]
    faults: dict[str, str]

    @property
    def equipped(self) -> tuple[Gear, ...]:
        return (self.weapon, *self.worn) if self.weapon else self.worn


def carried(character: Character, book: Rulebook) -> list[Carried]:
    """The known pieces in slot order. Only a draft can hold an unknown one."""
    return [Carried(piece, book.gear[piece.name]) for piece in character.gear if piece.name in book.gear]


def slots(character: Character, book: Rulebook) -> Total:
    return total(("Base", book.house.slots), *trait_parts(character, book, "slots")).at_least(1)


def why_unusable(character: Character, book: Rulebook, gear: Gear) -> str | None:
    """What keeps this character from using such a piece, worded to follow its name."""
    if gear.mastery:
        rank = rank_in(character, book, gear.mastery)
        if rank is None:
            return f"needs a rank in {gear.mastery.label}"
        if gear.rank and rank.step < gear.rank.step:
            return f"needs {gear.mastery.label} at rank {gear.rank}"
    if gear.life_cost and not character.has("Unspeakable Act"):
        return "is Grave Magick, which needs the Unspeakable Act trait"
    if gear.not_mounted and character.is_riding:
        return "cannot be used while mounted"
    return None


def why_unequippable(character: Character, book: Rulebook, piece: Piece) -> str | None:
    gear = book.gear[piece.name]
    if gear.kind is Kind.ITEM:
        return "is an item, which is used and never equipped"
    if piece.condition <= 0:
        return "is broken"
    return None if piece.permitted else why_unusable(character, book, gear)


def _clash(first: Gear, second: Gear, book: Rulebook) -> str | None:
    if first.is_wielded and second.is_wielded:
        return "only one weapon or spell is held at a time"
    if first.is_worn and second.is_worn and (first.kind is second.kind or not book.house.armor_and_shield):
        joint = "and" if book.house.armor_and_shield else "or"
        return f"only one armour {joint} one shield is worn at a time"
    if (first.no_shield and second.kind is Kind.SHIELD) or (second.no_shield and first.kind is Kind.SHIELD):
        return "that weapon leaves no hand for a shield"
    return None


def loadout(character: Character, book: Rulebook) -> Loadout:
    equipped: list[Gear] = []
    faults = {}
    # Weapons first, because a two-handed one displaces a shield and never the other way round.
    for piece, gear in sorted(carried(character, book), key=lambda held: not held.gear.is_wielded):
        if not piece.equipped:
            continue
        clashes = (
            f"cannot be equipped with {other.name}: {clash}"
            for other in equipped
            if (clash := _clash(other, gear, book))
        )
        if reason := why_unequippable(character, book, piece) or next(clashes, None):
            faults[piece.id] = f"{gear.name} {reason}."
        else:
            equipped.append(gear)
    weapon = next((gear for gear in equipped if gear.is_wielded), None)
    return Loadout(weapon, tuple(gear for gear in equipped if gear.is_worn), faults)


def make_room_and_equip(character: Character, book: Rulebook, piece_id: str) -> Character:
    """Mark a piece equipped and put away whatever clashes with it, usable or not."""
    chosen = character.piece(piece_id)
    for piece, gear in carried(character, book):
        if piece.equipped and _clash(gear, book.gear[chosen.name], book):
            character = unequip(character, piece.id)
    return character.with_piece(replace(chosen, equipped=True))


def equip(character: Character, book: Rulebook, piece_id: str) -> Character:
    piece = character.piece(piece_id)
    if reason := why_unequippable(character, book, piece):
        raise Refusal(f"{piece.name} {reason}, so it cannot be equipped.")
    return make_room_and_equip(character, book, piece_id)


def unequip(character: Character, piece_id: str) -> Character:
    return character.with_piece(replace(character.piece(piece_id), equipped=False))


def put_away_unusable(character: Character, book: Rulebook) -> Character:
    for piece_id in loadout(character, book).faults:
        character = unequip(character, piece_id)
    return character


def set_riding(character: Character, book: Rulebook, riding: bool) -> Character:
    if not character.has("Mounted"):
        raise Refusal("Only a character with the Mounted trait has a mount.")
    return put_away_unusable(replace(character, dismounted=not riding), book)


def wear(character: Character, book: Rulebook, piece_id: str, amount: int) -> Character:
    """At 0 a consumable is gone; anything else stays in its slot, broken and unequipped."""
    piece = character.piece(piece_id)
    left = piece.condition - amount
    if left < 0:
        raise Refusal(f"{piece.name} has only {piece.condition} left, so it cannot lose {amount}.")
    if left == 0 and book.gear[piece.name].kind is Kind.ITEM:
        return character.without_piece(piece_id)
    return character.with_piece(replace(piece, condition=left, equipped=piece.equipped and left > 0))
