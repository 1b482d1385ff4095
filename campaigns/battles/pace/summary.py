"""A round in few words: a line for each turn in which something happened, and one for all who only moved."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from akkad.rules.battle.events import Event
from akkad.rules.battle.facts.places import where
from akkad.rules.battle.facts.rulings import Rewound
from akkad.rules.battle.facts.turns import Acted, Moved, PhaseBegan, Unordered
from akkad.rules.battle.orders import Command
from akkad.rules.battle.sides import COMPANY
from akkad.rules.combat.fight_facts import Uncountered
from campaigns.battles.play.reports import Passage, lines_of
from sheets.forum import post

STORY = ("speech", "narration", "story")  # each has a line to itself


def _is_worth_telling(event: Event) -> bool:
    fact = event.fact
    is_wait = isinstance(fact, Acted) and fact.command is Command.WAIT
    return not (is_wait or isinstance(fact, Moved | Rewound | Uncountered | PhaseBegan))


def _lines(told: list[Event]) -> Iterator[post.Line]:
    for is_story, events in groupby(told, lambda event: event.kind in STORY):
        if is_story:
            yield from (line for event in events for line in lines_of(event))
        else:
            spans = [post.Bold(event.text) if event.kind == "fall" else event.text for event in events]
            yield tuple(each for span in spans for each in (" ", span))[1:]


@dataclass
class Phase:
    side: str
    lines: list[post.Line] = field(default_factory=list)
    moves: list[str] = field(default_factory=list)
    unordered: list[str] = field(default_factory=list)

    def add(self, turn: list[Event]) -> None:
        told = [event for event in turn if _is_worth_telling(event)]
        moves = [f"{fact.unit} to {where(fact.to)}" for each in turn if isinstance(fact := each.fact, Moved)]
        if len(told) == 1 and isinstance(lone := told[0].fact, Unordered):
            self.unordered.append(moves[-1] if moves else f"{lone.unit} stays")
        elif told:
            self.lines += _lines(told)
        else:
            self.moves += moves[-1:]

    @property
    def block(self) -> post.Block | None:
        lists = {"Moves": self.moves, "By standing order": self.unordered}
        lines = [*self.lines, *(f"{title}: {', '.join(each)}." for title, each in lists.items() if each)]
        return post.Paragraph([post.Bold(self.side), *lines]) if lines else None


def summary(turns: Iterable[Passage]) -> Iterator[post.Block]:
    phases = [Phase(f"{COMPANY} phase")]
    for turn in turns:
        if isinstance(began := turn.events[0].fact, PhaseBegan):
            is_next_round = began.side == COMPANY and began.round > 1
            phases.append(Phase(f"As round {began.round} opens" if is_next_round else f"{began.side} phase"))
        phases[-1].add(turn.events)
    yield from [block for phase in phases if (block := phase.block)] or [post.Paragraph(["All is still."])]
