"""Sharing a playtest's runs among processes."""

import os
import signal
from concurrent.futures import ProcessPoolExecutor

from akkad.interpreter import with_room
from akkad.rules.battle.playtest import Findings, Run, Runner, Tally
from akkad.rules.battle.state import Battle
from akkad.rules.rulebook import BOOK

BATCH = 1_000  # runs that are handed out at a time, so that few are ever waiting to be counted
MOST_CORES = 61  # the most that Windows can wait on

_worker: dict[str, Runner] = {}


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _take_up(battle: Battle) -> None:
    """Ctrl+C is for the first process to act on."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    _worker["runner"] = Runner(battle, BOOK)


def _play(seed: int) -> Run:
    return with_room(_worker["runner"].play, seed)


def playtest(battle: Battle, seeds: range, cores: int) -> Findings:
    tally, cores = Tally(battle), min(cores, len(seeds), MOST_CORES)
    if cores == 1:
        runner = Runner(battle, BOOK)
        for seed in seeds:
            tally.add(with_room(runner.play, seed))
        return tally.findings
    pool = ProcessPoolExecutor(cores, initializer=_take_up, initargs=(battle,))
    try:
        for start in range(0, len(seeds), BATCH):
            for run in pool.map(_play, seeds[start : start + BATCH]):
                tally.add(run)
    finally:
        pool.shutdown(cancel_futures=True)
    return tally.findings
