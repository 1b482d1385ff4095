"""The company played to win. All its orders are given before any is resolved."""

from collections.abc import Iterator

from akkad.rules.battle.events import Step
from akkad.rules.battle.orders import Action, Command, Order
from akkad.rules.battle.regions import Region, at_distance, beside, region
from akkad.rules.battle.scenario.cast import talks
from akkad.rules.battle.scenario.deeds import tiles_to
from akkad.rules.battle.scenario.vocabulary import Goal
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.secrecy import view
from akkad.rules.battle.sides import COMPANY, OPPOSITION
from akkad.rules.battle.state import Battle
from akkad.rules.battle.tactics.caution import careful_step, survivable
from akkad.rules.battle.tactics.choosing import chosen, council_of
from akkad.rules.battle.tactics.conduct import deeds, hunted
from akkad.rules.battle.tactics.marching import approach, march
from akkad.rules.battle.tactics.prospect import Idea, Prospect
from akkad.rules.battle.tactics.purpose import purpose_of
from akkad.rules.battle.tactics.routes import firing_at
from akkad.rules.rulebook import Rulebook


def _errands(turn: Prospect) -> Iterator[tuple[Region, Action]]:
    """Each is where to stand, and the command to give there."""
    battle, unit = turn.battle, turn.unit
    yield region(tiles_to(battle, unit, Goal.SEIZE)), Action(Command.SEIZE)
    yield region(tiles_to(battle, unit, Goal.ESCAPE)), Action(Command.ESCAPE)
    for talk in talks(battle):
        place = battle.unit(talk.listener).tile
        if talk.speaker == unit.id and not turn.council.ordered & {each.id for each in battle.beside(place)}:
            yield beside(region([place])), Action(Command.TALK, picks=(talk.listener,))


def _ideas(turn: Prospect, truth: Battle, bold: bool) -> Iterator[list[Idea]]:
    """It is told where the foes wait in the fog, as players would find by searching."""
    battle, unit = turn.battle, turn.unit
    for area, action in _errands(turn):
        if area & turn.ends:
            yield [Idea(0, turn.best_tile(area & turn.ends), action)]
    seat, way_out = (region(tiles_to(battle, unit, goal)) for goal in (Goal.SEIZE, Goal.ESCAPE))
    if way_out and not seat:
        step = march(turn, way_out) or approach(turn, way_out)
        yield [*survivable(turn, deeds(turn.within(region([step.tile]))), step.tile), step]
    marks = region(truth.unit(mark).tile for mark in purpose_of(truth, COMPANY).marks)
    goals = seat or hunted(turn) or firing_at(turn, marks or region(foe.tile for foe in truth.foes(COMPANY)))
    if kept := purpose_of(truth, OPPOSITION).tiles:
        goals = at_distance(kept, range(3, 6))
        turn = turn.within(turn.ends & at_distance(kept, range(8)) | turn.here)
    spared = {talk.listener for talk in talks(battle)}
    ideas = [idea for idea in deeds(turn) if not spared.intersection(idea.action.picks)]
    if bold and turn.health > 0.7:
        yield [*ideas, march(turn, goals) or approach(turn, goals)]
    step = careful_step(turn, goals, shy=turn.health < 0.5)
    yield [*survivable(turn, ideas, step.tile), step]


def _orders(battle: Battle, book: Rulebook, bold: bool) -> list[Order]:
    known = view(Step(battle), book).battle
    scene, council = Scene(known, book), council_of(known)
    healers_last = sorted(known.yet_to_act, key=lambda unit: unit.has("Communal Healing"))
    turns = (Prospect(scene.battle, book, scene[unit.id], council, wary=True) for unit in healers_last)
    return [chosen(scene, turn, _ideas(turn, battle, bold)) for turn in turns]


class StandIn:
    """After a round in which no foe was hurt, the healthy throw caution away."""

    def __init__(self) -> None:
        self._strength = -1

    def __call__(self, battle: Battle, book: Rulebook) -> list[Order]:
        before, self._strength = self._strength, sum(foe.fighter.vit for foe in battle.foes(COMPANY))
        return _orders(battle, book, bold=before == self._strength)
