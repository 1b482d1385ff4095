"""Real workers: two at once, and one that is killed in mid-delivery."""

import subprocess
from collections import Counter
from contextlib import ExitStack

import pytest
from django.db import transaction
from django_tasks_db.models import DBTaskResult

from akkad.accounts.models import User
from akkad.background.models import Heartbeat
from campaigns.notices.models import Kind, Notice, Outlet, Parcel
from campaigns.notices.telling import tell
from sheets.models import Member, Party
from tests.notices.errands import until
from tests.server import AKKAD, host_environment

pytestmark = pytest.mark.django_db(transaction=True)
PEOPLE, ROUNDS = 20, 20


@pytest.fixture
def post_bag(tmp_path):
    (path := tmp_path / "bag").touch()
    return path


@pytest.fixture
def say(settings, post_bag):
    """say(3) tells everyone of round 3, and gives the lines."""
    settings.AKKAD_NOTICE_DELAY = 0
    party = Party.objects.create(name="Uruk")
    users = [User.objects.create(username=f"player {number}") for number in range(PEOPLE)]
    for user in users:
        Member.objects.create(party=party, user=user)
        Outlet.objects.create(channel="courier", user=user, label=user.username, address=str(post_bag))

    @transaction.atomic
    def to_all(round):
        notices = [
            Notice(user=user, kind=Kind.ORDER, text=f"{user}, round {round}", url="/") for user in users
        ]
        tell(party.pk, notices, None)
        return [*map(str, notices)]

    return to_all


@pytest.fixture
def start(tmp_path, site):
    environment = host_environment(tmp_path, **site, DJANGO_SETTINGS_MODULE="tests.notices.courier_settings")
    with ExitStack() as stack:

        def a_worker():
            worker = stack.enter_context(subprocess.Popen([*AKKAD, "worker"], env=environment))
            stack.callback(worker.terminate)
            return worker

        yield a_worker


def delivered(post_bag):
    until(lambda: not DBTaskResult.objects.exists())
    assert not Parcel.objects.exists()
    return [line.split(" ", 1) for line in post_bag.read_text().splitlines()]


def test_two_workers_at_once_send_each_notice_once(say, start, post_bag):
    workers, said = {str(start().pid) for _ in range(2)}, []
    until(lambda: Heartbeat.objects.count() == 2)
    for round in range(ROUNDS):
        said += say(round)
        until(lambda round=round: f"round {round}\n" in post_bag.read_text())
    lines = delivered(post_bag)
    assert sorted(text for _, text in lines) == sorted(said)
    assert {pid for pid, _ in lines} == workers


def test_a_worker_killed_in_mid_delivery_loses_nothing_and_repeats_only_that(say, start, post_bag):
    (hold := post_bag.with_suffix(".held")).touch()
    worker, said = start(), say(1)
    until(lambda: post_bag.read_text().count("\n") == 4)  # one for each of its threads
    worker.kill()
    worker.wait()
    in_mid_send = [line.split(" ", 1)[1] for line in post_bag.read_text().splitlines()]
    hold.unlink()
    start()
    assert Counter(text for _, text in delivered(post_bag)) == Counter(said + in_mid_send)
