"""What fighting and casting earn."""

from collections import Counter
from decimal import Decimal

from akkad.rules.catalogue import Gear
from akkad.rules.combat.fighter import Fighter, current, max_vit
from akkad.rules.combat.strike import Luck, Side
from akkad.rules.dice import Dice
from akkad.rules.frozen import replace
from akkad.rules.mastery import rank_in
from akkad.rules.results import Result, apply_result
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Mastery, Stat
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
    return total(fought, wound_part(me.lost))


def wound_part(taken: int) -> Part:
    return Part(f"{taken} damage taken ÷ 3 + 1", wound_xp(taken))


def kill_part(victim: Fighter, book: Rulebook) -> Part:
    return Part("Kill", kill_xp(max_vit(victim, book), victim.flags.exp_rate))


def casting_xp(spell: Gear, level: int) -> Total:
    """For a spell that neither harms nor heals, resisted or not."""
    value = spell.xp or 0
    return total(Part(spell.name, value), Part(f"Level {level} ÷ 3", spell_xp(value, level) - value))


class Toll:
    """One caster's XP for the foes that it harms without a strike. A kill takes the place of the damage."""

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._removed: Counter[str] = Counter()
        self._earned: dict[str, int] = {}

    def add(self, foe: Fighter, removed: int, kills_only: bool = False) -> None:
        """`foe` is as it was before the harm."""
        if removed >= foe.vit:
            self._earned[foe.id] = kill_part(foe, self._book).amount
        elif removed and not kills_only:
            self._removed[foe.id] += removed
            self._earned[foe.id] = damage_xp(self._removed[foe.id], foe.flags.exp_rate)

    @property
    def xp(self) -> Total:
        """As one sum, since its parts would tell how many foes there are out of sight."""
        return total(Part("Damage and kills", sum(self._earned.values())))


def practice(
    fighter: Fighter, book: Rulebook, mastery: Mastery | None, luck: Luck, carrying: bool = False
) -> dict[Mastery, int]:
    """The weapon XP for a cast, or for a blow outside an engagement."""
    if mastery and fighter.flags.earns_xp and rank_in(fighter.character, book, mastery):
        return {mastery: weapon_xp_for(fighter, book, luck, carrying)}
    return {}


def weapon_xp_for(fighter: Fighter, book: Rulebook, luck: Luck, carrying: bool = False) -> int:
    """For one hit or one successful cast. `RolledLuck(dice, occasion)` is such a luck."""
    if not fighter.character.has("Quick Learner"):
        return 1
    return 1 + luck.passes(2 * current(fighter, book, carrying).stats[Stat.SKI] + 25, "Quick Learner")


def reward(fighter: Fighter, book: Rulebook, earned: Result, dice: Dice) -> tuple[Fighter, list[str]]:
    """Add XP and weapon XP, and say so. `dice` roll the level-ups; current VIT rises with the maximum."""
    if not fighter.flags.earns_xp:
        return fighter, []
    character, told = apply_result(fighter.character, book, earned, dice)
    after = replace(fighter, character=character)
    if character.stats is fighter.character.stats or not fighter.is_alive:
        return after, told
    return replace(after, vit=fighter.vit + max_vit(after, book) - max_vit(fighter, book)), told
