from django.http import Http404

from sheets.models import Party, Sheet
from sheets.systems.games import GAMES
from sheets.systems.generic import GameSystem


def game_of(played: Party | Sheet) -> GameSystem:
    """Akkad has pages of its own for all of this."""
    if played.system not in GAMES:
        raise Http404
    return GAMES[played.system]
