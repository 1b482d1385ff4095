"""Checking the objectives."""

from collections.abc import Sequence

from akkad.rules.battle.facts.story import AimChanged, Decided
from akkad.rules.battle.regions import region
from akkad.rules.battle.scenario.cast import escapees, is_beaten, is_routed, public_condition
from akkad.rules.battle.scenario.progress import AimState, Outcome, Verdict
from akkad.rules.battle.scenario.signals import Signal
from akkad.rules.battle.scenario.vocabulary import Goal, Objective, When
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Battle
from akkad.rules.frozen import replace

# The signal without which each cannot be met. The others turn on who is in play.
_AWAITS: dict[Goal, When | Goal] = {
    Goal.SEIZE: Goal.SEIZE,
    Goal.VISIT: When.VISITED,
    Goal.FOES_REACH: Goal.FOES_REACH,
    Goal.SURVIVE: Goal.ROUND_ENDS,
    Goal.ROUND_ENDS: Goal.ROUND_ENDS,
}


def _happened(signals: Sequence[Signal], kind: When | Goal, objective: Objective) -> list[str]:
    """The sides of those who did it on the objective's tiles."""
    found = [each for each in signals if each.kind is kind]
    area = region(objective.tiles) if found else 0
    return [each.actor.side for each in found if each.actor and each.area & area]


def _is_met(battle: Battle, objective: Objective, signals: Sequence[Signal]) -> bool:
    number = objective.number or 0
    match objective.kind:
        case Goal.ROUT:
            return is_routed(battle)
        case Goal.DEFEAT:
            return all(is_beaten(battle.named(name)) for name in objective.names)
        case Goal.SEIZE:
            return COMPANY in _happened(signals, Goal.SEIZE, objective)
        case Goal.VISIT:
            return COMPANY in _happened(signals, When.VISITED, objective)
        case Goal.FOES_REACH:
            return not battle.friends(COMPANY).issuperset(_happened(signals, Goal.FOES_REACH, objective))
        case Goal.SURVIVE | Goal.ROUND_ENDS:
            return battle.round >= number and any(each.kind is Goal.ROUND_ENDS for each in signals)
        case Goal.ESCAPE:
            out, needed = escapees(battle, objective)
            return out >= needed
        case Goal.FALLS:
            return (unit := battle.named(objective.names[0])) is not None and unit.presence == "fallen"
    return False


def mark(scene: Scene, place: int, state: AimState) -> None:
    aims = list(scene.battle.aims)
    objective, aims[place] = aims[place].objective, replace(aims[place], state=state)
    scene.alter(aims=tuple(aims))
    if state != "open" and state != "failed":
        scene.record(AimChanged(objective.role, public_condition(scene.battle, objective), state))


def judge(scene: Scene, signals: Sequence[Signal], round_over: bool = False) -> None:
    """While play is stopped, only bonuses are looked at."""
    battle, judged, heard = scene.battle, scene.judged, {signal.kind for signal in signals}
    is_as_it_was = scene.is_judged and battle.aims is judged.aims and battle.has_the_cast_of(judged)
    if is_as_it_was and (
        not heard or heard.isdisjoint([_AWAITS.get(aim.objective.kind) for aim in battle.aims])
    ):
        return
    for place, aim in enumerate(battle.aims):
        counts = aim.objective.role == "bonus" or not scene.battle.verdict
        if aim.state == "open" and counts and _is_met(scene.battle, aim.objective, signals):
            mark(scene, place, "met")
    battle = scene.battle
    if battle.verdict:
        return
    met = {aim.objective.role for aim in battle.aims if aim.state == "met"}
    # Only as its last unit goes, so that the GM can play on without it.
    is_wiped_out = _stands(scene.judged) and not _stands(battle)
    scene.judged, scene.is_judged = battle, True
    if met & {"win", "lose"} or is_wiped_out:
        outcome: Outcome = "won" if "win" in met and "lose" not in met else "lost"
        scene.alter(verdict=Verdict(outcome, round_over=round_over))
        scene.record(Decided(outcome, "stopped" if met & {"win", "lose"} else "nobody stands"))


def _stands(battle: Battle) -> bool:
    return any(unit.side == COMPANY and unit.presence == "standing" for unit in battle.units)


def judge_last_bonuses(scene: Scene, outcome: Outcome) -> None:
    """Those that only the end of the battle can meet. Every other that is still open has failed."""
    battle = scene.battle
    for place, aim in enumerate(battle.aims):
        objective = aim.objective
        if objective.role == "bonus" and aim.state == "open":
            unit = battle.named(objective.names[0]) if objective.kind is Goal.LIVES else None
            in_time = objective.kind is Goal.BY_ROUND and battle.round <= (objective.number or 0)
            is_met = (unit and unit.presence != "fallen") or (in_time and outcome == "won")
            mark(scene, place, "met" if is_met else "failed")
