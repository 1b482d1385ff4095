"""The map as the players may see it, at an address that stays the same for its step."""

from functools import lru_cache

from django.urls import reverse

from akkad.rules.rulebook import Rulebook
from campaigns.battles.artworks import backdrop_of
from campaigns.battles.bestiary.faces import faces_of
from campaigns.battles.drawing.png import board_png
from campaigns.battles.models import BattleStep
from campaigns.battles.play.history import History
from campaigns.battles.play.showing import board_of
from campaigns.battles.play.vantage import public_state


def picture_path(step: BattleStep) -> str:
    return reverse("battles:battle_picture", args=[step.token])


def is_public(step: BattleStep) -> bool:
    """Not once it is taken back, unless its battle was begun in 0.1.0: all those links go on working."""
    if hasattr(step.battle, "practice"):
        return False
    return step.number in History(step.battle).line or not step.state.salt


def picture_of(step: BattleStep) -> bytes:
    return _drawn(step.token, step, step.battle.campaign.party.book)


@lru_cache(maxsize=16)
def _drawn(token: str, step: BattleStep, book: Rulebook) -> bytes:
    """A thread's readers all ask for the same few. The token tells steps apart even if an id is reused."""
    board = board_of(public_state(step, book), book, faces_of(step.battle.campaign.party))
    return board_png(board, backdrop_of(step.battle.campaign_id, board.ground))
