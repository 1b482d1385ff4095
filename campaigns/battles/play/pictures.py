"""The map as the players may see it, at an address that stays the same for its step."""

import pickle
from dataclasses import replace
from functools import lru_cache

from django.urls import reverse

from akkad.rules.battle.events import Event
from akkad.rules.battle.sides import COMPANY
from akkad.rules.rulebook import Rulebook
from campaigns.battles.artworks import backdrop_of
from campaigns.battles.bestiary.faces import faces_of
from campaigns.battles.drawing.board import Board
from campaigns.battles.drawing.png import board_png
from campaigns.battles.drawing.traces import traces_of
from campaigns.battles.models import BattleStep
from campaigns.battles.play.history import History
from campaigns.battles.play.showing import board_of
from campaigns.battles.play.vantage import public_events, public_state

OF_A_ROUND = "round-"  # before the token, since some forums embed only an address that ends in .png


def picture_path(step: BattleStep, whole_round: bool = False) -> str:
    """It shows the moves and wounds of the step's phase, or of its whole round."""
    return reverse("battles:battle_picture", args=[OF_A_ROUND + step.token if whole_round else step.token])


def is_public(step: BattleStep) -> bool:
    """Not once it is taken back, unless its battle was begun in 0.1.0: all those links go on working."""
    if hasattr(step.battle, "practice"):
        return False
    return step.number in History(step.battle).line or not step.state.salt


def picture_of(step: BattleStep, whole_round: bool = False) -> bytes:
    board = board_after(step, step.battle.campaign.party.book, whole_round)
    return _drawn(pickle.dumps(board), backdrop_of(step.battle.campaign_id, board.ground))


def _told(step: BattleStep, whole_round: bool) -> list[Event]:
    """What the company saw of the step's phase or round, up to that step."""
    line = set(History(step.battle).line_to(step.number))
    steps = (
        step.battle.steps.filter(round=step.round, is_secret=False).defer("packed_state").order_by("number")
    )
    span = steps if whole_round else steps.filter(phase=step.phase)
    return [event for each in span if each.number in line for event in public_events(each)]


def board_after(step: BattleStep, book: Rulebook, whole_round: bool = False) -> Board:
    board = board_of(public_state(step, book), book, faces_of(step.battle.campaign.party))
    # A fall has no tile of its own. It is marked only if it was witnessed, and the place is still in sight.
    fallen = (unit for unit in step.state.units if unit.presence == "fallen")
    bodies = {unit.id: unit.tile for unit in fallen if unit.side == COMPANY or unit.tile not in board.fog}
    title = f"Round {step.round}" if whole_round else str(step)
    return replace(board, traces=traces_of(title, _told(step, whole_round), bodies))


@lru_cache(maxsize=8)
def _drawn(board: bytes, backdrop: bytes | None) -> bytes:
    """A thread's readers all ask for the same few. The board comes pickled, since it cannot be hashed."""
    return board_png(pickle.loads(board), backdrop)
