"""What the company owns in common."""

from dataclasses import dataclass, replace
from typing import Literal

from akkad.rules.character import Character, Piece


@dataclass(frozen=True)
class Store:
    gear: tuple[Piece, ...] = ()
    aurums: int = 0
    format: Literal[1] = 1


def released(piece: Piece) -> Piece:
    """A piece as it leaves its bearer. What was paid for it stays with it."""
    return replace(piece, equipped=False, permitted=False)


def bequeath(character: Character, store: Store) -> tuple[Character, Store]:
    """The gear of the fallen goes to the company."""
    return replace(character, gear=()), replace(store, gear=store.gear + tuple(map(released, character.gear)))
