"""When orders fall due: so many hours after a phase opens, or on set days at one time of a zone's clock."""

from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from functools import cache
from itertools import count
from zoneinfo import ZoneInfo, available_timezones

from akkad.rules.wording import counted, listed

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MOST_HOURS = 999
LEAST_NOTICE = timedelta(hours=12)  # a set day that is nearer than this is passed over
WARNING = timedelta(hours=24)

zones = cache(available_timezones)


@dataclass(frozen=True)
class Hours:
    hours: int

    def __post_init__(self) -> None:
        if not 0 < self.hours <= MOST_HOURS:
            raise ValueError(f"a phase lasts from 1 to {MOST_HOURS} hours")

    def __str__(self) -> str:
        return f"{counted(self.hours, 'hour')} after the company's phase opens"

    def after(self, opening: datetime) -> datetime:
        return opening.astimezone(UTC) + timedelta(hours=self.hours)


@dataclass(frozen=True)
class SetDays:
    days: tuple[int, ...]  # Monday is 0
    at: time
    zone: str

    def __post_init__(self) -> None:
        if not self.days or not set(self.days) <= set(range(len(WEEKDAYS))) or self.zone not in zones():
            raise ValueError("a rhythm's days or time zone are not known")

    def __str__(self) -> str:
        is_daily, place = len(self.days) == len(WEEKDAYS), self.zone.rpartition("/")[2].replace("_", " ")
        days = "every day" if is_daily else "on " + listed(f"{WEEKDAYS[day]}s" for day in self.days)
        return f"{days} at {self.at:%H:%M}, {place} time"

    def after(self, opening: datetime) -> datetime:
        """A time that the clocks skip comes an hour later, and one that they repeat comes the first time."""
        zone = ZoneInfo(self.zone)
        dates = (opening.astimezone(zone).date() + timedelta(days=ahead) for ahead in count())
        slots = (datetime.combine(day, self.at, zone) for day in dates if day.weekday() in self.days)
        return next(due for slot in slots if (due := slot.astimezone(UTC)) - opening >= LEAST_NOTICE)


Beat = Hours | SetDays


def warning_time(now: datetime, deadline: datetime) -> datetime:
    """A day ahead, or halfway to a deadline that is less than two days off."""
    return deadline - min(WARNING, (deadline - now) / 2)
