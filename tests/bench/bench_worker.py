"""What an idle worker costs. It reads /proc, so Linux only."""

import os
import re
import time
from pathlib import Path

from akkad.background.worker import REST_AFTER

MOST_MEGABYTES, MOST_OF_A_CORE = 100, 0.01
TO_START, IDLE_SECONDS = 15, 20  # one heartbeat


def processor_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def test_an_idle_worker(idle_worker, capsys):
    worker, since, do_a_task = idle_worker
    time.sleep(max(0, since + REST_AFTER + TO_START - time.monotonic()))
    before = processor_seconds(worker.pid)
    time.sleep(IDLE_SECONDS)
    share = (processor_seconds(worker.pid) - before) / IDLE_SECONDS
    megabytes = int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{worker.pid}/status").read_text())[1]) / 1024
    with capsys.disabled():
        print(f"\nAn idle worker: {megabytes:.0f} MB, {share:.2%} of a core", end=" ")
    do_a_task("after its rest")
    assert (megabytes < MOST_MEGABYTES, share < MOST_OF_A_CORE) == (True, True)
