"""The company's stand-in: how quickly it plays, how well, and in how much memory."""

import gc
import tracemalloc
from collections import Counter
from dataclasses import replace
from itertools import count
from types import SimpleNamespace

from akkad.rules.battle.muster import begin
from akkad.rules.battle.playtest import Runner, Tally, ready_company, shifted
from akkad.rules.battle.ready_maps import READY_MAPS
from akkad.rules.battle.stances import Stance
from akkad.rules.battle.tactics import suggest
from akkad.rules.bestiary import BESTIARY
from akkad.rules.rulebook import BOOK

RUNS = 20
DONE = SimpleNamespace(status_code=200)


def opening(key, size):
    ready = READY_MAPS[key]
    return begin(ready.plan, BOOK, ready_company(size, ready.level), BESTIARY.values()).battle


def charging(battle):
    units = (replace(unit, stance=Stance.CHARGE) if unit.is_character else unit for unit in battle.units)
    return Runner(replace(battle, units=tuple(units)), BOOK, suggest)


def test_a_battle_of_six_on_the_caravan_map(costs_at_most):
    runner, seeds = Runner(opening("caravan", 6), BOOK), count()
    costs_at_most(30, "A playtest's run, 6 on the caravan map", lambda: runner.play(next(seeds)) and DONE)


def test_the_stand_in_loses_under_half_as_many_as_charging_does(capsys):
    """On the starter maps, with every enemy a level up, since on most of them few fall either way."""
    totals = Counter()
    for key in READY_MAPS:
        battle, cells = shifted(opening(key, 5), BOOK, 1), []
        for name, runner in {"stand-in": Runner(battle, BOOK), "charging": charging(battle)}.items():
            tally = Tally(battle)
            for seed in range(RUNS):
                tally.add(runner.play(seed))
            totals[name] += tally.findings.falls
            cells.append(f"{name} wins {tally.findings.won:4.0%} and loses {tally.findings.falls:.2f}")
        with capsys.disabled():
            print(f"\n{key:<12}{'; '.join(cells)}", end=" ")
    assert totals["stand-in"] < totals["charging"] / 2


def test_memory_stays_flat_with_the_number_of_runs(capsys):
    """A fighter remembers its numbers up to a limit, so the first runs are left out."""
    battle, held = opening("ford", 4), []
    tally, runner = Tally(battle), Runner(battle, BOOK)
    tracemalloc.start()
    for seeds in (range(40), range(40, 120)):
        for seed in seeds:
            tally.add(runner.play(seed))
        gc.collect()
        held.append(tracemalloc.get_traced_memory()[0] / 2**20)
    tracemalloc.stop()
    with capsys.disabled():
        print(f"\nHeld after 40 runs {held[0]:.1f} MB, and after 120 {held[1]:.1f} MB", end=" ")
    assert held[1] < held[0] + 1
