"""What happened, a sentence at a time."""

from dataclasses import dataclass, field
from typing import Literal

from akkad.rules.battle.state import Battle
from akkad.rules.battle.tiles import Tile

EventKind = Literal["phase", "move", "command", "strike", "effect", "fall", "gain", "override"]


@dataclass(frozen=True)
class Die:
    purpose: str
    sides: int
    result: int


@dataclass(frozen=True)
class Glimpse:
    """What a side learns of an event that it does not see whole. With no text, it learns nothing."""

    text: str = ""
    units: tuple[str, ...] = ()
    tiles: tuple[Tile, ...] = ()


@dataclass(frozen=True)
class Event:
    kind: EventKind
    text: str
    arithmetic: tuple[str, ...] = ()
    units: tuple[str, ...] = ()  # ids, the actor first
    tiles: tuple[Tile, ...] = ()  # for a move, the path from its start
    dice: tuple[Die, ...] = ()
    glimpses: dict[str, Glimpse] = field(default_factory=dict)  # by side; one that is left out sees it all


@dataclass(frozen=True)
class Step:
    battle: Battle
    events: tuple[Event, ...] = ()
