"""What there is to draw, and how it breaks down into pictures."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from akkad.rules.battle.ground import SYMBOLS, Ground
from akkad.rules.battle.tiles import Tile
from campaigns.battles.drawing.art import COVERS, SIGNS
from campaigns.battles.drawing.backdrop import pictured
from campaigns.battles.drawing.tokens import Token
from campaigns.battles.drawing.traces import Traces

Mark = Literal["deployment", "move", "threat", "target", "selected", "seize", "escape", "defend", "bonus"]


@dataclass(frozen=True)
class Board:
    ground: Ground
    tokens: Collection[Token] = ()
    marks: Mapping[Mark, Collection[Tile]] = field(default_factory=dict)
    path: tuple[Tile, ...] = ()  # from where a move starts to where it ends
    fog: Collection[Tile] = ()
    glyphs: Collection[Tile] = ()
    factions: tuple[str, ...] = ()  # the third sides, in order, so that each keeps its plate
    traces: Traces = field(default_factory=Traces)  # drawn only in the PNG

    def covers(self) -> Iterator[tuple[str, Collection[Tile]]]:
        """Each of COVERS that is in use, with its tiles."""
        regions = {"roof": self.ground.roofs, "fog": self.fog} | {str(k): v for k, v in self.marks.items()}
        return ((name, regions[name]) for name in COVERS if regions.get(name))

    @property
    def signs(self) -> list[str]:
        """Those of SIGNS that are in use."""
        used = {name for name, _ in self.covers()} | {badge for each in self.tokens for badge in each.badges}
        return [name for name in SIGNS if name in used]


def things_on(ground: Ground) -> Iterator[tuple[str, Tile]]:
    """Each of THINGS that lies on the ground, lowest first."""
    backdrop = ground.backdrop
    for door in (obstacle.tile for obstacle in ground.obstacles if obstacle.door):
        yield (
            "pictured-door" if backdrop and pictured(backdrop, door) == SYMBOLS["obstacle"] else "door",
            door,
        )
    for cache in ground.caches:
        state = "opened-" if cache.opened else "pictured-" if backdrop and cache.kind == "chest" else ""
        yield state + cache.kind, cache.tile
    yield from (("mine", mine.tile) for mine in ground.mines)
    yield from (("seal", obstacle.tile) for obstacle in ground.obstacles if obstacle.sealed)
    yield from (("seal", cache.tile) for cache in ground.caches if cache.sealed and not cache.opened)
    yield from (("unbreakable", tile) for tile in ground.unbreakable)
