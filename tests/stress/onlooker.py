"""A server under a cap on memory, and another table that must not notice what one user does to it."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from time import perf_counter
from uuid import uuid4

import pytest
from django.db import connection
from django.urls import reverse

from campaigns.members import membership
from tests.cast import account
from tests.characters import GERICHT
from tests.company import enlist
from tests.server import AKKAD, running
from tests.stress.crowd import Person, Record

CAPPED = ["prlimit", f"--as={2 * 2**30}", *AKKAD]
LONGEST_WAIT, MOST_MEGABYTES = 1, 400


def peak_megabytes(server):
    workers = " ".join(task.read_text() for task in Path(f"/proc/{server.pid}/task").glob("*/children"))
    peaks = [re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text()) for pid in workers.split()]
    return max(int(peak[1]) for peak in peaks) // 1024


@pytest.fixture
def watched(tmp_path, site, browse, capfd):
    """with watched() as url: meanwhile another GM makes awards and asks for /healthz; neither may wait."""
    other = account("other")
    table = membership.found(other, uuid4(), "Another table")
    person = Person(browse(other).cookies["sessionid"].value, table.pk, [enlist(other, GERICHT, table).pk])

    def take_a_turn(url, record):
        person.ask(url, record, reverse("campaigns:award", args=[table.pk]), to=person.company, aurums=1)
        person.ask(url, record, "/healthz")

    @contextmanager
    def watch(**more):
        record, over = Record(), Event()

        def keep_playing(url):
            take_a_turn(url, record)
            while not over.wait(0.1):
                take_a_turn(url, record)

        with (
            running(tmp_path, command=CAPPED, **site, **more) as (url, server),
            ThreadPoolExecutor(1) as pool,
        ):
            for _ in range(8):  # a worker's first request is slow
                take_a_turn(url, Record())
            playing, start = pool.submit(keep_playing, url), perf_counter()
            try:
                yield url
            finally:
                over.set()
            playing.result()
            peak = peak_megabytes(server)
        with capfd.disabled():
            print(f"\n{connection.vendor}: {perf_counter() - start:.0f} s, {peak} MB; meanwhile {record}")
        assert (set(record.statuses), 2 * len(record.acknowledged)) == ({200}, len(record.answers))
        assert max(seconds for _, seconds in record.answers) < LONGEST_WAIT
        assert peak < MOST_MEGABYTES

    return watch
