"""How a unit that no player orders behaves."""

from collections.abc import Sequence
from enum import StrEnum

from akkad.rules.battle.tiles import Tile, spans_text


class Stance(StrEnum):
    HOLD = "hold"
    GUARD = "guard"
    CHARGE = "charge"
    FOLLOW = "follow"
    FLEE = "flee"
    GO = "go"
    RAID = "raid"

    @property
    def description(self) -> str:
        return {
            Stance.HOLD: "Never moves, and fights whoever comes into range.",
            Stance.GUARD: "Waits until it can reach a foe, then attacks.",
            Stance.CHARGE: "Makes for the nearest foe. In fog it goes only by what its side has seen.",
            Stance.FOLLOW: "Keeps near the company, or one unit, and out of danger.",
            Stance.FLEE: "Makes for its tiles, and leaves the map there.",
            Stance.GO: "Makes for its tiles, and stays.",
            Stance.RAID: "Makes for villages and chests, and spoils them.",
        }[self]

    @property
    def takes_tiles(self) -> bool:
        return self in (Stance.FLEE, Stance.GO)


def stance_text(stance: Stance, goal: Sequence[Tile] = (), leader: str = "") -> str:
    return f"{stance} {spans_text(goal, ' and ') or leader}".strip()
