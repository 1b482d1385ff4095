"""What notices add to a phase, and what an idle worker costs. The second reads /proc, so Linux only."""

import os
import re
import subprocess
import time
from pathlib import Path
from statistics import median
from types import SimpleNamespace

import pytest
from django.db import connection, transaction

from akkad.background.models import Heartbeat
from akkad.background.worker import REST_AFTER
from campaigns.battles.play import table
from campaigns.members import membership
from campaigns.notices.models import Notice
from tests.battles.war import begin, desk, give, to
from tests.bench.bench_battle import big_map
from tests.cast import account
from tests.characters import ALICIA, ENHEDU, GERICHT
from tests.company import enlist
from tests.notices.errands import mark, until
from tests.server import AKKAD, host_environment, url_of_database

MOST_ADDED, ROUNDS = 0.10, 9
MOST_MEGABYTES, MOST_OF_A_CORE, IDLE_SECONDS, TO_START = 100, 0.01, 30, 15


@pytest.fixture
def battle(browse, gm, campaign, chapter):
    """Each of 22 players has posted a step forward."""
    players, bases = [account(f"player {n}") for n in range(22)], [GERICHT, ALICIA, ENHEDU]
    for user in players:
        membership.seat_at(user, campaign.pk)
    company = [enlist(user, bases[n % 3], campaign, name=f"Recruit {n}") for n, user in enumerate(players)]
    battle = begin(gm, campaign, *company, text=big_map())
    for column, sheet in enumerate(company, 5):
        assert give(browse(sheet.owner), battle, sheet, to(f"N-{column}")).status_code == 200
    return battle


@pytest.mark.parametrize("side", ["company", "enemy"])
def test_what_notices_add_to_resolving_a_phase(browse, gm, battle, side, monkeypatch, capsys):
    client, spent, shares = browse(gm), [], []
    if side == "enemy":
        desk(client, battle)

    def on_the_clock(function):
        def timed(*args):
            start, result = time.perf_counter(), function(*args)
            spent.append(time.perf_counter() - start)
            return result

        return timed

    monkeypatch.setattr(table, "announce", on_the_clock(table.announce))
    monkeypatch.setattr(table, "Moment", SimpleNamespace(of=on_the_clock(table.Moment.of)))
    for _ in range(ROUNDS):
        with transaction.atomic():
            spent.clear()
            start = time.perf_counter()
            desk(client, battle)
            shares.append((sum(spent), time.perf_counter() - start - sum(spent)))
            written = Notice.objects.filter(topic__startswith="battle").count()
            transaction.set_rollback(True)
    added, rest = map(median, zip(*shares, strict=True))
    with capsys.disabled():
        times = f"{added * 1000:.1f} ms / {rest * 1000:.0f} ms"
        print(f"\nThe {side}'s phase, with {written} notices: {times} = {added / rest:.1%} more", end=" ")
    assert written >= 22 * (side == "enemy")
    assert added <= MOST_ADDED * rest


def processor_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@pytest.mark.django_db(transaction=True)
def test_an_idle_worker(tmp_path, capsys):
    """It has done a task, and so has had the whole site loaded."""
    mark.enqueue(str(tmp_path / "mark"))
    environment = host_environment(tmp_path, DATABASE_URL=url_of_database(connection.settings_dict["NAME"]))
    with subprocess.Popen([*AKKAD, "worker"], env=environment, stdout=subprocess.DEVNULL) as worker:
        try:
            until((tmp_path / "mark").exists)
            time.sleep(REST_AFTER + TO_START)
            before = processor_seconds(worker.pid)
            time.sleep(IDLE_SECONDS)
            share = (processor_seconds(worker.pid) - before) / IDLE_SECONDS
            status = Path(f"/proc/{worker.pid}/status").read_text()
        finally:
            worker.terminate()
    megabytes = int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024
    with capsys.disabled():
        print(f"\nAn idle worker: {megabytes:.0f} MB, {share:.2%} of a core", end=" ")
    assert Heartbeat.objects.count() == 1
    assert (megabytes < MOST_MEGABYTES, share < MOST_OF_A_CORE) == (True, True)
