"""Experience and level-ups."""

from dataclasses import replace

from akkad.rules.character import Character, LevelUp
from akkad.rules.dice import Dice
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Stat

XP_PER_LEVEL = 100
# The book has no cap. This one, far above play, keeps a sheet's size bounded.
HIGHEST_LEVEL = 200


def level_cap(book: Rulebook) -> int:
    return book.house.level_cap or HIGHEST_LEVEL


def level_up(character: Character, dice: Dice) -> Character:
    level = character.level + 1
    rolled = LevelUp(
        level,
        rates=tuple(character.growths[stat] for stat in Stat),
        dice=tuple(dice.roll(100, f"level {level}/{stat}") for stat in Stat),
    )
    stats = {roll.stat: character.stats[roll.stat] + roll.gain for roll in rolled.rolls}
    return replace(character, level=level, stats=stats, level_ups=(*character.level_ups, rolled))


def gain_xp(character: Character, book: Rulebook, amount: int, dice: Dice) -> Character:
    """At the level cap, XP stops one short of the next level."""
    xp = character.xp + amount
    while xp >= XP_PER_LEVEL and character.level < level_cap(book):
        character = level_up(character, dice)
        xp -= XP_PER_LEVEL
    return replace(character, xp=min(xp, XP_PER_LEVEL - 1))
