"""The names that a map has for its scenario to use."""

from collections import Counter
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from enum import Enum, auto
from typing import TYPE_CHECKING

from akkad.rules.battle.scenario.vocabulary import spelling_key
from akkad.rules.battle.sides import side_names
from akkad.rules.refusal import Refusal
from akkad.rules.wording import listed

if TYPE_CHECKING:  # a plan checks its scenario with these names
    from akkad.rules.battle.plan import Placement, Plan

LONGEST_NAME = 80
MOST_LISTED = 12
SLIP = 0.8  # two names as alike as this are taken for one, mistyped


class Scope(Enum):
    """Whom a name may mean, beyond the units on the map."""

    MAP = auto()
    COMPANY = auto()  # a character who is known, or whose name is in quotes
    LIKELY = auto()  # likewise; and if no characters are known, any name
    ANYONE = auto()


def called(placements: Iterable["Placement"]) -> list[str]:
    """By what name a scenario knows each: its own or, for the only unnamed one of its kind, its kind."""
    names = [(each.name or each.enemy, bool(each.name)) for each in placements]
    uses = Counter(spelling_key(name) for name, _ in names)
    return [name if given or uses[spelling_key(name)] == 1 else "" for name, given in names]


def _by_key(names: Iterable[str]) -> dict[str, str]:
    return {spelling_key(name): name for name in reversed([*names]) if name}


def nearest(name: str, known: Collection[str], cutoff: float = 0.6) -> str:
    by_key = _by_key(known)
    close = get_close_matches(spelling_key(name[:LONGEST_NAME]), by_key, n=1, cutoff=cutoff)
    return by_key[close[0]] if close else ""


def _lacking(noun: str, name: str, known: Collection[str], remedy: str) -> str:
    """With a name that is truly near, or else those that there are."""
    if like := nearest(name, known):
        remedy = f"Did you mean {like}?"
    elif known:
        choices = [*known][:MOST_LISTED] + ["another"] * (len(known) > MOST_LISTED)
        remedy = f"Use {listed(choices, 'or')}. {remedy}"
    return f"No {noun} is called “{name[:LONGEST_NAME]}”. {remedy}".strip()


def one_of(noun: str, name: str, known: Collection[str], remedy: str = "") -> str:
    """As it is spelt in `known`."""
    if found := _by_key(known).get(spelling_key(name)):
        return found
    raise Refusal(_lacking(noun, name, known, remedy))


class Names:
    """`characters` are the players', or None if nobody knows who will play the map."""

    def __init__(self, plan: "Plan", characters: Iterable[str] | None = None) -> None:
        self.ground, self.sides = plan.ground, side_names(plan.factions)
        self.groups = list(dict.fromkeys(reversed(_by_key(each.group for each in plan.placements).values())))
        names = called(plan.placements)
        uses = Counter(map(spelling_key, filter(None, names)))
        self.units = {spelling_key(name): name for name in names if uses[spelling_key(name)] == 1}
        self._shared = {spelling_key(each.name or each.enemy) for each in plan.placements} - self.units.keys()
        self.characters = None if characters is None else _by_key(characters)

    def knows(self, name: str) -> bool:
        return spelling_key(name) in self.units

    def unit(self, name: str, scope: Scope = Scope.MAP, quoted: bool = False) -> str:
        key, characters = spelling_key(name), {} if scope is Scope.MAP else self.characters or {}
        if found := self.units.get(key):
            return found
        if key in self._shared and key not in characters:
            raise Refusal(f"More than one unit is “{name}”. Give the one you mean a name, with “called”.")
        if not 0 < len(name.strip()) <= LONGEST_NAME:
            raise Refusal(f"A unit's name has 1 to {LONGEST_NAME} letters.")
        if quoted and scope is not Scope.MAP:
            return name
        if key in characters:
            return characters[key]
        known = [*self.units.values(), *characters.values()]
        trusted = scope is Scope.ANYONE or (scope is Scope.LIKELY and self.characters is None)
        if trusted and not nearest(name, known, SLIP):
            return name
        hint = "" if scope is Scope.MAP else " For a character who is yet to join, put the name in quotes."
        raise Refusal(_lacking("unit", name, known, "Name one with “called” on its Enemy line.") + hint)

    def group(self, name: str) -> str:
        return one_of("group", name, self.groups, "Add “group” and its name to an Enemy line.")

    def side(self, name: str) -> str:
        return one_of("side", name, self.sides)
