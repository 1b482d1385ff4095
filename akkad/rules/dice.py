from typing import Protocol


class Dice(Protocol):
    def roll(self, sides: int, purpose: str) -> int:
        """A number from 1 to `sides`. The purpose names the roll, so that asking again gives the same die."""
        ...


class BlankDice:
    """For previews, which run the real rule but must neither spend nor show a roll."""

    def roll(self, sides: int, purpose: str) -> int:
        return sides
