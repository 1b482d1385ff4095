"""Playing a battle many times with nobody at the table, to learn how hard it is.

    runner, tally = Runner(battle, book), Tally(battle)
    for seed in seeds(0, 200):
        tally.add(runner.play(seed))
    findings = tally.findings

`battle` is what `begin` gave, or any later state. `steps(battle, book, seed)` plays one run again, to watch.
"""

from akkad.rules.battle.playtest.findings import Findings
from akkad.rules.battle.playtest.levelling import ready_company, shifted, shifted_plan
from akkad.rules.battle.playtest.outcome import Run
from akkad.rules.battle.playtest.run import (
    LAST_ROUND,
    MOST_RUNS,
    USUAL_RUNS,
    Runner,
    SeededDice,
    play,
    seeds,
    steps,
    why_unplayable,
)
from akkad.rules.battle.playtest.tally import Tally

__all__ = [
    "LAST_ROUND",
    "MOST_RUNS",
    "USUAL_RUNS",
    "Findings",
    "Run",
    "Runner",
    "SeededDice",
    "Tally",
    "play",
    "ready_company",
    "seeds",
    "shifted",
    "shifted_plan",
    "steps",
    "why_unplayable",
]
