"""What happened. An event holds a fact and who witnessed it, and is worded only when someone reads it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Discriminator, SerializerFunctionWrapHandler, WrapSerializer

from akkad.rules.battle.facts import BattleFact
from akkad.rules.battle.state import Battle
from akkad.rules.battle.tiles import Tile
from akkad.rules.combat import fact as facts
from akkad.rules.combat.fact import Witness

EventKind = facts.EventKind


@dataclass(frozen=True)
class Die:
    purpose: str
    sides: int
    result: int

    @property
    def unit(self) -> str:
        """The id of whoever rolled it."""
        return self.purpose.split("/")[1]


@dataclass(frozen=True)
class Glimpse:
    """What a side learns of an event that it does not see whole. With no text, it learns nothing."""

    text: str = ""
    units: tuple[str, ...] = ()
    tiles: tuple[Tile, ...] = ()


@dataclass(frozen=True)
class Said:
    """An event that is only a finished sentence, as those of version 0.1.0 are."""

    kind: EventKind
    text: str
    arithmetic: tuple[str, ...]
    units: tuple[str, ...]
    tiles: tuple[Tile, ...]
    glimpses: dict[str, Glimpse]
    what: Literal["said"] = "said"


def _tagged(fact: BattleFact | Said, dump: SerializerFunctionWrapHandler) -> Any:
    """Even a dump without defaults must say what the fact is."""
    return dump(fact) | {"what": fact.what}


@dataclass(frozen=True)
class Record:
    """All that is stored of an event."""

    fact: Annotated[BattleFact | Said, Discriminator("what"), WrapSerializer(_tagged)]
    dice: tuple[Die, ...] = ()
    witnesses: dict[str, Witness] = field(default_factory=dict)  # by side; one left out learns nothing


@dataclass(frozen=True)
class Event:
    """Make one with `Event.of`. Its other fields are then worked out from the record as they are read."""

    kind: EventKind
    text: str
    arithmetic: tuple[str, ...] = field(default_factory=tuple)
    units: tuple[str, ...] = field(default_factory=tuple)  # ids, the actor first
    tiles: tuple[Tile, ...] = field(default_factory=tuple)  # for a move, the path from its start
    dice: tuple[Die, ...] = field(default_factory=tuple)
    glimpses: dict[str, Glimpse] = field(default_factory=dict)  # by side; one that is left out sees it all
    record: Record | None = None  # None for an event that is only a sentence

    @classmethod
    def of(cls, record: Record) -> "Event":
        if isinstance(fact := record.fact, Said):
            return cls(
                fact.kind, fact.text, fact.arithmetic, fact.units, fact.tiles, record.dice, fact.glimpses
            )
        event = object.__new__(cls)
        vars(event).update(kind=fact.kind, dice=record.dice, record=record)
        return event

    @property
    def fact(self) -> BattleFact | None:
        return self.record.fact if self.record and not isinstance(self.record.fact, Said) else None

    @property
    def stored(self) -> Record:
        return self.record or Record(
            Said(self.kind, self.text, self.arithmetic, self.units, self.tiles, self.glimpses), self.dice
        )

    def seen_by(self, side: str) -> "Event | None":
        """None if the side learns nothing of it."""
        if self.record is None or (fact := self.fact) is None:
            return self._said_to(side)
        if (witness := self.record.witnesses.get(side)) is None or not (known := fact.seen_by(side, witness)):
            return None
        dice = self.dice if fact.shows_sums_to(side, witness) else ()
        return Event.of(
            Record(known, tuple(die for die in dice if die.unit in witness.units), {side: witness})
        )

    def _said_to(self, side: str) -> "Event | None":
        if glimpse := self.glimpses.get(side):
            seen = Event(self.kind, glimpse.text, units=glimpse.units, tiles=glimpse.tiles)
        else:
            seen = Event(self.kind, self.text, self.arithmetic, self.units, self.tiles, self.dice)
        return seen if seen.text else None

    if not TYPE_CHECKING:  # or any misspelt attribute would pass

        def __getattr__(self, name: str) -> Any:
            if name not in _WORKED_OUT or self.fact is None:
                raise AttributeError(name)
            return vars(self).setdefault(name, _WORKED_OUT[name](self))


def _glimpses(event: Event) -> dict[str, Glimpse]:
    sights = {side: event.seen_by(side) for side in event.stored.witnesses}
    return {
        side: Glimpse(seen.text, seen.units, seen.tiles) if seen else Glimpse()
        for side, seen in sights.items()
        if not seen or seen.fact != event.fact
    }


_WORKED_OUT: dict[str, Any] = {
    "text": lambda event: event.fact.sentence,
    "arithmetic": lambda event: event.fact.arithmetic,
    "units": lambda event: tuple(dict.fromkeys(who.id for who in event.fact.cast if who.id)),
    "tiles": lambda event: tuple(event.fact.places),
    "glimpses": _glimpses,
}


@dataclass(frozen=True)
class Step:
    battle: Battle
    events: tuple[Event, ...] = ()
    resolved: tuple[str, ...] = field(default=(), compare=False)  # the units whose orders it spent, by id
