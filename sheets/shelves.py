"""How a shop sorts the catalogue."""

from akkad.rules.catalogue import Gear
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Mastery, name_key

SHELVES = {**{mastery.value: mastery.label for mastery in Mastery}, "armor": "Armour", "items": "Items"}


def shelf_of(gear: Gear) -> str:
    return gear.mastery or ("armor" if gear.is_worn else "items")


def browse(book: Rulebook, shelf: str, search: str) -> list[Gear]:
    """One shelf, or every shelf's matches where there is a search, or else the nearest spelling."""
    words = [name_key(word) for word in search[:80].split()]
    current = [gear for gear in book.gear.values() if not gear.retired]
    if not words:
        return [gear for gear in current if shelf in (shelf_of(gear), "all")]
    found = [gear for gear in current if all(word in _searched(gear) for word in words)]
    return found or [book.gear[name] for name in book.gear_like(search[:80]) if not book.gear[name].retired]


def _searched(gear: Gear) -> str:
    return name_key(f"{gear.name} {gear.kind} {shelf_of(gear)} {gear.description}")
