"""The figure that stands for someone who has chosen none."""

from collections.abc import Iterable, Mapping
from typing import Any

from akkad.rules.rulebook import BOOK
from akkad.rules.terms import Rank

NOBODY = "commoner"
GRAVE_MAGICK = "grave magick"
# For each calling: a character on foot, a character riding, and a foe.
CASTS = {
    "": (NOBODY, "lance-rider", NOBODY),
    "blades": ("swordsman", "sword-rider", "cutthroat"),
    "polearms": ("lancer", "lance-rider", "spearman"),
    "axes": ("axeman", "axe-rider", "bandit"),
    "bows": ("bowman", "bow-rider", "archer"),
    "theurgy": ("theurge", "spell-rider", "priest"),
    "mysticism": ("magus", "spell-rider", "mystic"),
    GRAVE_MAGICK: ("gravecaller", "spell-rider", "gravecaller"),
}
STEPS = {rank.value: rank.step for rank in Rank}


def calling(ranks: Mapping[Any, str], carried: Iterable[str]) -> str:
    """The best Mastery among the weapons and spells carried or, with none, among the ranks.

    It is the same whichever of them is in hand, so a figure does not change with each attack.
    """
    arms = [gear for name in carried if (gear := BOOK.gear.get(name)) and gear.mastery]
    if any(gear.life_cost for gear in arms):
        return GRAVE_MAGICK
    masteries = [str(gear.mastery) for gear in arms] or ranks
    return max(masteries, key=lambda mastery: STEPS[ranks.get(mastery, "E")], default="")


def figure_for(calling: str, riding: bool, foe: bool = False) -> str:
    walker, rider, enemy = CASTS[calling]
    return rider if riding else enemy if foe else walker
