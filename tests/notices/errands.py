"""Tasks for a real worker, which leave their marks as files."""

import os
import time
from pathlib import Path

from django_tasks import task


def until(is_so, seconds=120):
    last = time.monotonic() + seconds
    while not (found := is_so()):
        assert time.monotonic() < last, "it never happened"
        time.sleep(0.05)
    return found


def pids_in(path):
    return [*map(int, path.read_text().split())] if path.exists() else []


@task
def mark(path, until_there_is=""):
    with open(path, "a") as file:
        file.write(f"{os.getpid()}\n")
    until(lambda: not until_there_is or Path(until_there_is).exists())


@task
def stumble():
    raise RuntimeError("A loose stone.")
