"""The games that a campaign may play in place of Akkad."""

from django.http import Http404

from akkad.systems.highrealm.game import GAME as HIGHREALM
from akkad.systems.highrealm.tracker import Tracker
from akkad.systems.kidou.game import GAME as KIDOU
from akkad.systems.roll_under.game import GAME as ROLL_UNDER
from sheets.models import Party, Sheet
from sheets.systems.generic import GameSystem

GAMES = {
    system.key: system
    for system in (
        GameSystem(KIDOU, private=("EXP",), named_from={"pump": ("name", "techniques")}),
        GameSystem(ROLL_UNDER),
        GameSystem(
            HIGHREALM,
            named_from={
                "train-class": ("name", "classes"),
                "train-skill": ("name", "skills"),
                "specialise": ("skill", "skills"),
                "ready": ("name", "assets"),
                "discard": ("name", "assets"),
                "grant": ("name", "assets"),
            },
            tracker=Tracker,
        ),
    )
}


def game_of(played: Party | Sheet) -> GameSystem:
    """Akkad has pages of its own for all of this."""
    if played.system not in GAMES:
        raise Http404
    return GAMES[played.system]
