"""The traits that can be used once a chapter. An intermission counts with the chapter before it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from akkad.rules.catalogue import Gear
from akkad.rules.character import Character, Piece
from akkad.rules.commerce import worn_away
from akkad.rules.derived import permanent_stats
from akkad.rules.dice import Dice
from akkad.rules.mastery import rank_in
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Kind, Mastery, Stat
from akkad.rules.totals import Part, Total, total

BARGAIN, GRINDSTONE, MUSING, SCAVENGER = "Bargain", "Nose to the Grindstone", "Mystical Musing", "Scavenger"
PERKS = (BARGAIN, GRINDSTONE, MUSING, SCAVENGER)


def uses(character: Character, perk: str) -> list[int]:
    """The chapters of its last two uses. Two, because a chapter's opening can be taken back."""
    return [used[perk] for used in (character.perks_used, character.perks_used_before) if perk in used]


def with_uses(character: Character, perk: str, chapters: Iterable[int]) -> Character:
    last, before = (
        {name: chapter for name, chapter in used.items() if name != perk}
        for used in (character.perks_used, character.perks_used_before)
    )
    for used, chapter in zip((last, before), sorted(chapters, reverse=True), strict=False):
        used[perk] = chapter
    return replace(character, perks_used=last, perks_used_before=before)


def is_unused(character: Character, perk: str, chapter: int) -> bool:
    is_free = chapter != character.perks_used.get(perk) and chapter > character.perks_used_before.get(
        perk, -1
    )
    return is_free and character.has(perk)


def use(character: Character, perk: str, chapter: int) -> Character:
    if not character.has(perk):
        raise Refusal(f"That needs the {perk} trait.")
    if not is_unused(character, perk, chapter):
        raise Refusal(f"{perk} is used already. It comes back with the next chapter.")
    return with_uses(character, perk, [*uses(character, perk), chapter])


def grindstone_points(character: Character) -> Total:
    return total(Part("Base", 10), Part(f"Level {character.level} ÷ 2", character.level // 2))


def can_grind(piece: Piece, gear: Gear) -> bool:
    return (gear.kind is Kind.WEAPON or gear.is_worn) and worn_away(piece, gear) > 0


def grind(piece: Piece, gear: Gear, amount: int) -> Piece:
    if not can_grind(piece, gear):
        raise Refusal(f"{gear.name} is not a worn weapon, armour or shield.")
    if amount > worn_away(piece, gear):
        raise Refusal(f"{gear.name} lacks only {worn_away(piece, gear)} condition, not {amount}.")
    return replace(piece, condition=piece.condition + amount)


def grinding_cost(gear: Gear) -> int:
    """Points for each point of condition."""
    return 1 if gear.is_sold else 2


def musing_pace(character: Character, book: Rulebook) -> int:
    return permanent_stats(character, book)[Stat.MND] + 1


def can_write(gear: Gear) -> bool:
    return gear.mastery is Mastery.MYSTICISM and gear.is_sold


def muse(character: Character, book: Rulebook, spell: Gear) -> tuple[Character, bool]:
    """The character after one session, and whether the tome is finished."""
    if rank_in(character, book, Mastery.MYSTICISM) is None:
        raise Refusal("Writing a tome needs a rank in Mysticism.")
    if not can_write(spell) and spell.name not in character.tomes:
        raise Refusal(f"{spell.name} is not a Mysticism spell that is sold, so it cannot be written.")
    written = character.tomes.get(spell.name, 0) + musing_pace(character, book)
    others = {name: done for name, done in character.tomes.items() if name != spell.name}
    is_finished = written >= spell.condition
    return replace(character, tomes=others if is_finished else others | {spell.name: written}), is_finished


@dataclass(frozen=True)
class Finds:
    """What a Scavenger can turn up. With no equipment named, it is a bronze weapon that suits them."""

    aurums: int = 100
    equipment: str = ""
    consumable: str = "Vulnerary (1)"


def scavenging_chance(character: Character, book: Rulebook) -> int:
    return min(100, 3 * permanent_stats(character, book)[Stat.LUK])


def _bronze_weapon(character: Character, book: Rulebook) -> Gear:
    steps: Mapping[Mastery | None, int] = {mastery: rank.step for mastery, rank in character.ranks.items()}
    bronze = [gear for gear in book.gear.values() if gear.family and gear.name.startswith("Bronze ")]
    return min(bronze, key=lambda gear: (-steps.get(gear.mastery, 0), gear.rank and gear.rank.step))


def scavenge(
    character: Character, book: Rulebook, finds: Finds, chapter: int, dice: Dice
) -> tuple[int, Gear | int | None]:
    """The d100, and what it turned up: a piece, Aurums or nothing."""
    die = dice.roll(100, f"chapter {chapter}/scavenging")
    if die > scavenging_chance(character, book):
        return die, None
    equipment = book.gear.get(finds.equipment) or _bronze_weapon(character, book)
    options: list[Gear | int] = [finds.aurums, equipment, book.gear[finds.consumable]]
    return die, options[dice.roll(3, f"chapter {chapter}/what is found") - 1]
