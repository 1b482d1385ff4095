"""`make bench`. Costs are multiples of the floor, so that they mean the same on any machine.

Files here are named bench_*.py, which keeps them out of an ordinary test run.
"""

import gc
import subprocess
import sys
import time
from functools import lru_cache
from statistics import median

import pytest
from django.template import Template
from django.test.utils import _TestState
from django.urls import reverse

from akkad.interpreter import THRESHOLD, with_room
from tests.notices.errands import until
from tests.server import AKKAD, CHECKOUT, host_environment, run

PACKAGES = ("akkad", "campaigns", "sheets", "shop")
KEPT = type(lru_cache(len))
WARM_UP = 2
FLOOR_CALLS = 5  # between each two measured calls, so that both meet the same load


def seconds(call):
    return with_room(_seconds, call)  # as the server has it


def _seconds(call):
    start = time.process_time()
    response = call()
    elapsed = time.process_time() - start
    assert response.status_code < 400, response.content[:300]
    return elapsed


def forgetting():
    """A function that empties each `lru_cache` of ours, so that the next view is a first one.

    A `functools.cache` has no bound, and so holds only what follows from the code and the catalogue.
    """
    ours = [each for name, each in sys.modules.items() if name.split(".")[0] in PACKAGES]
    kept = {each for module in ours for each in vars(module).values() if isinstance(each, KEPT)}
    bounded = [
        each for each in kept if each.__module__.split(".")[0] in PACKAGES and each.cache_info().maxsize
    ]
    return lambda: [each.cache_clear() for each in bounded]


def slowdown(small, large, rounds=25):
    """The median ratio of two first views that take turns, so that both meet the same load."""
    forget, ratios = forgetting(), []
    for turn in range(WARM_UP + rounds):
        costs = {}
        for call in (small, large) if turn % 2 else (large, small):
            forget()
            costs[call] = seconds(call)
        ratios.append(costs[large] / costs[small])
    return median(ratios[WARM_UP:])


@pytest.fixture
def timed(browse, gm, settings):
    """timed(call) gives the median cost of `call`, which gives a response, in seconds and in floors.

    Each call is set against the floor just before it, since a shared processor's speed comes and goes.
    """
    settings.ROOT_URLCONF = "tests.bench.urls"
    settings.WHITENOISE_AUTOREFRESH = False  # as on a real site; it would search the disk on every request
    settings.AKKAD_API_RATE = "100000/m"
    # The test client keeps a copy of the context of every template drawn, which no real request pays for.
    instrumented, Template._render = Template._render, _TestState.saved_data.template_render
    suites_gc = gc.get_threshold()
    gc.set_threshold(THRESHOLD)  # as the server has it
    client, floor_url = browse(gm), reverse("floor")

    def measure(call, rounds=40):
        turns, forget = [], forgetting()
        for _ in range(WARM_UP + rounds):
            floor = median(seconds(lambda: client.get(floor_url)) for _ in range(FLOOR_CALLS))
            forget()
            cost = seconds(call)
            turns.append((cost, cost / floor))
        return map(median, zip(*turns[WARM_UP:], strict=True))

    yield measure
    Template._render = instrumented
    gc.set_threshold(*suites_gc)


@pytest.fixture
def costs_at_most(timed, capsys):
    """costs_at_most(25, "a name", call) fails if a first view by `call` takes over 25 floors."""

    def check(limit, name, call, rounds=40):
        cost, floors = timed(call, rounds)
        with capsys.disabled():
            print(f"\n{name:<60}{cost * 1000:7.1f} ms = {floors:5.1f} floors (at most {limit})", end=" ")
        assert floors <= limit

    return check


@pytest.fixture(scope="session")
def idle_worker(tmp_path_factory):
    """A real worker, when a task made it load the whole site, and a function that gives it another."""
    folder = tmp_path_factory.mktemp("worker")

    def do_a_task(mark):
        task = f"from tests.notices.errands import mark; mark.enqueue({str(folder / mark)!r})"
        run(folder, "shell", "-c", task).check_returncode()
        until((folder / mark).exists)

    run(folder, "migrate").check_returncode()
    with subprocess.Popen(
        [*AKKAD, "worker"], env=host_environment(folder), cwd=CHECKOUT, stdout=subprocess.DEVNULL
    ) as worker:
        try:
            do_a_task("first")
            yield worker, time.monotonic(), do_a_task
        finally:
            worker.terminate()


@pytest.fixture(scope="session", autouse=True)
def worker_idles_meanwhile(request):
    """It takes over a minute to come to rest, which the other benches fill."""
    if any("idle_worker" in test.fixturenames for test in request.session.items):
        request.getfixturevalue("idle_worker")
