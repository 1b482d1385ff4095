"""Chances settled by real dice, and kept for the telling."""

from dataclasses import dataclass, field

from akkad.rules.dice import Dice


@dataclass(frozen=True)
class Roll:
    name: str
    chance: int
    dice: tuple[int, ...]  # none if the result was certain; two are averaged

    @property
    def die(self) -> int:
        return sum(self.dice) // len(self.dice)

    @property
    def passed(self) -> bool:
        return self.die <= self.chance if self.dice else self.chance > 0


def roll_chance(dice: Dice, chance: int, occasion: str, name: str, twice: bool = False) -> Roll:
    if not 0 < chance < 100:
        return Roll(name, max(0, min(100, chance)), ())
    purposes = (name, f"{name}, second die") if twice else (name,)
    return Roll(name, chance, tuple(dice.roll(100, f"{occasion}/{purpose}") for purpose in purposes))


def two_dice_probability(chance: int) -> float:
    """How often the average of two d100, rounded down, is at or under a chance from 1 to 99."""
    highest_sum = 2 * chance + 1
    if highest_sum <= 101:
        return highest_sum * (highest_sum - 1) / 20_000
    return 1 - (200 - highest_sum) * (201 - highest_sum) / 20_000


@dataclass
class RolledLuck:
    dice: Dice
    occasion: str
    two_dice_hit: bool = False
    rolls: list[Roll] = field(default_factory=list)

    def passes(self, chance: int, roll: str) -> bool:
        twice = self.two_dice_hit and roll == "hit"
        self.rolls.append(roll_chance(self.dice, chance, self.occasion, roll, twice))
        return self.rolls[-1].passed
