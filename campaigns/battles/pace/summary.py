"""A round in few words: a line for each turn in which something happened, and one for all who only moved."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from akkad.rules.battle.events import Event
from akkad.rules.battle.facts.places import where
from akkad.rules.battle.facts.rulings import Rewound
from akkad.rules.battle.facts.turns import Acted, Moved, PhaseBegan
from akkad.rules.battle.orders import Command
from akkad.rules.battle.sides import COMPANY
from akkad.rules.combat.fight_facts import Uncountered
from campaigns.battles.play.reports import Passage
from sheets.forum import post


def _is_worth_telling(event: Event) -> bool:
    fact = event.fact
    is_wait = isinstance(fact, Acted) and fact.command is Command.WAIT
    return not (is_wait or isinstance(fact, Moved | Rewound | Uncountered | PhaseBegan))


def _span(event: Event) -> post.Span:
    return post.Bold(event.text) if event.kind in ("phase", "fall") else event.text


@dataclass
class Phase:
    side: str
    lines: list[post.Line] = field(default_factory=list)
    moves: list[str] = field(default_factory=list)

    def add(self, turn: list[Event]) -> None:
        if told := [event for event in turn if _is_worth_telling(event)]:
            self.lines.append(tuple(span for event in told for span in (" ", _span(event)))[1:])
        elif moves := [event.fact for event in turn if isinstance(event.fact, Moved)]:
            self.moves.append(f"{moves[-1].unit} to {where(moves[-1].to)}")

    @property
    def block(self) -> post.Block | None:
        lines = [*self.lines, *([f"Moves: {', '.join(self.moves)}."] if self.moves else [])]
        return post.Paragraph([post.Bold(self.side), *lines]) if lines else None


def summary(turns: Iterable[Passage]) -> Iterator[post.Block]:
    phases = [Phase(f"{COMPANY} phase")]
    for turn in turns:
        if isinstance(began := turn.events[0].fact, PhaseBegan):
            is_next_round = began.side == COMPANY and began.round > 1
            phases.append(Phase(f"As round {began.round} opens" if is_next_round else f"{began.side} phase"))
        phases[-1].add(turn.events)
    yield from [block for phase in phases if (block := phase.block)] or [post.Paragraph(["All is still."])]
