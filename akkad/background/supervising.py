"""Running a worker as a child process. It loads no Django here, since the server forks from this process."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

GRACE = 5  # seconds, for the tasks in hand to end
LONGEST_PAUSE = 60


def launch(*flags: str) -> subprocess.Popen[bytes]:
    """It stops when its input closes, so it never outlives its parent."""
    words = [sys.executable, "-P", "-m", "django", "worker", "--attached", *flags]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    return subprocess.Popen(words, stdin=subprocess.PIPE, env=environment)


def halt(child: subprocess.Popen[bytes] | None) -> None:
    if child is None:
        return
    with child:
        child.terminate()
        try:
            child.wait(GRACE + 2)
        except subprocess.TimeoutExpired:
            child.kill()


@contextmanager
def supervised_worker() -> Iterator[None]:
    """Starts it again whenever it stops: after a second, and more slowly while it keeps stopping."""
    ending, child = Event(), launch()

    def watch() -> None:
        nonlocal child
        pause, started = 1, time.monotonic()
        while not ending.wait(1):
            if child.poll() is None:
                continue
            pause = 1 if time.monotonic() - started > LONGEST_PAUSE else min(2 * pause, LONGEST_PAUSE)
            if ending.wait(pause):
                return
            if child.returncode:
                print(f"The worker stopped with code {child.returncode}. Starting another.", file=sys.stderr)
            halt(child)
            child, started = launch(), time.monotonic()

    watcher = Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        ending.set()
        watcher.join()
        halt(child)
