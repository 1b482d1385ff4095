"""A stretch of play as one side knows it. Everything that is replayed or reported is made from this."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from akkad.rules.battle.events import Event, Step
from akkad.rules.battle.secrecy import glimpsed, view
from akkad.rules.battle.state import Battle as State
from akkad.rules.battle.state import Unit
from akkad.rules.rulebook import Rulebook
from campaigns.battles.replay.happenings import MOVES, Vits, happenings


@dataclass(frozen=True)
class Take:
    """Events between two states, with every secret."""

    before: State
    events: tuple[Event, ...]
    after: State
    prose: Mapping[str, str] = field(default_factory=dict)  # of the orders, by unit id


@dataclass(frozen=True)
class Seen(Take):
    """With no secret of another side."""

    # Those who come into sight, as they then were. One may be gone again, or dead, by the end.
    newcomers: tuple[Unit, ...] = ()

    @cached_property
    def cast(self) -> dict[str, Unit]:
        """Each unit as it is first known."""
        return self.after.by_id | self.before.by_id | {unit.id: unit for unit in self.newcomers}

    @cached_property
    def names(self) -> dict[str, str]:
        return {unit_id: unit.name for unit_id, unit in self.cast.items()}

    @property
    def vits(self) -> Vits:
        return {unit.id: unit.fighter.vit for unit in self.cast.values() if not unit.masked}


def seen_by(takes: Iterable[Take], book: Rulebook, side: str | None) -> Iterator[Seen]:
    """With no side, all is seen."""
    last: tuple[State, State] | None = None
    for take in takes:
        if side is None:
            yield Seen(take.before, take.events, take.after, take.prose)
            continue
        before = last[1] if last and last[0] is take.before else view(Step(take.before), book, side).battle
        last = take.after, view(Step(take.after), book, side).battle
        yield _seen(take, before, last[1], book, side)


def _seen(take: Take, before: State, after: State, book: Rulebook, side: str) -> Seen:
    truth = Seen(take.before, take.events, take.after)
    vits, tiles = truth.vits, {unit.id: unit.tile for unit in truth.cast.values()}
    events, newcomers = [], dict[str, Unit]()
    for event in take.events:
        if known := event.seen_by(side):
            events.append(known)
            for unit_id in known.units:
                if unit_id not in before.by_id and unit_id not in newcomers and unit_id in truth.cast:
                    unit = _as_met(truth, known, unit_id, vits[unit_id] or 0)
                    newcomers[unit_id] = glimpsed(replace(unit, tile=tiles[unit_id]), book, side)
        for happening in happenings(event, truth.names):
            vits = happening.applied(vits)
            if happening.to:
                tiles[happening.unit] = happening.to
    return Seen(before, tuple(events), after, take.prose, tuple(newcomers.values()))


def _as_met(truth: Seen, event: Event, unit_id: str, vit: int) -> Unit:
    """One that is met on the move is awaited, since the move alone may say where it is."""
    unit = truth.cast[unit_id]
    who = next((who for who in event.fact.cast if who.id == unit_id), unit) if event.fact else unit
    first = happenings(event, truth.names)[0]
    is_coming = (first.kind in MOVES and first.unit == unit_id) or unit.presence != "standing"
    fighter = replace(unit.fighter, name=who.name, vit=vit, statuses=())
    tag = truth.after.by_id.get(unit_id, unit).tag
    return Unit(fighter, who.side, unit.tile, "awaited" if is_coming else "standing", kind=unit.kind, tag=tag)
