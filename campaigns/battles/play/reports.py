"""A phase as a story: for the page, and for the forum."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from akkad.rules.battle.events import Event
from akkad.rules.battle.state import Battle as State
from akkad.rules.rulebook import Rulebook
from campaigns.battles.models import BattleStep
from campaigns.battles.play.showing import standings
from campaigns.battles.play.vantage import public_events, public_state
from sheets.forum import post
from sheets.forum.dialects import Dialect
from sheets.forum.rendering import render


@dataclass(frozen=True)
class Passage:
    """One unit's turn, or whatever comes between turns."""

    prose: str
    events: list[Event]


def passages(step: BattleStep, events: Iterable[Event]) -> list[Passage]:
    """An order's prose goes with the first that is seen of its unit's turn."""
    found: list[Passage] = []
    untold, actor = dict(step.prose), ""
    for event in events:
        acting = event.units[0] if event.kind in ("move", "command") and event.units else actor
        if not found or acting != actor or event.kind == "phase":
            actor = "" if event.kind == "phase" else acting
            found.append(Passage(untold.pop(actor, ""), []))
        told = found[-1].events
        # A first strike's sentence repeats the command that it follows.
        if told and told[-1].kind == "command" and event.text.startswith(told[-1].text.removesuffix(".")):
            event = replace(event, arithmetic=(*told.pop().arithmetic, *event.arithmetic))
        told.append(event)
    return found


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
        blocks += [post.Quote(passage.prose)] if passage.prose else []
        lines = [
            post.Bold(each.text) if each.kind in ("phase", "fall") else each.text for each in passage.events
        ]
        blocks.append(post.Paragraph(lines))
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
