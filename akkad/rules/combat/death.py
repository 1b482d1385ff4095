"""What follows when a fighter is left with no VIT."""

from collections.abc import Iterable
from dataclasses import dataclass

from akkad.rules.character import Character, Piece
from akkad.rules.combat.fighter import Fighter
from akkad.rules.combat.status import Status, earned_statuses
from akkad.rules.commerce import has_room
from akkad.rules.frozen import replace
from akkad.rules.rulebook import Rulebook
from akkad.rules.store import released


@dataclass(frozen=True)
class Death:
    body: Fighter  # brought back by the GM and felled again, it has nothing left to drop
    drops: tuple[str, ...]
    revenge: tuple[tuple[str, Status], ...]  # for each neighbour that it stirs, by id


def die(fighter: Fighter, allies_beside: Iterable[Fighter]) -> Death:
    body = replace(fighter, vit=0, statuses=(), flags=replace(fighter.flags, drops=()))
    revenge = (
        (ally.id, status)
        for ally in allies_beside
        if ally.is_alive
        for status in earned_statuses(ally.character, avenging=True)
    )
    return Death(body, fighter.flags.drops, tuple(revenge))


def is_final(book: Rulebook) -> bool:
    """Whether a character who falls is dead, and leaves its gear to the company. If not, it retreats."""
    return not book.house.retreat


def with_piece_added(character: Character, piece: Piece) -> Character:
    """Two sheets may have given their pieces the same id."""
    piece = released(piece)
    while any(other.id == piece.id for other in character.gear):
        piece = replace(piece, id=f"{piece.id}x")
    return replace(character, gear=(*character.gear, piece))


def picked_up(finder: Fighter | None, book: Rulebook, piece: Piece) -> Fighter | None:
    """A living character with room keeps what it finds. With None, the piece is for the company store."""
    if finder and finder.is_alive and has_room(finder.character, book):
        return replace(finder, character=with_piece_added(finder.character, piece))
    return None
