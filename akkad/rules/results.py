"""What a chapter did to one character, applied in one step and told in words."""

from dataclasses import dataclass, field, replace

from akkad.rules.character import MOST_AURUMS, Character
from akkad.rules.dice import Dice
from akkad.rules.equipment import wear
from akkad.rules.levels import XP_PER_LEVEL, gain_xp, level_cap
from akkad.rules.mastery import gain_weapon_xp, rank_in
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Kind, Mastery
from akkad.rules.wording import counted


@dataclass(frozen=True)
class Result:
    xp: int = 0
    weapon_xp: dict[Mastery, int] = field(default_factory=dict)
    wear: dict[str, int] = field(default_factory=dict)  # condition or uses lost, by piece id
    aurums: int = 0


def change_purse(character: Character, amount: int) -> Character:
    purse = character.aurums + amount
    if purse < 0:
        raise Refusal(
            f"The purse holds {counted(character.aurums, 'Aurum')}, which is {-purse:,} short of {-amount:,}."
        )
    if purse > MOST_AURUMS:
        raise Refusal(f"A purse holds at most {MOST_AURUMS:,} Aurums.")
    return replace(character, aurums=purse)


def apply_result(
    character: Character, book: Rulebook, result: Result, dice: Dice
) -> tuple[Character, list[str]]:
    """The character afterwards, and a phrase for each thing that happened. No phrase gives away a die."""
    after, told = character, []
    if result.xp:
        after = gain_xp(after, book, result.xp, dice)
        told.append(f"gains {result.xp:,} XP{_level_note(character, after, book, result.xp)}")
    for mastery, amount in result.weapon_xp.items():
        after = gain_weapon_xp(after, book, mastery, amount)
        rank = rank_in(after, book, mastery)
        promotion = f" and reaches rank {rank}" if rank != rank_in(character, book, mastery) else ""
        told.append(f"gains {amount} {mastery.label} weapon XP{promotion}")
    for piece_id, amount in result.wear.items():
        piece = after.piece(piece_id)
        after = wear(after, book, piece_id, amount)
        gear, left = book.gear[piece.name], piece.condition - amount
        if gear.kind is Kind.ITEM:
            told.append(f"uses {gear.name} down to {left}" if left else f"uses up {gear.name}")
        else:
            told.append(f"wears {gear.name} to {left}/{gear.condition}" if left else f"breaks {gear.name}")
    if result.aurums:
        after = change_purse(after, result.aurums)
        told.append(f"{'receives' if result.aurums > 0 else 'loses'} {counted(abs(result.aurums), 'Aurum')}")
    return after, told


def _level_note(before: Character, after: Character, book: Rulebook, xp: int) -> str:
    reached = f" and reaches level {after.level}" if after.level > before.level else ""
    lost = before.xp + xp - after.xp - (after.level - before.level) * XP_PER_LEVEL
    return reached + (f" ({lost} XP is lost to the level cap of {level_cap(book)})" if lost else "")
