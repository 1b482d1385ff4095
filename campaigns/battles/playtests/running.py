"""The worker's part of a playtest. It writes to the playtest's own rows and to nothing else."""

import logging
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import timedelta
from functools import partial
from itertools import islice

from django.db import DatabaseError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django_tasks import task

from akkad.background.queue import LONG
from akkad.rules.battle.orders import Order
from akkad.rules.battle.playtest import Findings, Runner, Tally, seeds, steps
from akkad.rules.battle.playtest.run import Player
from akkad.rules.battle.state import Battle as State
from akkad.rules.battle.tactics.company import StandIn
from akkad.rules.rulebook import Rulebook
from akkad.stored import FINDINGS
from campaigns.battles.models import Playtest, PlaytestStep

MOST_MINUTES = 5
MOST_TRIES = 3
MOST_KEPT, MOST_WATCHABLE, LONGEST_WATCH = 30, 5, 300  # playtests, playtests and phases
REPORT_EVERY = timedelta(seconds=1)
# With the same dice each time, a difference between two playtests comes from what was changed.
SEED = 0

OUT_OF_TIME = f"It stopped at the limit of {MOST_MINUTES} minutes' work."
TOO_LARGE = f"Not one run ended in {MOST_MINUTES} minutes. Try it with fewer units, or a shorter objective."
KILLED = f"The worker stopped {MOST_TRIES} times while playing it. Ask the site's host to look at the log."
FAULT = "A fault stopped it, and is in the site's log."

logger = logging.getLogger(__name__)


class Unwanted(Exception):
    """It was cancelled, or another worker has taken it over."""


class OutOfTime(Exception):
    pass


class Watchful(StandIn):
    """It looks up between rounds, since one run on a large map may be long."""

    def __init__(self, look_up: Callable[[], None]) -> None:
        super().__init__()
        self._look_up = look_up

    def __call__(self, battle: State, book: Rulebook) -> list[Order]:
        self._look_up()
        return super().__call__(battle, book)


class Trial:
    """One worker's try at a playtest."""

    def __init__(self, playtest: Playtest, limit: timedelta) -> None:
        self.playtest, self.book, self.tally = playtest, playtest.campaign.party.book, Tally(playtest.start)
        self._reported = timezone.now()
        self._until = self._reported + limit

    @property
    def row(self) -> QuerySet[Playtest]:
        return Playtest.objects.filter(pk=self.playtest.pk, running=True, tries=self.playtest.tries)

    def _look_up(self, is_timed: bool) -> None:
        if (now := timezone.now()) - self._reported >= REPORT_EVERY:
            self._reported = now
            if not self.row.update(done=self.tally.runs):
                raise Unwanted
        if is_timed and now >= self._until:
            raise OutOfTime

    def _player(self, is_timed: bool) -> Player:
        return Watchful(partial(self._look_up, is_timed))

    def _to_watch(self, findings: Findings) -> Iterator[PlaytestStep]:
        for run, seed in zip(PlaytestStep.Run, (findings.typical, findings.worst), strict=True):
            played = steps(self.playtest.start, self.book, seed, self._player(is_timed=False))
            for number, step in enumerate(islice(played, LONGEST_WATCH), 1):
                row = PlaytestStep(playtest=self.playtest, run=run, number=number)
                row.state, row.events = step.battle, step.events
                yield row

    def stop(self, note: str) -> None:
        self.row.update(running=False, note=note)

    def play(self) -> None:
        playtest, tally = self.playtest, self.tally
        with suppress(OutOfTime):
            runner = Runner(playtest.start, self.book, self._player(is_timed=True))
            for seed in seeds(SEED, playtest.runs):
                self._look_up(is_timed=True)
                tally.add(runner.play(seed))
        if not tally.runs:
            self.stop(TOO_LARGE)
            return
        findings, note = tally.findings, OUT_OF_TIME if tally.runs < playtest.runs else ""
        packed, to_watch = zlib.compress(FINDINGS.dumps(findings)), list(self._to_watch(findings))
        with transaction.atomic():
            if self.row.update(running=False, done=tally.runs, note=note, packed_findings=packed):
                PlaytestStep.objects.bulk_create(to_watch, batch_size=50)
                _make_room(playtest.campaign_id)


def _make_room(campaign_id: int) -> None:
    latest = list(Playtest.objects.filter(campaign=campaign_id).order_by("-pk").values_list("pk", flat=True))
    PlaytestStep.objects.filter(playtest__in=latest[MOST_WATCHABLE:]).delete()
    Playtest.objects.filter(pk__in=latest[MOST_KEPT:]).delete()


def take_up(playtest_id: int, limit: timedelta = timedelta(minutes=MOST_MINUTES)) -> Trial | None:
    """From the beginning, whatever an earlier try had done."""
    wanted = Playtest.objects.filter(pk=playtest_id, running=True)
    with transaction.atomic():
        wanted.filter(tries__gte=MOST_TRIES).update(running=False, note=KILLED)
        wanted.update(tries=F("tries") + 1, done=0)
        playtest = wanted.select_related("campaign__party").first()
    return Trial(playtest, limit) if playtest else None


@task(queue_name=LONG)
def run_playtest(playtest_id: int) -> None:
    if trial := take_up(playtest_id):
        try:
            trial.play()
        except Unwanted:
            pass
        except DatabaseError:
            raise  # to be tried again
        except Exception:
            # The same dice would meet the same fault.
            logger.exception("Playtest %s failed.", playtest_id)
            trial.stop(FAULT)
