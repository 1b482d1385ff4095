"""`make stress`: the real server on loopback, under load, killed, and losing its database."""

import os
import signal
import subprocess
from time import monotonic, sleep

import pytest
from django.db import connection

from sheets.models import Act
from shop.models import Purchase
from tests.hosting.host import akkad
from tests.server import run, running
from tests.stress.crowd import gather, playing

SECONDS = int(os.environ.get("STRESS_SECONDS", "60"))
KILLS = 3
SAVED_OR_REFUSED = {200, 302, 409}

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def people(browse):
    return gather(browse)


@pytest.fixture
def assert_nothing_lost(capfd):
    def check(record):
        with capfd.disabled():
            print(f"\n{connection.vendor}: {record}")
        assert set(record.acknowledged) <= set(Act.objects.values_list("batch", flat=True))
        assert Purchase.objects.count() == Act.objects.filter(kind="purchase").count() > 0
        assert akkad("audit").startswith("No fault")

    return check


def await_saves(record, count):
    wanted, deadline = len(record.acknowledged) + count, monotonic() + 60
    while len(record.acknowledged) < wanted:
        assert monotonic() < deadline, f"too little is being saved: {record}"
        sleep(0.01)


def test_fifty_users_and_a_backup_meet_no_fault(tmp_path, people, site, assert_nothing_lost, capfd):
    with running(tmp_path, **site) as (url, _), playing(people, url) as record:
        sleep(SECONDS / 2)
        assert run(tmp_path, "backup", tmp_path / "busy.zip", **site).stderr == ""
        sleep(SECONDS / 2)
    assert capfd.readouterr().err == ""
    assert record.statuses.keys() <= SAVED_OR_REFUSED
    assert_nothing_lost(record)
    akkad("restore", tmp_path / "busy.zip", "--replace")
    assert akkad("audit").startswith("No fault")


def test_a_killed_server_loses_no_acknowledged_act(tmp_path, people, site, assert_nothing_lost):
    for _ in range(KILLS):
        with running(tmp_path, **site) as (url, server), playing(people, url) as record:
            await_saves(record, 50)
            os.killpg(server.pid, signal.SIGKILL)
        assert record.statuses[0] > 0
        assert_nothing_lost(record)


@pytest.mark.skipif(
    "PG_CLUSTER_CONF_ROOT" not in os.environ, reason="only pg_virtualenv's throwaway server may be restarted"
)
def test_the_site_recovers_by_itself_when_postgresql_restarts(tmp_path, people, site, assert_nothing_lost):
    def postgresql(*words):
        subprocess.run(["pg_ctlcluster", os.environ["PGVERSION"], "regress", *words], check=True)

    connection.close()
    connection.close_pool()
    with running(tmp_path, **site) as (url, _):
        with playing(people, url) as during:
            await_saves(during, 50)
            postgresql("stop", "--mode", "immediate")
            sleep(3)
            postgresql("start")
            await_saves(during, 100)
        with playing(people, url) as after:
            await_saves(after, 100)
    assert after.statuses.keys() <= SAVED_OR_REFUSED
    assert_nothing_lost(during)
    assert_nothing_lost(after)
