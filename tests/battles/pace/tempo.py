"""A battle with a rhythm, and a calendar to turn."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from akkad.background.queue import run_due
from campaigns.notices.models import Notice
from tests.battles.war import begin, state_of, url
from tests.company import fresh, press

MONDAY_NOON = datetime(2027, 3, 22, 12, tzinfo=UTC)
ALL_BY_ITSELF = {"when_all_in": "on", "at_deadline": "on", "other_sides": "on"}
# Alicia deploys at A-1, and Gericht at B-1. The bandit is out of everyone's reach, and stays there.
QUIET = """
Name: The tin road
@ . . . . . . . . . . . . . . .
@ . . . . . . . . . . . . . . .
. . . . . . . . . . . . . . . .
Enemy B-16: Bandit, hold
"""


class War:
    def __init__(self, browse, calendar, campaign, sheets, **users):
        self._browse, self._calendar, self._users = browse, calendar, users
        self.campaign, self.sheets, self.battle = campaign, sheets, None

    def __getattr__(self, who):
        """Signed in afresh, since weeks go by."""
        return self._browse(self._users[who])

    def arrange(self, client, what, **fields):
        return press(client, f"/campaigns/{self.campaign.pk}/pace/{what}/", **fields)

    def set_rhythm(self, **fields):
        return self.arrange(self.gm, "rhythm", **{"kind": "hours", "hours": 48} | fields)

    def begin(self, text=QUIET, **rhythm):
        if rhythm:
            assert self.set_rhythm(**rhythm).status_code == 302
        self.battle = begin(self._users["gm"], self.campaign, *self.sheets, text=text)
        return self.battle

    def tap(self, do):
        return press(self.gm, url(self.battle, "clock/"), do=do)

    def wait(self, **time):
        self._calendar.shift(timedelta(**time))
        run_due()

    @property
    def turn(self):
        state = state_of(self.battle)
        return state.round, state.phase

    @property
    def hours_left(self):
        deadline = fresh(self.battle).deadline
        return deadline and (deadline - datetime.now(UTC)) / timedelta(hours=1)

    def told(self, who, *kinds):
        notices = Notice.objects.filter(user=self._users[who], kind__in=kinds).order_by("pk")
        return [notice.text for notice in notices]


@pytest.fixture
def war(browse, gm, player, teammate, campaign, chapter, alicia, gericht):
    with time_machine.travel(MONDAY_NOON, tick=False) as calendar:
        yield War(browse, calendar, campaign, (alicia, gericht), gm=gm, player=player, teammate=teammate)
