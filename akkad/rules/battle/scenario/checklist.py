"""The objectives as they stand. Made from a side's view, it holds no more than the view does."""

from dataclasses import dataclass

from akkad.rules.battle.scenario.cast import UNMET, escapees
from akkad.rules.battle.scenario.progress import Aim, AimState
from akkad.rules.battle.scenario.vocabulary import Goal, Loot, Objective, Role
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.sight import is_murky
from akkad.rules.battle.state import Battle
from akkad.rules.battle.tiles import Tile
from akkad.rules.wording import counted

_TIMED = (Goal.SURVIVE, Goal.ROUND_ENDS, Goal.BY_ROUND)


@dataclass(frozen=True)
class Item:
    role: Role
    kind: Goal
    text: str  # "Seize B-8"
    state: AimState
    tiles: tuple[Tile, ...]
    units: tuple[str, ...]  # the ids of those that it names, if they stand on the map
    rounds_left: int | None  # counting this one
    progress: str  # "2 of 3 have escaped"
    reward: Loot
    decisive: bool  # it has stopped play


def checklist(battle: Battle) -> list[Item]:
    """Those to win, then those to lose, then the bonuses."""
    items = (_item(battle, aim) for aim in battle.aims)
    return sorted(items, key=lambda item: ("win", "lose", "bonus").index(item.role))


def _item(battle: Battle, aim: Aim) -> Item:
    objective, verdict = aim.objective, battle.verdict
    state = "failed" if aim.state == "open" and _is_spoilt(battle, objective) else aim.state
    text, named = objective.condition(lambda name: name or UNMET), map(battle.named, objective.names)
    deciding = verdict and ("win" if verdict.outcome == "won" else "lose")
    return Item(
        objective.role,
        objective.kind,
        text[0].upper() + text[1:],
        state,
        objective.tiles,
        tuple(unit.id for unit in named if unit and unit.presence == "standing"),
        _rounds_left(battle, objective) if state == "open" else None,
        _progress(battle, objective) if state == "open" else "",
        objective.reward,
        state == "met" and objective.role == deciding,
    )


def _is_spoilt(battle: Battle, objective: Objective) -> bool:
    """It is worked out here, and not stored, so that a view learns of it only by seeing it."""
    match objective.kind:
        case Goal.LIVES:
            return (unit := battle.named(objective.names[0])) is not None and unit.presence == "fallen"
        case Goal.VISIT:
            return (cache := battle.ground.cache_at(objective.tiles[0])) is None or cache.opened
        case Goal.BY_ROUND:
            return battle.round > (objective.number or 0)
    return False


def _rounds_left(battle: Battle, objective: Objective) -> int | None:
    if objective.kind not in _TIMED or objective.number is None:
        return None
    is_over = bool(battle.verdict and battle.verdict.round_over)
    return max(objective.number - battle.round, 0) + (not is_over)


def _progress(battle: Battle, objective: Objective) -> str:
    if objective.kind is Goal.ESCAPE:
        return "{} of {} escaped".format(*escapees(battle, objective))
    if objective.kind is Goal.ROUT and not is_murky(battle):
        return f"{counted(len(battle.foes(COMPANY)), 'foe')} on the map"
    return ""
