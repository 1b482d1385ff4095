"""Every fifth level offers a utility trait, and every tenth a new title and a trait swap."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from akkad.rules.catalogue import Trait
from akkad.rules.character import Character, HeldTrait, Piece
from akkad.rules.equipment import put_away_unusable, slots
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Stat
from akkad.rules.traits import traits_of, unmet_prerequisite
from akkad.rules.wording import counted

PICK_EVERY, SWAP_EVERY = 5, 10


@dataclass(frozen=True)
class Choice:
    """A new trait, and what it may ask for."""

    trait: str
    stat: Stat | None = None
    growths: Mapping[Stat, int] = field(default_factory=dict)
    to_store: Collection[str] = ()  # piece ids, where slots are lost


def picks_owed(character: Character) -> list[int]:
    due = range(PICK_EVERY, character.level + 1, PICK_EVERY)
    return [level for level in due if level not in character.picks_made]


def swaps_owed(character: Character) -> list[int]:
    due = range(SWAP_EVERY, character.level + 1, SWAP_EVERY)
    return [level for level in due if level not in character.swaps_made]


def _without(character: Character, name: str) -> Character:
    return replace(character, traits=tuple(held for held in character.traits if held.name != name))


def why_not_taken(character: Character, trait: Trait) -> str | None:
    if character.has(trait.name):
        return f"{trait.name} is held already."
    if trait.retired:
        return f"{trait.name} is retired from this campaign."
    return unmet_prerequisite(character, trait)


def why_not_given_up(character: Character, book: Rulebook, trait: Trait, taking: str = "") -> str | None:
    if trait.permanent:
        return f"{trait.name} can never be swapped out."
    after = _without(character, trait.name)
    after = replace(after, traits=(*after.traits, HeldTrait(taking)))
    for other in traits_of(after, book):
        if trait.name in other.requires_one_of and (unmet := unmet_prerequisite(after, other)):
            return unmet
    return None


def _trait(book: Rulebook, name: str) -> Trait:
    if name not in book.traits:
        raise Refusal("Choose a trait from the list.")
    return book.traits[name]


def _take(character: Character, trait: Trait, choice: Choice) -> Character:
    if reason := why_not_taken(character, trait):
        raise Refusal(f"{reason} Choose another trait.")
    if trait.chooses_stat and choice.stat is None:
        raise Refusal(f"{trait.name} needs one of the seven stats. Choose one.")
    if growth := trait.modifiers.get("growth"):
        if (shared := sum(choice.growths.values())) != growth:
            raise Refusal(f"{trait.name} adds {growth}% of growth. Share out exactly that, not {shared}%.")
        rates = {stat: rate + choice.growths.get(stat, 0) for stat, rate in character.growths.items()}
        character = replace(character, growths=rates)
    held = HeldTrait(trait.name, choice.stat if trait.chooses_stat else None)
    return replace(character, traits=(*character.traits, held))


def _refit(
    before: Character, after: Character, book: Rulebook, to_store: Collection[str]
) -> tuple[Character, list[Piece]]:
    room = slots(after, book).value
    excess = len(after.gear) - room if room < slots(before, book).value else 0
    stored = [after.piece(piece_id) for piece_id in dict.fromkeys(to_store)] if excess > 0 else []
    if len(stored) < excess:
        raise Refusal(
            f"That leaves {counted(room, 'slot')}. Choose {counted(excess, 'piece')} for the store."
        )
    kept = tuple(piece for piece in after.gear if piece not in stored)
    after = replace(after, gear=kept, dismounted=after.dismounted and after.has("Mounted"))
    return put_away_unusable(after, book), stored


def pick(character: Character, book: Rulebook, level: int, choice: Choice) -> tuple[Character, list[Piece]]:
    """The character afterwards, and what goes to the company store."""
    if level not in picks_owed(character):
        raise Refusal(f"No trait is owed for level {level}: it is picked already, or not reached yet.")
    trait = _trait(book, choice.trait)
    if trait.section != "utility":
        raise Refusal(f"{trait.name} is a battle trait. This pick is from the utility list.")
    after = replace(_take(character, trait, choice), picks_made=(*character.picks_made, level))
    return _refit(character, after, book, choice.to_store)


def pass_swap(character: Character, level: int) -> Character:
    if level not in swaps_owed(character):
        raise Refusal(f"No swap is owed for level {level}: it is settled already, or not reached yet.")
    return replace(character, swaps_made=(*character.swaps_made, level))


def swap(
    character: Character, book: Rulebook, level: int, given_up: str, choice: Choice
) -> tuple[Character, list[Piece]]:
    after = pass_swap(character, level)
    if not character.has(given_up):
        raise Refusal("Choose which trait to give up.")
    if reason := why_not_given_up(character, book, book.traits[given_up], choice.trait):
        raise Refusal(f"{reason} Give up another trait.")
    if choice.trait == given_up:
        raise Refusal(f"{given_up} cannot be swapped for itself.")
    after = _take(_without(after, given_up), _trait(book, choice.trait), choice)
    return _refit(character, after, book, choice.to_store)
