import os
import signal
from datetime import timedelta
from pathlib import Path
from urllib.request import urlopen

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from akkad.background import queue
from akkad.background.models import Heartbeat, stopped_worker
from akkad.background.worker import Worker
from tests.notices.errands import mark, pids_in, stumble, until
from tests.server import running, url_of_database


@pytest.mark.django_db(transaction=True)
def test_the_server_keeps_a_worker_which_a_long_task_does_not_hold_up(tmp_path):
    long, quick, go_on = (tmp_path / name for name in ("long", "quick", "go on"))
    with running(tmp_path, DATABASE_URL=url_of_database(connection.settings_dict["NAME"])) as (url, _):
        mark.enqueue(str(quick), str(go_on))
        [first] = until(lambda: pids_in(quick))
        os.kill(first, signal.SIGKILL)
        _, second = until(lambda: len(pids_in(quick)) == 2 and pids_in(quick))
        mark.using(queue_name="long").enqueue(str(long), str(go_on))
        [apart] = until(lambda: pids_in(long))
        mark.enqueue(str(quick))
        until(lambda: len(pids_in(quick)) == 3)
        assert apart != second
        go_on.touch()
        until(lambda: not DBTaskResult.objects.exists())
        assert urlopen(f"{url}/healthz").read() == b"ok"
    assert [pid for pid in (second, apart) if Path(f"/proc/{pid}").exists()] == []
    assert "No worker is running" in stopped_worker()[0].msg


@pytest.mark.django_db(transaction=True)
def test_a_worker_rests_only_once_its_tasks_are_done_and_still_counts_as_running(tmp_path):
    mark.enqueue(str(tmp_path / "mark"))
    worker = Worker("first", queue.QUICK, rest_after=0)
    worker.run()
    assert (pids_in(tmp_path / "mark"), DBTaskResult.objects.count()) == ([os.getpid()], 0)
    assert (worker.is_stopping, stopped_worker()) == (False, [])


def test_the_health_check_stays_200_and_tells_of_a_silent_worker(browse):
    Heartbeat.objects.create(worker="first", at=timezone.now())
    assert (browse().get("/healthz").text, stopped_worker()) == ("ok", [])
    with time_machine.travel(timezone.now() + timedelta(seconds=91)):
        answer = browse().get("/healthz")
    assert (answer.status_code, "No worker is running" in answer.text) == (200, True)


def test_a_worker_with_nothing_due_only_reads(db):
    queue.schedule(stumble, timezone.now() + timedelta(hours=1))
    with CaptureQueriesContext(connection) as queries:
        assert (queue.lanes_with_work(), queue.claim(queue.QUICK, "first")) == (set(), None)
        queue.take_back("first")
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_asking_twice_for_one_moment_makes_one_task(db):
    later = timezone.now() + timedelta(hours=1)
    for path in ("one", "one", "another"):
        queue.schedule(mark, later, path)
    assert DBTaskResult.objects.count() == 2


def test_a_task_that_keeps_failing_is_tried_eight_times_and_cleared_away_after_a_week(db):
    stumble.enqueue()
    tries = 0
    with time_machine.travel(timezone.now()) as clock:
        while row := queue.claim(queue.QUICK, "first"):
            queue.run(row)
            assert queue.claim(queue.QUICK, "first") is None
            tries += 1
            clock.shift(timedelta(hours=1))
        queue.clear_away()
        assert (tries, "A loose stone." in DBTaskResult.objects.get().traceback) == (8, True)
        clock.shift(timedelta(days=7))
        queue.clear_away()
    assert not DBTaskResult.objects.exists()
