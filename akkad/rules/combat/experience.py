"""What fighting and casting earn."""

from dataclasses import replace
from decimal import Decimal

from akkad.rules.combat.fighter import Fighter, current, max_vit
from akkad.rules.combat.strike import Luck, Side
from akkad.rules.dice import Dice
from akkad.rules.results import Result, apply_result
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Stat
from akkad.rules.totals import Part, Total, total

THIEVERY_XP = 15
OBSTACLE_XP = 1


def kill_xp(victim_max_vit: int, rate: Decimal) -> int:
    return max(1, int(2 * victim_max_vit * rate))


def damage_xp(removed: int, rate: Decimal) -> int:
    """A miss, or a hit for nothing, still earns 1."""
    return max(1, int(removed * rate))


def wound_xp(taken: int) -> int:
    return taken // 3 + 1 if taken else 0


def restoration_xp(restored: int) -> int:
    return restored * 3 // 2


def healing_xp(base: int, restored: int, level: int) -> int:
    return max(1, base + restoration_xp(restored) - level // 3)


def spell_xp(value: int, level: int) -> int:
    return max(1, value - level // 3)


def engagement_xp(me: Side, foe: Side, rate: Decimal) -> Total:
    if me.vit == 0:
        return total()
    at_rate = f" × rate {rate.normalize():f}" if rate != 1 else ""
    if foe.vit == 0:
        fought = Part(f"Kill: 2 × {foe.max_vit} VIT{at_rate}", kill_xp(foe.max_vit, rate))
    elif foe.lost:
        fought = Part(f"{foe.lost} damage dealt{at_rate}", damage_xp(foe.lost, rate))
    else:
        fought = Part("No damage dealt", int(me.has_struck))
    return total(fought, Part(f"{me.lost} damage taken ÷ 3 + 1", wound_xp(me.lost)))


def weapon_xp_for(fighter: Fighter, book: Rulebook, luck: Luck) -> int:
    """For one hit or one successful cast. `RolledLuck(dice, occasion)` is such a luck."""
    if not fighter.character.has("Quick Learner"):
        return 1
    return 1 + luck.passes(2 * current(fighter, book).stats[Stat.SKI] + 25, "Quick Learner")


def reward(fighter: Fighter, book: Rulebook, earned: Result, dice: Dice) -> tuple[Fighter, list[str]]:
    """Add XP and weapon XP, and say so. `dice` roll the level-ups; current VIT rises with the maximum."""
    if not fighter.flags.earns_xp:
        return fighter, []
    character, told = apply_result(fighter.character, book, earned, dice)
    after = replace(fighter, character=character)
    grown = max_vit(after, book) - max_vit(fighter, book) if fighter.is_alive else 0
    return replace(after, vit=fighter.vit + grown), told
