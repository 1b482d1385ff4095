"""What some play left on the map: who went where, who was hurt or healed, and who fell."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from akkad.rules.battle.events import Event
from akkad.rules.battle.facts import BattleFact
from akkad.rules.battle.facts.effects import MineMet, VitChanged, Wounded
from akkad.rules.battle.facts.turns import Moved
from akkad.rules.battle.tiles import Tile
from akkad.rules.combat.fact import Who
from akkad.rules.combat.fight_facts import Fell, Healed, Shared, Struck


class Arrow(NamedTuple):
    side: str
    tiles: tuple[Tile, ...]  # each beside the last


@dataclass(frozen=True)
class Traces:
    title: str = ""  # of the play, such as "Round 2"
    arrows: Collection[Arrow] = ()
    lost: Mapping[str, int] = field(default_factory=dict)  # VIT, by a unit's id
    gained: Mapping[str, int] = field(default_factory=dict)
    falls: Collection[Tile] = ()


def _arrows(move: Moved) -> Iterator[Arrow]:
    """One for each stretch that was seen: nothing joins them across the fog."""
    stretches = [list(move.path[:1])]
    for last, tile in pairwise(move.path):
        if tile not in last.neighbours:
            stretches.append([])
        stretches[-1].append(tile)
    return (Arrow(move.unit.side, tuple(tiles)) for tiles in stretches if len(tiles) > 1)


def _changes(fact: BattleFact) -> Iterator[tuple[Who, int]]:
    """Of VIT, as the report tells them. One that it gives no number for counts as none."""
    match fact:
        case Struck():
            yield fact.target, 0 if fact.result == "miss" else -fact.damage
            yield fact.unit, -fact.cost - fact.returned
            yield fact.unit, fact.drained
        case Wounded() | MineMet():
            yield fact.unit, -fact.damage
        case VitChanged():
            yield fact.unit, (fact.amount or 0) * (1 if fact.gained else -1)
        case Healed(at_once=True):
            yield fact.target, fact.restored or 0
        case Shared():
            yield fact.unit, fact.gain or 0


def traces_of(title: str, events: Iterable[Event], bodies: Mapping[str, Tile]) -> Traces:
    """Give it only what the viewer witnessed. `bodies` are where the fallen lie, by id."""
    arrows, falls, lost, gained = list[Arrow](), set[Tile](), Counter[str](), Counter[str]()
    for fact in filter(None, (event.fact for event in events)):
        if isinstance(fact, Moved):
            arrows += _arrows(fact)
        elif isinstance(fact, Fell) and fact.unit.id in bodies:
            falls.add(bodies[fact.unit.id])
        for who, change in _changes(fact):
            if who.id and change:
                (gained if change > 0 else lost)[who.id] += abs(change)
    return Traces(title, arrows, dict(lost), dict(gained), sorted(falls))
