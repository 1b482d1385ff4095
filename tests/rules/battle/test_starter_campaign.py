"""The ready maps, as the five chapters of a campaign."""

import pytest

from akkad.rules.battle.map_text import read_plan, write_plan
from akkad.rules.battle.muster import begin
from akkad.rules.battle.plan import problems
from akkad.rules.battle.playtest import play, ready_company
from akkad.rules.battle.ready_maps import READY_MAPS
from akkad.rules.battle.scenario.advice import warnings
from akkad.rules.battle.scenario.vocabulary import Do, Goal, When
from akkad.rules.bestiary import BESTIARY
from akkad.rules.rulebook import BOOK

each_chapter = pytest.mark.parametrize("ready", READY_MAPS.values(), ids=READY_MAPS)


def test_the_chapters_are_in_order_and_each_has_an_opening_and_a_lead():
    assert [
        (ready.chapter, ready.key) for ready in READY_MAPS.values() if ready.opening and ready.lead
    ] == list(enumerate(["ford", "caravan", "gate", "spring", "ziggurat"], 1))


def test_between_them_they_use_every_objective_a_speech_a_recruit_a_village_and_a_turn():
    plans = [ready.plan for ready in READY_MAPS.values()]
    cues = [cue for plan in plans for cue in plan.script]
    assert {objective.kind for plan in plans for objective in plan.objectives} == set(Goal)
    assert {(cue.when.kind, action.kind) for cue in cues for action in cue.actions} >= {
        (When.FOUGHT, Do.SAY),
        (When.TALKS, Do.JOIN),
        (When.VISITED, Do.NARRATE),
        (When.FALLS, Do.AIM),
    }


@each_chapter
def test_a_chapter_has_no_problem_or_warning_and_reads_back(ready):
    plan = ready.plan
    assert problems(plan, BOOK, [enemy.name for enemy in BESTIARY.values()]) == []
    assert warnings(plan, BOOK, BESTIARY.values()) == []
    assert read_plan(write_plan(plan)) == plan


@each_chapter
def test_five_ready_builds_can_win_a_chapter_at_its_level(ready):
    battle = begin(ready.plan, BOOK, ready_company(5, ready.level), BESTIARY.values()).battle
    assert any(play(battle, BOOK, seed).ending == "won" for seed in range(3))
