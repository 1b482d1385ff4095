"""How a map looks. No rule reads any of this, and play never changes it."""

import re
from dataclasses import dataclass
from math import isfinite
from typing import NamedTuple

NO_LOOK = "."
SMALLEST_TILE, LONGEST_PICTURE = 4, 4096  # in pixels
_LAND = frozenset({"clear", "forest", "desert", "mountain", "village", "fort", "obstacle"})


class Look(NamedTuple):
    symbol: str  # in `Ground.looks`
    shows_on: frozenset[str]  # other terrains hide it, so that nothing looks passable that is not
    usual: str = ""  # the terrain that it commonly stands for


# Where two are given for a tile, the later one here is on top.
LOOKS = {
    "floor": Look("f", _LAND),
    "road": Look("r", _LAND),
    "bridge": Look("b", frozenset({"clear", "obstacle"}), "clear"),
    "stairs": Look("s", _LAND),
    "pillar": Look("p", frozenset({"clear", "forest", "wall"}), "forest"),
    "throne": Look("t", frozenset({"clear", "fort"}), "fort"),
}
LOOK_OF = {look.symbol: name for name, look in LOOKS.items()}


def _require_key(key: str) -> None:
    if not re.fullmatch("[0-9a-f]{32}", key):
        raise ValueError("a picture is misnamed")


@dataclass(frozen=True)
class Backdrop:
    """A picture of the ground, cut to its tiles."""

    picture: str  # its key among the campaign's pictures
    rows: tuple[str, ...]  # the terrain that it shows, by which what play changes is known
    crisp: bool = True  # it is pixel art

    def __post_init__(self) -> None:
        _require_key(self.picture)
        if len(set(map(len, self.rows))) != 1 or not self.rows[0]:
            raise ValueError("a picture covers no rectangle")


@dataclass(frozen=True)
class Tracing:
    """A picture as it was uploaded, and where the grid lies on it, in its pixels."""

    picture: str
    width: int
    height: int
    tile: float
    left: float = 0
    top: float = 0

    def __post_init__(self) -> None:
        _require_key(self.picture)
        is_placed = all(map(isfinite, (self.left, self.top)))
        if not (is_placed and SMALLEST_TILE <= self.tile <= LONGEST_PICTURE):
            raise ValueError("a grid does not fit its picture")
