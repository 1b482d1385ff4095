import math
import os
import signal
import sys
from argparse import SUPPRESS, ArgumentParser
from threading import Thread
from typing import Any

from django.core.management import BaseCommand
from django.db import connection

from akkad.background.models import Heartbeat
from akkad.background.queue import LONG, QUICK
from akkad.background.worker import REST_AFTER, Worker, own_name
from akkad.interpreter import collect_seldom, with_room

RESTED = "AKKAD_WORKER_RESTED"


def _begin_afresh() -> None:
    """The same process, without the third of its memory that tasks loaded. Windows has no such call."""
    connection.close()
    os.execve(sys.executable, sys.orig_argv, os.environ | {RESTED: "1"})


def _stop_with_parent(worker: Worker) -> None:
    os.read(sys.stdin.fileno(), 1)
    worker.stop()


class Command(BaseCommand):
    help = "Sends notices and keeps deadlines. `akkad serve` runs one of these itself."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--attached", action="store_true", help=SUPPRESS)
        parser.add_argument("--long", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, **options: Any) -> None:
        Heartbeat.objects.exists()  # a database that cannot be used stops it here, with a sentence
        lane = LONG if options["long"] else QUICK
        if lane == LONG and sys.platform != "win32":
            os.nice(10)
        collect_seldom()
        with own_name(lane) as name:
            worker = Worker(name, lane, math.inf if sys.platform == "win32" else REST_AFTER)
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, lambda *_: worker.stop())
            if options["attached"]:
                Thread(target=_stop_with_parent, args=[worker], daemon=True).start()
            elif not os.environ.get(RESTED):
                self.stdout.write("The worker is running (Ctrl+C stops it)")
                self.stdout.flush()
            with_room(worker.run)
        if not worker.is_stopping:
            _begin_afresh()
