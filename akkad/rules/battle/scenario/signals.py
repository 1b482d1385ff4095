"""Reading the facts for what a scenario listens to."""

from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from akkad.rules.battle.events import Event
from akkad.rules.battle.facts.effects import Battered
from akkad.rules.battle.facts.rulings import EnemyAdded, PositionSet
from akkad.rules.battle.facts.turns import Acted, Moved, Opened, PhaseBegan, Placed
from akkad.rules.battle.orders import Command
from akkad.rules.battle.regions import Region, region
from akkad.rules.battle.scenario.vocabulary import Goal, When
from akkad.rules.battle.sides import COMPANY
from akkad.rules.combat.fact import Who
from akkad.rules.combat.fight_facts import Fell

_HURTING = ("strike", "effect", "override")


class Signal(NamedTuple):
    kind: When | Goal
    actor: Who | None = None  # whoever set it off
    subject: str = ""  # the id of the unit that it is about
    area: Region = 0
    round: int | None = None


def signals_in(events: Iterable[Event], awaited: Container[When | Goal]) -> Iterator[Signal]:
    """Moves and wounds are many, so they are read only if they are `awaited`."""
    moves, wounds = When.ENTERS in awaited or Goal.FOES_REACH in awaited, When.BELOW_HALF in awaited
    for event in events:
        match fact := event.fact:
            case Moved() if moves:
                yield Signal(When.ENTERS, fact.unit, area=region(fact.path[1:]))
                yield Signal(Goal.FOES_REACH, fact.unit, area=region(fact.path[-1:]))
            case Placed() | PositionSet() | EnemyAdded(arrives=None):
                yield Signal(When.ENTERS, fact.unit, area=region(fact.places))
            case Acted(command=Command.TALK):
                yield Signal(When.TALKS, fact.unit, fact.targets[0].id)
            case Acted(command=Command.SEIZE):
                yield Signal(Goal.SEIZE, fact.unit, area=region(fact.tiles))
            case Fell():
                yield Signal(When.FALLS, fact.by, fact.unit.id)
            case Opened(thing="village"):
                yield Signal(When.VISITED, fact.unit, area=region(fact.places))
            case Opened() | Battered(left=0):
                yield Signal(When.OPENED, fact.unit, area=region(fact.places))
            case PhaseBegan() if fact.side == COMPANY:
                yield Signal(When.ROUND_STARTS, round=fact.round)
                if fact.round == 1:
                    yield Signal(When.STARTS)
            case _ if wounds and fact and fact.kind in _HURTING:
                cast = fact.cast
                for who in cast:
                    yield Signal(
                        When.BELOW_HALF, next((each for each in cast if each.id != who.id), None), who.id
                    )
