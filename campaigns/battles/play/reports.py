"""A phase as a story: for the page, and for the forum."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Protocol

from akkad.rules.battle.events import Event
from akkad.rules.battle.facts.story import Narrated, Spoke
from akkad.rules.battle.state import Battle as State
from akkad.rules.rulebook import Rulebook
from campaigns.battles.models import BattleStep
from campaigns.battles.play.objectives import Checklist
from campaigns.battles.play.showing import standings
from campaigns.battles.play.vantage import Vantage, public_events, public_state
from sheets.forum import post
from sheets.forum.dialects import Dialect
from sheets.forum.rendering import render

WORDS_SHOWN, WORDS_PHASES, WORDS_STEPS = 4, 2, 30


@dataclass(frozen=True)
class Passage:
    """One unit's turn, or whatever comes between turns."""

    prose: str
    events: list[Event]
    actor: str = ""  # its id


class Prosed(Protocol):
    @property
    def prose(self) -> Mapping[str, str]: ...


def passages(step: Prosed, events: Iterable[Event]) -> list[Passage]:
    """An order's prose goes with the first that is seen of its unit's turn."""
    found: list[Passage] = []
    untold, actor = dict(step.prose), ""
    opening: tuple[list[Event], int] | None = None  # where the command stands that no strike has followed
    for event in events:
        acting = event.units[0] if event.kind in ("move", "command") and event.units else actor
        if not found or acting != actor or event.kind == "phase":
            actor = "" if event.kind == "phase" else acting
            found.append(Passage(untold.pop(actor, ""), [], actor))
        told = found[-1].events
        # A first strike's sentence repeats its command, even if a scripted event has come between them.
        if opening:
            earlier, place = opening
            is_next = event.kind == "strike" or (earlier is told and place == len(told) - 1)
            if is_next and event.text.startswith(earlier[place].text.removesuffix(".")):
                event = replace(event, arithmetic=(*earlier.pop(place).arithmetic, *event.arithmetic))
                opening = None
        if event.kind in ("command", "strike", "phase"):
            opening = (told, len(told)) if event.kind == "command" else None
        told.append(event)
    return [passage for passage in found if passage.prose or passage.events]


def words_in(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if isinstance(event.fact, Spoke | Narrated)]


def latest_words(vantage: Vantage) -> list[Event]:
    """The last of the latest phases. Few steps have any, and the others are not decoded."""
    steps = vantage.history.load(vantage.known[-WORDS_STEPS:])
    phases = list(dict.fromkeys((step.round, step.phase) for step in steps))[-WORDS_PHASES:]
    voiced = (
        step
        for step in steps
        if (step.round, step.phase) in phases and step.may_hold(Spoke.what, Narrated.what)
    )
    return [event for step in voiced for event in words_in(vantage.events_of(step))][-WORDS_SHOWN:]


def lines_of(event: Event) -> list[post.Line]:
    match event.fact:
        case Spoke(unit=speaker, words=words):
            return [(post.Bold(f"{speaker.leading}:"), " ", post.Prose(words, spoken=True))]
        case Narrated(words=words):
            return [post.Prose(words, italic=True)]
    return [post.Bold(event.text) if event.kind in ("phase", "fall", "story") else event.text]


def _paragraphs(events: Iterable[Event]) -> Iterator[post.Paragraph]:
    """Speech and narration stand apart from the blows around them."""
    for _, run in groupby(events, lambda event: isinstance(event.fact, Spoke | Narrated)):
        yield post.Paragraph([line for event in run for line in lines_of(event)])


def objectives_of(state: State) -> list[post.Block]:
    lines = [str(entry) for entry in Checklist(state).entries]
    return [post.Heading("Objectives"), post.Bullets(lines)] if lines else []


def _roll_call(state: State, book: Rulebook) -> post.Table:
    rows = [
        [
            each.unit.name,
            each.whereabouts,
            each.vit,
            ", ".join(map(str, each.unit.fighter.statuses)),
        ]
        for each in standings(state, book)
    ]
    return post.Table(["Unit", "Tile", "VIT", "Status"], rows)


def told_in_full(
    told: Sequence[Passage], pictures: Sequence[post.Image], state: State, book: Rulebook
) -> list[post.Block]:
    blocks: list[post.Block] = []
    for passage in told:
        blocks += [post.Prose(passage.prose, quoted=True)] if passage.prose else []
        blocks += _paragraphs(passage.events)
    blocks += objectives_of(state)
    rolls = [
        post.Paragraph([post.Bold(event.text), *event.arithmetic])
        for passage in told
        for event in passage.events
        if event.arithmetic
    ]
    blocks += [post.Fold("The rolls", rolls)] if rolls else []
    return [*blocks, *pictures, post.Fold("Who stands where", [_roll_call(state, book)])]


def phase_post(
    steps: Sequence[BattleStep], book: Rulebook, title: str, picture_url: str, dialect: Dialect
) -> list[str]:
    """Only what the players may know, whoever copies it."""
    last = steps[-1]
    told = [passage for step in steps for passage in passages(step, public_events(step))]
    body = told_in_full(told, [post.Image("The map", picture_url)], public_state(last, book), book)
    return render([post.Heading(f"{title}. {last}"), *body], dialect)
