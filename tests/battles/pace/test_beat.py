"""Berlin's clocks go forward on 28 March 2027 at 02:00, and back on 31 October at 03:00."""

from datetime import datetime, time

import pytest

from campaigns.battles.pace.beat import Hours, SetDays, warning_time

TWICE_A_WEEK = SetDays((1, 4), time(20), "Europe/Berlin")
SMALL_HOURS = SetDays((6,), time(2, 30), "Europe/Berlin")


def utc(text):
    return datetime.fromisoformat(f"2027-{text}+00:00")


@pytest.mark.parametrize(
    ("beat", "opening", "due"),
    [
        (Hours(48), "03-27 12:00", "03-29 12:00"),
        (TWICE_A_WEEK, "03-23 19:00:05", "03-26 19:00"),
        (TWICE_A_WEEK, "03-26 19:00:05", "03-30 18:00"),
        (TWICE_A_WEEK, "10-29 18:00:05", "11-02 19:00"),
        (TWICE_A_WEEK, "03-23 07:00", "03-23 19:00"),
        (TWICE_A_WEEK, "03-23 07:01", "03-26 19:00"),
        (SMALL_HOURS, "03-25 12:00", "03-28 01:30"),
        (SMALL_HOURS, "10-28 12:00", "10-31 00:30"),
        (SMALL_HOURS, "10-31 00:30:05", "11-07 01:30"),
        (SetDays((0,), time(8), "Pacific/Auckland"), "01-03 06:00", "01-03 19:00"),
    ],
)
def test_the_deadline_keeps_to_the_zones_clock_and_leaves_12_hours(beat, opening, due):
    assert beat.after(utc(opening)) == utc(due)


def test_a_rhythm_reads_as_a_group_would_say_it():
    assert str(TWICE_A_WEEK) == "on Tuesdays and Fridays at 20:00, Berlin time"


@pytest.mark.parametrize(("due", "warned"), [("01-05 00:00", "01-04 00:00"), ("01-01 06:00", "01-01 03:00")])
def test_the_warning_comes_a_day_ahead_or_halfway(due, warned):
    assert warning_time(utc("01-01 00:00"), utc(due)) == utc(warned)
