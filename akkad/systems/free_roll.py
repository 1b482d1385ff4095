"""Plain dice, for the rolls that a book leaves to the GM."""

from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import Annotated, Any

from akkad.rules.dice import Dice
from akkad.rules.totals import Part, total
from akkad.systems.entries import number, signed
from akkad.systems.rolling import Chance, Odds, Outcome, Roll, decimal, possible, worked

ROLLED, HIGHER, NOT_HIGHER = "Rolled", "Higher", "Not higher"


@dataclass(frozen=True)
class FreeRoll(Roll[Any]):
    title = "Free roll"
    summary = "Any dice that the GM calls for."

    count: Annotated[int, number("Dice", lowest=1, highest=50)] = 1
    sides: Annotated[int, number("Sides", lowest=2, highest=1000)] = 6
    bonus: Annotated[int, signed("Bonus")] = 0
    to_beat: Annotated[int | None, signed("Number to beat", "Optional. A tie does not beat it.")] = None

    def odds(self, character: Any) -> Odds:
        lowest, highest = self.count + self.bonus, self.count * self.sides + self.bonus
        note = f"From {lowest} to {highest}, and {decimal(Fraction(lowest + highest, 2))} on average."
        if self.to_beat is None:
            return Odds((Chance(ROLLED, Fraction(1)),), (note,))
        short = Fraction(self._ways_up_to(self.to_beat - self.bonus), self.sides**self.count)
        return Odds(possible(Chance(HIGHER, 1 - short), Chance(NOT_HIGHER, short)), (note,))

    def _ways_up_to(self, most: int) -> int:
        """Inclusion and exclusion over the dice that would have to show more than they can."""
        return sum(
            comb(self.count, over) * comb(most - over * self.sides, self.count) * (-1 if over % 2 else 1)
            for over in range(self.count + 1)
            if most >= over * self.sides
        )

    def make(self, character: Any, dice: Dice) -> Outcome[Any]:
        faces = [dice.roll(self.sides, f"free roll/die {die}") for die in range(1, self.count + 1)]
        thrown = f"{self.count}d{self.sides} ({', '.join(map(str, faces))})"
        rolled = total(Part(thrown, sum(faces)), Part("Bonus", self.bonus))
        working = worked(rolled) if self.bonus else f"{thrown} = {rolled.value}"
        if self.to_beat is None:
            return Outcome(character, ROLLED, (f"{working}.",), rolled.value, str(rolled.value))
        result = HIGHER if rolled.value > self.to_beat else NOT_HIGHER
        telling = f"{working}, which is {result.lower()} than {self.to_beat}."
        return Outcome(character, result, (telling,), rolled.value, f"with {rolled.value}")
