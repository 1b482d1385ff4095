"""One adapter for each game system: all that the pages shared by every campaign need to know of it."""

from akkad.rules.refusal import Refusal
from sheets.models import Party, Sheet
from sheets.systems.adapter import System
from sheets.systems.akkad import Akkad
from sheets.systems.games import GAMES

SYSTEMS: dict[str, System] = {Akkad.key: Akkad(), **GAMES}


def system_of(played: Party | Sheet | None) -> System:
    """Outside any campaign the game is Akkad."""
    return SYSTEMS[played.system if played else Akkad.key]


def require_same_game(system: str, party: Party | None) -> None:
    if party and party.system != system:
        raise Refusal(f"That sheet is for {SYSTEMS[system].name}, and {party} plays {system_of(party).name}.")
