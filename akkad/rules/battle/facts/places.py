"""Tiles in a fact. A side knows those that it sees, and all those of what its friends do."""

from typing import Annotated

from akkad.rules.battle.tiles import Tile
from akkad.rules.combat.fact import Mark

Place = Annotated[Tile | None, Mark.PLACE]
Places = Annotated[tuple[Tile, ...], Mark.PLACE]


def where(tile: Tile | None) -> str:
    return "a tile out of sight" if tile is None else str(tile)
