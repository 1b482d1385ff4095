"""What a scenario's objectives mark on a board."""

from collections.abc import Iterable

from akkad.rules.battle.scenario.vocabulary import Goal, Objective
from akkad.rules.battle.tiles import Tile
from campaigns.battles.drawing.board import Mark
from campaigns.battles.drawing.tokens import Badge

MARKS: dict[Goal, Mark] = {
    Goal.SEIZE: "seize",
    Goal.ESCAPE: "escape",
    Goal.FOES_REACH: "defend",
    Goal.VISIT: "bonus",
}
BADGES: dict[Goal, Badge] = {Goal.DEFEAT: "quarry", Goal.FALLS: "ward", Goal.LIVES: "ward"}


def marked_tiles(objectives: Iterable[Objective]) -> dict[Mark, set[Tile]]:
    marks: dict[Mark, set[Tile]] = {}
    for objective in objectives:
        if objective.kind in MARKS:
            marks.setdefault(MARKS[objective.kind], set()).update(objective.tiles)
    return marks


def marked_names(objectives: Iterable[Objective]) -> dict[str, Badge]:
    """By the names that the scenario uses."""
    return {name: BADGES[each.kind] for each in objectives if each.kind in BADGES for name in each.names}
