"""Strikes as a record counts them, from a fact or from the sentences of play that kept no facts."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from akkad.rules.combat.fight_facts import Struck

_HIT_ROLL = re.compile(r"hit roll \d+( \(the average[^)]*\))? against (\d+): (succeeds|fails)", re.I)
_CRIT_ROLL = re.compile(r"crit\w* roll \d+ against (\d+): succeeds", re.I)
_VIT_LEFT = re.compile(r" for (?:\d+|no damage) \(.+?: (\d+) VIT\)")
_STRIKER = re.compile(r"(.+?) (?:attacks|counters|follows up|strikes again) .*\b(?:hits?|misses|aside)\b")


class Blow(NamedTuple):
    by: str  # the striker's name
    is_crit: bool
    crit_chance: int | None
    vit: int | None  # the target's, after a hit
    odds: float | None  # of hitting, if dice decided it and the company may know
    passed: bool


def _odds(chance: int, is_averaged: bool) -> float:
    """Two dice pass if they sum to at most twice the chance and one, since the average is rounded down."""
    if not is_averaged:
        return chance / 100
    return sum(max(0, min(100, 2 * chance + 1 - first)) for first in range(1, 101)) / 10_000


def blow_of(fact: Struck) -> Blow:
    rolls = fact.workings.rolls if fact.workings else ()
    roll = next((roll for roll in rolls if roll.name == "hit" and roll.dice), None)
    odds = _odds(roll.chance, len(roll.dice) > 1) if roll else None
    vit = fact.vit if fact.damage and fact.result != "miss" else None
    return Blow(
        str(fact.unit), fact.result == "crit", fact.crit_chance, vit, odds, bool(roll and roll.passed)
    )


def blow_in(sentence: str, arithmetic: Iterable[str]) -> Blow | None:
    if not (striker := _STRIKER.match(sentence)):
        return None
    sums = "\n".join(arithmetic)
    hit, crit, left = _HIT_ROLL.search(sums), _CRIT_ROLL.search(sums), _VIT_LEFT.search(sentence)
    return Blow(
        striker[1],
        "lands a critical hit" in sentence,
        int(crit[1]) if crit else None,
        int(left[1]) if left and "for no damage" not in sentence else None,
        _odds(int(hit[2]), bool(hit[1])) if hit else None,
        bool(hit and hit[3] == "succeeds"),
    )


@dataclass
class Tally:
    """One character's share of some play. It is stored as its `vars`."""

    kills: list[str] = field(default_factory=list)
    crits: int = 0
    struck: list[tuple[float, bool]] = field(
        default_factory=list
    )  # the odds of each hit roll, and its result
    faced: list[tuple[float, bool]] = field(default_factory=list)
    calls: list[tuple[int, str]] = field(
        default_factory=list
    )  # the VIT that each wound left, and who dealt it
    felled_by: str | None = None

    def strike(self, blow: Blow) -> None:
        self.crits += blow.is_crit
        self.struck += [(blow.odds, blow.passed)] if blow.odds is not None else []

    def face(self, blow: Blow) -> None:
        self.faced += [(blow.odds, blow.passed)] if blow.odds is not None else []
        self.calls += [(blow.vit, blow.by)] if blow.vit else []
