"""Finds the line that a page meant, although another device may have added, moved or changed lines since."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from hashlib import blake2s
from typing import Any

from akkad.rules.battle.plan import Plan
from akkad.rules.battle.scenario.vocabulary import Cue
from akkad.rules.refusal import Refusal
from campaigns.battles.maps.references import Line, check_limits

NEW = "new"


class Gone(Refusal):
    """The line is not as the page showed it."""


def fingerprint(thing: object) -> str:
    return blake2s(repr(thing).encode(), digest_size=5).hexdigest()


def key_of(place: int, item: Line | Cue) -> str:
    """An event is still itself with other actions, so its trigger has a fingerprint of its own."""
    whole = f"{place}-{fingerprint(item)}"
    return f"{whole}-{fingerprint(item.when)}" if isinstance(item, Cue) else whole


def _find(items: Sequence[Any], key: str, noun: str, whole: bool) -> int:
    place, *prints = key.split("-")
    keys = [key_of(index, item).split("-") for index, item in enumerate(items)]
    for part, wanted in enumerate(prints[: 1 if whole else 2], 1):
        if found := [each[0] for each in keys if each[part : part + 1] == [wanted]]:
            return int(place if place in found else found[0])
    raise Gone(f"That {noun} was changed or removed while this page was open.")


@dataclass(frozen=True)
class Address:
    """Each is a `key_of`, or NEW. An action has its event's too."""

    objective: str = ""
    event: str = ""
    action: str = ""

    @property
    def noun(self) -> str:
        return "action" if self.action else "event" if self.event else "objective"

    @property
    def _key(self) -> str:
        return self.action or self.event or self.objective or NEW

    @property
    def is_new(self) -> bool:
        return self._key == NEW

    def as_new(self) -> "Address":
        return replace(self, **{self.noun: NEW})

    def event_place(self, plan: Plan) -> int:
        return _find(plan.script, self.event, "event", whole=False)

    def _siblings(self, plan: Plan) -> tuple[Any, ...]:
        if self.action:
            return plan.script[self.event_place(plan)].actions
        return plan.script if self.event else plan.objectives

    def _place(self, plan: Plan, whole: bool = False) -> int:
        return _find(self._siblings(plan), self._key, self.noun, whole)

    def line(self, plan: Plan) -> Line | None:
        """None for one that is yet to be written."""
        siblings = self._siblings(plan)
        item = None if self.is_new else siblings[self._place(plan)]
        return item.when if isinstance(item, Cue) else item

    def _changed(self, plan: Plan, change: Callable[[list[Any]], object]) -> Plan:
        siblings = list(self._siblings(plan))
        change(siblings)
        if not self.action:
            lines = tuple(siblings)
            return replace(plan, script=lines) if self.event else replace(plan, objectives=lines)
        script, place = list(plan.script), self.event_place(plan)
        script[place] = replace(script[place], actions=tuple(siblings))
        return replace(plan, script=tuple(script))

    def written(self, plan: Plan, line: Any) -> Plan:
        def write(siblings: list[Any]) -> None:
            if self.is_new:
                siblings.append(Cue(line) if self.noun == "event" else line)
            else:
                place = self._place(plan)
                siblings[place] = replace(siblings[place], when=line) if self.noun == "event" else line

        check_limits(changed := self._changed(plan, write))
        return changed

    def removed(self, plan: Plan) -> Plan:
        """Never an event with an action that the page did not show."""
        return self._changed(plan, lambda siblings: siblings.pop(self._place(plan, whole=True)))

    def moved(self, plan: Plan, by: int) -> Plan:
        place = self._place(plan)
        return self._changed(plan, lambda siblings: siblings.insert(max(0, place + by), siblings.pop(place)))
