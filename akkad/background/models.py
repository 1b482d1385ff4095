from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.core import checks
from django.db import DatabaseError, models
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

BEAT = timedelta(seconds=20)
SILENCE = timedelta(seconds=90)  # after which a worker is taken for dead
STOPPED = "No worker is running, so no notice is sent and no deadline is kept."


class HeartbeatQuerySet(models.QuerySet["Heartbeat"]):
    def recent(self) -> "HeartbeatQuerySet":
        return self.filter(at__gt=timezone.now() - SILENCE)


class Heartbeat(models.Model):
    worker = models.CharField(max_length=64, primary_key=True)
    at = models.DateTimeField()

    objects = HeartbeatQuerySet.as_manager()

    def __str__(self) -> str:
        return self.worker

    @classmethod
    def after_restore(cls) -> None:
        cls.objects.all().delete()


def has_stopped() -> bool:
    """No worker is alive, though there has been one, or there is work for one."""
    with suppress(DatabaseError):  # a site that has never run has no tables yet
        beats = Heartbeat.objects
        return not beats.recent().exists() and (beats.exists() or DBTaskResult.objects.ready().exists())
    return False


@checks.register("worker", deploy=True)
def stopped_worker(**ignored: Any) -> list[checks.CheckMessage]:
    advice = f"{STOPPED} Start `akkad serve` or `akkad worker`."
    return [checks.Warning(advice, id="akkad.W101")] if has_stopped() else []
