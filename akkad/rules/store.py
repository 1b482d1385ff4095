"""What the company owns in common."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from akkad.rules.character import MOST_AURUMS, Character, Piece
from akkad.rules.refusal import Refusal
from akkad.rules.wording import counted

MOST_STORED = 5000  # the rules set no limit; this keeps the store's size bounded


@dataclass(frozen=True)
class Store:
    gear: tuple[Piece, ...] = ()
    aurums: int = 0
    format: Literal[1] = 1

    def with_pieces(self, pieces: Iterable[Piece]) -> "Store":
        gear = self.gear + tuple(map(released, pieces))
        if len(gear) > MOST_STORED:
            raise Refusal(f"The store holds at most {MOST_STORED:,} pieces. Take some out and sell them.")
        return replace(self, gear=gear)

    def take(self, piece_id: str) -> tuple["Store", Piece]:
        for piece in self.gear:
            if piece.id == piece_id:
                return replace(self, gear=tuple(other for other in self.gear if other is not piece)), piece
        raise Refusal("That piece is no longer in the store: someone took it first.")

    def with_aurums(self, amount: int) -> "Store":
        if self.aurums + amount < 0:
            raise Refusal(f"The chest holds only {counted(self.aurums, 'Aurum')}.")
        if self.aurums + amount > MOST_AURUMS:
            raise Refusal(f"The chest holds at most {MOST_AURUMS:,} Aurums.")
        return replace(self, aurums=self.aurums + amount)


def released(piece: Piece) -> Piece:
    """A piece as it leaves its bearer. What was paid for it stays with it."""
    return replace(piece, equipped=False, permitted=False)


def bequeath(character: Character, store: Store) -> tuple[Character, Store]:
    """The gear of the fallen goes to the company."""
    return replace(character, gear=()), store.with_pieces(character.gear)
