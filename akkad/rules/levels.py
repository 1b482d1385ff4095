"""Experience and level-ups."""

from akkad.rules.character import Character, LevelUp
from akkad.rules.dice import Dice
from akkad.rules.frozen import replace
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Stat

XP_PER_LEVEL = 100
# The book has no cap. This one, far above play, keeps a sheet's size bounded.
HIGHEST_LEVEL = 200


def level_cap(book: Rulebook) -> int:
    return book.house.level_cap or HIGHEST_LEVEL


def with_level(character: Character, rolled: LevelUp) -> Character:
    stats = {roll.stat: character.stats[roll.stat] + roll.gain for roll in rolled.rolls}
    return replace(character, level=rolled.level, stats=stats, level_ups=(*character.level_ups, rolled))


def roll_level(character: Character, level: int, dice: Dice, rerolls: int = 0) -> LevelUp:
    purpose = f"level {level}/reroll {rerolls}" if rerolls else f"level {level}"
    rates = tuple(character.growths[stat] for stat in Stat)
    return LevelUp(level, rates, tuple(dice.roll(100, f"{purpose}/{stat}") for stat in Stat), rerolls)


def level_up(character: Character, dice: Dice) -> Character:
    return with_level(character, roll_level(character, character.level + 1, dice))


def without_lost_gains(before: Character, corrected: Character) -> Character:
    """Levels that a correction takes away take their gains along, but from no stat that it sets itself."""
    stats = dict(corrected.stats)
    for roll in (roll for up in before.level_ups if up.level > corrected.level for roll in up.rolls):
        if corrected.stats[roll.stat] == before.stats[roll.stat]:
            stats[roll.stat] = max(int(roll.stat is Stat.VIT), stats[roll.stat] - roll.gain)
    return replace(corrected, stats=stats)


def reroll(character: Character, level: int, dice: Dice) -> Character:
    """New dice for one level, against the rates that it was first rolled with."""
    old = next((rolled for rolled in character.level_ups if rolled.level == level), None)
    if old is None:
        raise Refusal(f"Level {level} was not rolled here, so it cannot be rerolled.")
    new = replace(roll_level(character, level, dice, old.rerolls + 1), rates=old.rates)
    stats = {
        now.stat: max(0, character.stats[now.stat] - was.gain + now.gain)
        for was, now in zip(old.rolls, new.rolls, strict=True)
    }
    level_ups = tuple(new if rolled is old else rolled for rolled in character.level_ups)
    return replace(character, stats=stats, level_ups=level_ups)


def total_xp(character: Character) -> int:
    return (character.level - 1) * XP_PER_LEVEL + character.xp


def gain_xp(character: Character, book: Rulebook, amount: int, dice: Dice) -> Character:
    """At the level cap, XP stops one short of the next level."""
    xp = character.xp + amount
    while xp >= XP_PER_LEVEL and character.level < level_cap(book):
        character = level_up(character, dice)
        xp -= XP_PER_LEVEL
    return replace(character, xp=min(xp, XP_PER_LEVEL - 1))
