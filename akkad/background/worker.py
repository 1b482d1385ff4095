"""The worker's loop. Quick tasks run on a few threads, and long ones in a process that lasts as they do."""

import logging
import math
import secrets
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from itertools import count
from queue import Empty, SimpleQueue
from threading import Thread
from uuid import UUID

from django.conf import settings
from django.core.files import locks
from django.db import DatabaseError, close_old_connections, connection
from django.urls import get_resolver
from django.utils import timezone

from akkad.background import queue
from akkad.background.models import BEAT, SILENCE, Heartbeat
from akkad.background.supervising import GRACE, halt, launch

LOOK_EVERY = 1  # seconds, as are these three
AFTER_A_FAULT = 5
CLEAR_EVERY = 3600
REST_AFTER = 60
HANDS = {queue.QUICK: 4, queue.LONG: 1}

logger = logging.getLogger(__name__)


@contextmanager
def own_name(lane: str) -> Iterator[str]:
    """The name of a predecessor on this machine, if it has one, whose tasks are then free at once."""
    for place in count(1):
        with (settings.AKKAD_DATA / f"worker-{lane}-{place}.lock").open("a+") as file:
            if locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
                if not file.tell():
                    file.write(secrets.token_hex(16))
                file.seek(0)
                yield sha256(f"{socket.gethostname()} {file.read()}".encode()).hexdigest()
                return


class Worker:
    def __init__(self, name: str, lane: str, rest_after: float = REST_AFTER) -> None:
        self.name, self.lane, self.is_stopping = name, lane, False
        self._rest_after, self._rest_at = rest_after, math.inf
        self._in_hand: dict[UUID, Thread] = {}
        self._bell: SimpleQueue[UUID | None] = SimpleQueue()  # unlike an Event, safe in a signal handler
        self._apart: subprocess.Popen[bytes] | None = None
        self._next_beat = self._next_clearing = 0.0

    def stop(self) -> None:
        self.is_stopping = True
        self._bell.put(None)

    def _carry_out(self, row: queue.Row, pk: UUID) -> None:
        try:
            queue.run(row)
        except DatabaseError as error:
            logger.error("The end of a task could not be recorded: %s", error)
        finally:
            connection.close()
            self._bell.put(pk)

    def _keep_house(self) -> None:
        if (now := time.monotonic()) >= self._next_beat:
            Heartbeat(self.name, timezone.now()).save()
            queue.take_back(self.name, self._in_hand)
            self._next_beat = now + BEAT.total_seconds()
        if now >= self._next_clearing:
            queue.clear_away()
            self._next_clearing = now + CLEAR_EVERY

    def _look(self) -> None:
        self._keep_house()
        lanes = queue.lanes_with_work()
        while self.lane in lanes and len(self._in_hand) < HANDS[self.lane]:
            if not (row := queue.claim(self.lane, self.name)):
                break
            _ = get_resolver().url_patterns  # imports the whole site, before threads can race to
            self._in_hand[row.pk] = Thread(target=self._carry_out, args=(row, row.pk), daemon=True)
            self._in_hand[row.pk].start()
        if self.lane == queue.LONG:
            self.is_stopping |= not self._in_hand
        elif (self._apart is None or self._apart.poll() is not None) and queue.LONG in lanes:
            halt(self._apart)
            self._apart = launch("--long")

    def _wait(self, seconds: float) -> None:
        try:
            finished = self._bell.get(timeout=seconds)
        except Empty:
            return
        if finished:
            self._in_hand.pop(finished, None)
            self._rest_at = time.monotonic() + self._rest_after

    @property
    def _may_rest(self) -> bool:
        is_idle = not self._in_hand and (self._apart is None or self._apart.poll() is not None)
        return is_idle and time.monotonic() >= self._rest_at

    def run(self) -> None:
        """Returns when it is stopped, or once it has worked and then been idle for a while."""
        while not self.is_stopping:
            if self._may_rest:
                return
            pause = LOOK_EVERY
            try:
                self._look()
            except DatabaseError as error:
                logger.error("The worker cannot use the database, and will try again: %s", error)
                close_old_connections()
                pause = AFTER_A_FAULT
            self._wait(0 if self.is_stopping else pause)
        last = time.monotonic() + GRACE
        while self._in_hand and (left := last - time.monotonic()) > 0:
            self._wait(left)
        halt(self._apart)
        # So that any other worker takes over what is unfinished, and a check knows at once.
        Heartbeat.objects.filter(worker=self.name).update(at=timezone.now() - SILENCE)
