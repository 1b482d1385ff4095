"""What a character's traits add, and what they ask for."""

from akkad.rules.catalogue import Trait
from akkad.rules.character import Character
from akkad.rules.rulebook import Rulebook
from akkad.rules.totals import Part
from akkad.rules.wording import listed


def traits_of(character: Character, book: Rulebook) -> list[Trait]:
    """Each known trait once. Only a draft can hold an unknown or doubled one."""
    names = dict.fromkeys(held.name for held in character.traits)
    return [book.traits[name] for name in names if name in book.traits]


def trait_parts(character: Character, book: Rulebook, number: str) -> list[Part]:
    """The flat modifiers to one number, such as "MVT"."""
    # Every total asks, and few traits have any, so the book lists the candidates.
    candidates = book.modifiers.get(number)
    return [part for part in candidates if part.label in character.trait_names] if candidates else []


def unmet_prerequisite(character: Character, trait: Trait) -> str | None:
    if not trait.requires_one_of or any(map(character.has, trait.requires_one_of)):
        return None
    return f"{trait.name} needs {listed(trait.requires_one_of, 'or')}."
