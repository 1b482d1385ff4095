"""A channel that keeps what it is given, and answers as the test says."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from akkad.background.queue import run_due
from campaigns.notices.channel import CHANNELS, Channel, Sent
from campaigns.notices.models import Outlet


class Pigeon(Channel):
    name, label = "pigeon", "Pigeon"

    def __init__(self):
        self.answers, self.tried, self.sent = [], [], []

    def send(self, outlet, message):
        self.tried.append(message)
        answer = self.answers.pop(0) if self.answers else Sent()
        answer = answer() if callable(answer) else answer
        if answer == Sent():
            self.sent.append((outlet.label, message.lines))
        return answer

    def loft(self, user):
        return Outlet.objects.create(channel=self.name, user=user, label=user.username, address="secret-loft")


def heard(user):
    """The inbox, oldest first, which this empties."""
    theirs = list(user.notices.standing().order_by("pk").values_list("text", "url"))
    user.notices.all().delete()
    return theirs


def texts(user):
    return [str(notice) for notice in user.notices.standing().order_by("pk")]


def work(**later):
    """Runs the tasks that are due, as a worker would after that long."""
    with time_machine.travel(timezone.now() + timedelta(**later)):
        return run_due()


@pytest.fixture
def pigeon(monkeypatch):
    monkeypatch.setitem(CHANNELS, Pigeon.name, Pigeon())
    return CHANNELS[Pigeon.name]
