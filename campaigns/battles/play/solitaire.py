"""A practice has no GM, so its report speaks of none."""

from collections.abc import Iterator
from dataclasses import replace

from akkad.rules.battle.events import Event, Step
from akkad.rules.battle.facts.rulings import Rewound
from akkad.rules.battle.facts.story import Decided


def _retold(step: Step) -> Iterator[Event]:
    for event in step.events:
        match event.fact:
            case Rewound():
                yield Event(event.kind, "You take your move back.")
            case Decided(how="stopped" | "nobody stands"):
                pass  # the site confirms it at once
            case _:
                yield event


def without_a_gm(step: Step) -> Step:
    return replace(step, events=tuple(_retold(step)))
