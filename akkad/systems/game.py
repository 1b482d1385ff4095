"""All that the site needs from a character system. Each game's `game` module holds one of these as GAME."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from akkad.rules.creation.findings import Budget
from akkad.rules.totals import Total
from akkad.systems.changes import Change
from akkad.systems.checking import Verdict
from akkad.systems.rolling import Roll, State


def _as_it_is(state: State) -> State:
    return state


def _nothing_to_tell(state: State) -> tuple[State, list[str]]:
    return state, []


def _no_lines(state: State) -> list[str]:
    return []


def _none_owed(state: State) -> dict[str, int]:
    return {}


def _never(state: State) -> bool:
    return False


@dataclass(frozen=True)
class Game(Generic[State]):
    key: str
    name: str
    summary: str
    character: type[State]
    built_from: tuple[str, ...]  # the character's entries that the builder asks; play fills the rest
    blank_character: Callable[[], State]  # once approved, a draft is ready for play as it is
    check: Callable[[State], Verdict]
    derived: Callable[[State], dict[str, Total]]
    meters: Callable[[State], dict[str, Budget]]  # HP and the like: `left` of `allowed`
    budgets: Callable[[State], dict[str, Budget]]  # points to spend
    standing: Callable[[State], list[str]]  # short lines for the top of a sheet
    result: type[Change[State]]  # a row of the chapter grid
    changes: dict[str, type[Change[State]]]
    rolls: dict[str, type[Roll[State]]]
    settled: Callable[[State], State] = _as_it_is  # what follows from a correction, such as a level
    is_slain: Callable[[State], bool] = _never  # by the game's own rules, before a GM confirms it
    revived: Callable[[State], tuple[State, list[str]]] = _nothing_to_tell  # fit to play, and its phrases
    troubles: Callable[[State], list[str]] = _no_lines  # those lines of `standing` that limit what it can do
    owed: Callable[[State], dict[str, int]] = _none_owed  # rolls earned and not yet made, by their key
    lapsed: Callable[[State], tuple[State, list[str]]] = _nothing_to_tell  # between chapters, and what went
