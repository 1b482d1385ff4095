from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from threading import Barrier

import pytest
from django.db import connection

from akkad.rules.refusal import Refusal
from campaigns.battles.pace.clock import fall_due, paced, resolve_if_ready
from campaigns.battles.play.resolving import resolve_phase
from tests.battles.war import give
from tests.company import fresh, seat


@pytest.mark.django_db(transaction=True)
def test_four_workers_and_the_gm_at_one_moment_resolve_one_phase(war, gm):
    battle, master = war.begin(when_all_in="on", at_deadline="on"), seat(gm, war.campaign)
    for sheet in war.sheets:
        give(war.gm, battle, sheet)
    seen = fresh(battle)

    def by_hand():
        with suppress(Refusal), paced(master, battle.number, pulse=seen.pulse) as table:
            resolve_phase(table)

    def race(act):
        with closing(connection):
            gate.wait()
            act()

    tasks = [
        partial(fall_due.call, seen.pk, int(seen.deadline.timestamp())),
        partial(resolve_if_ready.call, seen.pk, 1),
    ]
    gate = Barrier(5)
    with ThreadPoolExecutor(5) as pool:
        list(pool.map(race, [*tasks, *tasks, by_hand]))
    assert (war.turn, fresh(battle).head) == ((1, "Opposition"), 2)
