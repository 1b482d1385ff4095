"""The moments at which events fire and objectives are checked."""

from collections.abc import Container, Iterable, Sequence

from akkad.rules.battle.facts.story import Cued
from akkad.rules.battle.harm import free_captives
from akkad.rules.battle.regions import region
from akkad.rules.battle.scenario import conduct
from akkad.rules.battle.scenario.cast import answers_to
from akkad.rules.battle.scenario.directions import direct
from akkad.rules.battle.scenario.judging import judge
from akkad.rules.battle.scenario.signals import Signal, signals_in
from akkad.rules.battle.scenario.vocabulary import Cue, Direction, Do, Goal, Trigger, When
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.sightings import with_sightings
from akkad.rules.battle.state import Battle
from akkad.rules.combat.fact import Who
from akkad.rules.combat.fighter import max_vit
from akkad.rules.refusal import Refusal


def _sets_off(scene: Scene, signal: Signal, trigger: Trigger) -> bool:
    battle = scene.battle
    if trigger.tiles and not signal.area & region(trigger.tiles):
        return False
    if trigger.who and not (signal.actor and answers_to(battle, signal.actor, trigger.who)):
        return False
    if trigger.kind is When.BELOW_HALF:
        unit = scene[signal.subject]
        return unit.is_present and 2 * unit.fighter.vit < max_vit(unit.fighter, scene.book)
    return trigger.kind is not When.ROUND_STARTS or trigger.number == signal.round


def _due(scene: Scene, signals: Iterable[Signal]) -> dict[int, Who | None]:
    """Who set each off, by its place in the script."""
    battle, index, due = scene.battle, scene.cues, {}
    for signal in signals:
        if (listening := index.get((signal.kind, signal.subject))) is None:
            continue
        area, places = listening
        for place in places if not area or area & signal.area else ():
            is_pending = place not in due and place not in battle.fired and place not in battle.cancelled
            if is_pending and _sets_off(scene, signal, battle.script[place].when):
                due[place] = signal.actor
    return due


def fire(scene: Scene, place: int, setter: Who | None = None, dying: Container[str] | None = None) -> None:
    """Of the fallen only the `dying` speak, by their ids; with None, all may."""
    before, cue = scene.battle, scene.battle.script[place]
    roles = {action.objective.role for action in cue.actions if action.objective}
    aims = tuple(aim for aim in before.aims if aim.state != "open" or aim.objective.role not in roles)
    scene.alter(fired=(*before.fired, place), aims=aims)
    for action in cue.actions:
        try:
            _require_voice(scene.battle, cue, action, dying)
            direct(scene, action, scene[setter.id] if setter else None)
        except Refusal as refusal:
            scene.record(Cued(place, action.line[:80], "skipped", str(refusal)))
    free_captives(scene)
    scene.battle = with_sightings(scene.battle, before)


def _require_voice(battle: Battle, cue: Cue, action: Direction, dying: Container[str] | None) -> None:
    speaker = battle.named(action.name) if action.kind is Do.SAY else None
    if dying is None or cue.when.kind in (When.WON, When.LOST):
        return
    if speaker and speaker.presence == "fallen" and speaker.id not in dying:
        raise Refusal(f"{speaker.name} has fallen.")


def _fire_each(scene: Scene, due: dict[int, Who | None], signals: Sequence[Signal]) -> None:
    dying = {signal.subject for signal in signals if signal.kind is When.FALLS}
    for place in sorted(due):
        scene.record(Cued(place, f"When {scene.battle.script[place].when.line}", "fired"))
        fire(scene, place, due[place], dying)


def react(scene: Scene, *more: Signal, round_over: bool = False) -> None:
    """Fire what the facts since the last time set off, and what that sets off; then check the objectives.

    A chain ends, because no event fires twice.
    """
    battle = scene.battle
    if scene.rehearsal or not (battle.script or battle.aims) or (battle.verdict and battle.verdict.confirmed):
        return
    signals, fresh = [], list(more)
    while True:
        fresh += signals_in(scene.events[scene.heeded :], scene.awaited)
        scene.heeded = len(scene.events)
        signals += fresh
        if not (due := _due(scene, fresh)):
            break
        _fire_each(scene, due, signals)
        fresh = []
    judge(scene, signals, round_over)


def after_phase_start(scene: Scene) -> None:
    """A unit may be below half from the first, or since its VIT grew, with no blow to tell of it."""
    watched = [subject for kind, subject in scene.cues if kind is When.BELOW_HALF]
    react(scene, *(Signal(When.BELOW_HALF, subject=subject) for subject in watched))


def after_turn(scene: Scene, unit_id: str, told: int) -> None:
    """`told` is how many events there were as the turn began."""
    if scene.rehearsal:
        return
    conduct.heed_spells(scene, scene.events[told:])
    unit = scene[unit_id]
    conduct.end_turn(scene, unit)
    if Goal.FOES_REACH not in scene.awaited:
        react(scene)
    else:
        area = region([unit.tile]) if unit.presence == "standing" else 0
        react(scene, Signal(Goal.FOES_REACH, Who.of(unit.fighter, unit.side), area=area))


def after_round(scene: Scene) -> None:
    react(scene, Signal(Goal.ROUND_ENDS), round_over=True)


def square_up(scene: Scene, attacker_id: str, defender_id: str) -> bool:
    """Just before an engagement. Whether it still takes place: an event may part the two, or move one."""
    pair = attacker, defender = scene[attacker_id], scene[defender_id]
    if scene.rehearsal or not scene.battle.are_hostile(attacker, defender):
        return True
    conduct.raise_alarm(scene, attacker, defender)
    if When.FOUGHT not in scene.awaited:
        return True
    signals = [Signal(When.FOUGHT, scene.who(foe), unit.id) for unit, foe in (pair, pair[::-1])]
    _fire_each(scene, _due(scene, signals), signals)
    stay = all((now := scene[unit.id]).presence == unit.presence and now.tile == unit.tile for unit in pair)
    return (
        stay and scene[attacker_id].side == attacker.side and scene.battle.are_foes(attacker_id, defender_id)
    )
