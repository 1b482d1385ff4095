from dataclasses import replace

import pytest

from akkad.rules.battle.events import Step
from akkad.rules.battle.scenario.progress import Aim
from akkad.rules.battle.scenario.vocabulary import ANYONE, Cue, Goal, Objective, Trigger, When
from akkad.rules.battle.secrecy import view
from akkad.rules.battle.tiles import read_tile
from akkad.rules.rulebook import BOOK
from tests.battles.pasting.crossing import CROSSING, read

AIMS = tuple(
    Aim(Objective("win", goal, tiles=(read_tile(tile),)))
    for goal, tile in ((Goal.SEIZE, "B-4"), (Goal.ESCAPE, "D-1"))
)
PARLEY = Cue(Trigger(When.TALKS, ANYONE, "Dark Knight"))
SCENARIO = view(Step(replace(CROSSING, aims=AIMS, script=(PARLEY,))), BOOK).battle
SEIZES = "Alicia moves three tiles to B-4 and seizes B-4."
ESCAPES = "Alicia moves two tiles to D-1 and escapes at D-1."
TALKS = "Alicia moves five tiles to A-5 and talks to Dark Knight."
WAITS = "Alicia moves two tiles to B-3 and waits."


@pytest.mark.parametrize(
    ("post", "order"),
    [
        ("Alicia moves to B4 and seizes.", SEIZES),
        ("alicia seizes b-4", SEIZES),
        ("Alicia runs to B4, and seizes the gate!", SEIZES),
        ("Alicia\nMove: B4\nAction: Seize", SEIZES),
        (SEIZES, SEIZES),
        ("Alicia seizes the moment and moves to B3.", WAITS),
        ("Alicia moves to D1 and escapes.", ESCAPES),
        ("Alicia escapes through D1.", ESCAPES),
        ("Alicia runs to D1 and leaves the map.", ESCAPES),
        (ESCAPES, ESCAPES),
        ("Alicia escapes to B3.", WAITS),
        ("Alicia moves to A5 and talks to the knight.", TALKS),
        ("Alicia moves to A5. She speaks with the Dark Knight.", TALKS),
        ("Alicia: A5, talk", TALKS),
        ("Alicia walks up to A5 and tries to recruit the dark knight.", TALKS),
        ("Alicia talks to Gericht for a while. She moves to B3 and waits.", WAITS),
        ("Alicia seizes B4. Failing that, she escapes at D1.", f"{SEIZES} Failing that, {ESCAPES}"),
        (f"{ESCAPES} Otherwise she moves to A5 and talks to the knight.", f"{ESCAPES} Failing that, {TALKS}"),
    ],
)
def test_a_post_gives_a_scenarios_commands(post, order):
    assert read(post, SCENARIO) == order


@pytest.mark.parametrize(
    ("post", "state", "doubt"),
    [
        ("Alicia moves to B3 and seizes.", SCENARIO, "must stand on B-4"),
        ("Alicia moves to B3 and talks to the knight.", SCENARIO, "Nobody adjacent"),
        ("Alicia moves to C4 and talks to Bandit A.", SCENARIO, "Bandit A"),
        ("Alicia moves to B4 and seizes.", CROSSING, "seizes"),
    ],
)
def test_one_that_cannot_be_given_is_a_doubt(post, state, doubt):
    reading = read(post, state)
    assert (reading[0], doubt in reading) == ("?", True), reading
