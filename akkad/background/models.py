from datetime import timedelta

from django.db import models
from django.utils import timezone

BEAT = timedelta(seconds=20)
SILENCE = timedelta(seconds=90)  # after which a worker is taken for dead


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
