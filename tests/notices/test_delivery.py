from datetime import UTC, datetime, time, timedelta

import pytest
import time_machine
from django.db import transaction
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from akkad.accounts.models import User
from akkad.background import queue
from akkad.background.models import Heartbeat
from akkad.hosting.restoring import forget_the_moment
from campaigns.notices.channel import Failed, Gone, RetryAfter, Sent
from campaigns.notices.delivery import deliver, post, send_test
from campaigns.notices.models import Kind, Notice, Outlet, Parcel, Preferences
from campaigns.notices.telling import tell, withdraw
from sheets.models import Member, Party

pytestmark = pytest.mark.django_db
NOON = datetime(2027, 3, 13, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(NOON, tick=False) as clock:
        yield clock


@pytest.fixture
def wait(clock):
    def wait(**span):
        clock.shift(timedelta(**span))
        queue.run_due()

    return wait


@pytest.fixture
def seat():
    user = User.objects.create(username="Player")
    return Member.objects.create(party=Party.objects.create(name="Uruk"), user=user)


@pytest.fixture
def loft(pigeon, seat):
    return pigeon.loft(seat.user)


def say(seat, text, kind=Kind.ORDER, topic="", by=None, **more):
    tell(seat.party_id, [Notice(user=seat.user, kind=kind, text=text, url="/", topic=topic)], by, **more)


def test_notices_that_wait_together_make_one_message_with_the_most_pressing_first(seat, loft, pigeon, wait):
    say(seat, "Wounded.", Kind.HARM, wait=timedelta(hours=6))
    wait(hours=1)
    say(seat, "Your order.")
    wait(seconds=59)
    assert pigeon.sent == []
    wait(seconds=1)
    wait(days=1)
    assert pigeon.sent == [("Player", ["Your order.", "Wounded."])]
    assert not DBTaskResult.objects.exists()


def test_nobody_hears_of_their_own_act_or_of_a_campaign_that_they_left(seat):
    say(seat, "Yours.", by=seat.user_id)
    seat.delete()
    say(seat, "Not yours any more.")
    assert not Notice.objects.exists()


def test_a_notice_and_its_task_fall_with_the_act(seat):
    with transaction.atomic():
        say(seat, "Never.")
        transaction.set_rollback(True)
    assert (Notice.objects.count(), DBTaskResult.objects.count()) == (0, 0)


def test_a_newer_notice_on_a_topic_replaces_the_older(seat):
    say(seat, "Round 1.", topic="order")
    say(seat, "Round 2.", topic="order")
    assert [str(one) for one in Notice.objects.all()] == ["Round 2."]


@pytest.mark.parametrize("how", ["withdrawn", "read", "muted", "left", "restored"])
def test_a_notice_that_goes_stale_between_tries_is_not_sent(seat, loft, pigeon, wait, how):
    pigeon.answers = [Failed("Fog.")]
    say(seat, "Your order.", topic="order")
    wait(minutes=1)
    {
        "withdrawn": lambda: withdraw(seat.party_id, "order"),
        "read": lambda: Notice.objects.update(is_read=True),
        "muted": lambda: Preferences.objects.create(user=seat.user, muted={"pigeon": ["order"]}),
        "left": seat.delete,
        "restored": forget_the_moment,
    }[how]()
    wait(hours=1)
    assert (len(pigeon.tried), pigeon.sent, Parcel.objects.count()) == (1, [], 0)


def test_failures_back_off_and_are_shown_until_one_gets_through(seat, loft, pigeon, wait):
    pigeon.answers = [Failed("Fog.")] * 3
    say(seat, "Your order.")
    tries = []
    for seconds in (60, 29, 1, 59, 1, 119):
        wait(seconds=seconds)
        tries.append(len(pigeon.tried))
    assert tries == [1, 1, 2, 2, 3, 3]
    assert (Outlet.objects.get().keeps_failing, Outlet.objects.get().fault) == (True, "Fog.")
    wait(seconds=1)
    assert (len(pigeon.sent), Outlet.objects.get().keeps_failing) == (1, False)


def test_a_pause_that_is_asked_for_holds_even_a_test_back_and_is_no_failure(loft, pigeon, wait):
    pigeon.answers = [RetryAfter(90)]
    post(loft, {"round": 1})
    wait(seconds=0)
    send_test(loft)
    wait(seconds=89)
    assert (len(pigeon.tried), Outlet.objects.get().failures) == (1, 0)
    wait(seconds=1)
    assert [one.payload for one in pigeon.tried] == [{"round": 1}, {"round": 1}, {"test": True}]


def test_a_dead_address_is_forgotten_and_its_owner_is_told(seat, loft, pigeon, wait):
    pigeon.answers = [Gone("The loft is empty.")]
    for text in ("First.", "Second."):
        say(seat, text)
        wait(minutes=1)
    loft.refresh_from_db()
    assert (len(pigeon.tried), loft.address, loft.keeps_failing) == (1, "", True)


def test_a_message_that_can_never_be_taken_does_not_hold_up_the_next(loft, pigeon, wait):
    pigeon.answers = [Failed("Too heavy.", is_final=True), Sent()]
    post(loft, {"round": 1})
    post(loft, {"round": 2})
    wait(seconds=0)
    assert [one.payload["round"] for one in pigeon.tried] == [1, 2]


def test_a_message_is_given_up_after_three_days(loft, pigeon, wait):
    pigeon.answers = [Failed("Fog.")] * 9
    post(loft, {"round": 1})
    wait(seconds=0)
    wait(days=3, seconds=1)
    assert (Parcel.objects.count(), DBTaskResult.objects.count()) == (0, 0)


def test_a_channel_that_raises_fails_without_its_address_in_the_log(loft, pigeon, wait, caplog):
    def crash():
        raise OSError(loft.address)

    pigeon.answers = [crash]
    send_test(loft)
    wait(seconds=0)
    assert "OSError" in caplog.text
    assert loft.address not in caplog.text + Outlet.objects.get().fault
    wait(seconds=30)
    assert len(pigeon.sent) == 1


def test_quiet_hours_end_by_the_readers_clock_on_the_night_that_it_changes(seat, loft, pigeon, wait, clock):
    User.objects.update(time_zone="America/New_York")
    Preferences.objects.create(user=seat.user, quiet_from=time(22), quiet_until=time(8))
    clock.move_to(datetime(2027, 3, 14, 4, tzinfo=UTC))  # 23:00 there; 08:00 will be 12:00 UTC, not 13:00
    say(seat, "Your order.")
    wait(hours=7, minutes=59)
    assert pigeon.sent == []
    wait(minutes=1)
    assert len(pigeon.sent) == 1


def test_a_second_worker_keeps_off_an_outlet_that_is_being_sent_to(loft, pigeon, wait):
    def meanwhile():
        deliver.enqueue(loft.pk)
        queue.run_due()
        return Sent()

    pigeon.answers = [meanwhile]
    send_test(loft)
    wait(seconds=0)
    wait(minutes=1)
    assert len(pigeon.tried) == 1


def test_a_dead_workers_task_is_taken_up_again_and_a_live_ones_is_not(loft, pigeon, wait):
    send_test(loft)
    Heartbeat.objects.create(worker="first", at=timezone.now())
    Outlet.objects.update(held_by=queue.claim(queue.QUICK, "first").task_result.id)
    for seconds, sent in ((89, 0), (1, 1)):
        wait(seconds=seconds)
        queue.take_back()
        wait(seconds=0)
        assert len(pigeon.sent) == sent
