from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Self

from django.conf import settings
from django.db import models
from django.utils import timezone

from akkad.stored.filing import LeftBehind
from sheets.models import Party, Sheet, Status

TEST = {"test": True}
KEEPS_FAILING = 3  # tries in a row


class Kind(models.TextChoices):
    """In the order in which a message lists them."""

    ORDER = "order", "Your order or turn is wanted"
    DEADLINE = "deadline", "The deadline is near"
    RETURNED = "returned", "Your order came back"
    DEPUTY = "deputy", "You were named a deputy"
    MENTION = "mention", "You were mentioned in table talk"
    HARM = "harm", "You were wounded or fell"
    REVIEW = "review", "Your sheet was approved or sent back"
    LEVEL = "level", "You gained a level or have a pick"
    CHAPTER = "chapter", "A chapter opened or closed"
    UNDO = "undo", "An undo touched your sheet"
    WAITING = "waiting", "A sheet or country waits"
    ALL_IN = "all_in", "All orders are in, or play waits for you"
    OBJECTIVE = "objective", "An objective is met"
    FAULT = "fault", "A channel keeps failing"  # for the inbox alone


FOR_GMS = (Kind.WAITING, Kind.ALL_IN, Kind.OBJECTIVE)
OF_MAPS = (Kind.DEADLINE, Kind.RETURNED, Kind.DEPUTY, Kind.MENTION, Kind.OBJECTIVE)  # Akkad's battles alone
OF_BATTLES = (Kind.ORDER, Kind.ALL_IN)  # a tracker's too


class Notices(models.QuerySet["Notice"]):
    def standing(self) -> Self:
        """A sheet can leave the GM's queue from its builder, which knows nothing of notices."""
        waits = models.Q(while_waiting__status=Status.SUBMITTED, while_waiting__party=models.F("party"))
        return self.filter(models.Q(while_waiting=None) | waits)


class Notice(models.Model):
    """One sentence for one person. It is worded once, from what they may know."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices")
    party = models.ForeignKey(Party, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=12)
    text = models.TextField()
    url = models.CharField(max_length=200)  # a path on this site
    topic = models.CharField(max_length=120, blank=True)  # by which it is withdrawn or replaced
    while_waiting = models.ForeignKey(Sheet, models.CASCADE, null=True, related_name="+")
    created = models.DateTimeField(default=timezone.now)
    is_read = models.BooleanField(default=False)
    due = models.DateTimeField(null=True)  # when it goes to the channels; None once it has

    in_files = LeftBehind("It was for one account, at one time.")

    objects = Notices.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["user"], condition=models.Q(is_read=False), name="unread_notices"),
            models.Index(fields=["due"], condition=models.Q(due__isnull=False), name="unsent_notices"),
        ]

    def __str__(self) -> str:
        return self.text

    @classmethod
    def after_restore(cls) -> None:
        cls.objects.exclude(due=None).update(due=None)


class Preferences(models.Model):
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="notice_preferences"
    )
    muted = models.JSONField(default=dict)  # the kinds that a channel is not to carry, by its name
    quiet_from = models.TimeField(null=True, blank=True)  # in the user's zone
    quiet_until = models.TimeField(null=True, blank=True)

    in_files = LeftBehind("Accounts are one site's own.")

    def __str__(self) -> str:
        return f"The preferences of {self.user}"

    def wants(self, kind: str, channel: str) -> bool:
        return kind not in self.muted.get(channel, ())

    def after_quiet(self, moment: datetime) -> datetime:
        """The moment itself, or the end of the quiet hours in which it falls."""
        start, end, local = self.quiet_from, self.quiet_until, moment.astimezone(self.user.zone)
        if start is None or end is None:
            return moment
        if not (start <= local.time() < end if start <= end else not end <= local.time() < start):
            return moment
        day = local.date() + timedelta(days=local.time() >= end)
        # In the hour that a clock repeats, the end may have passed once already.
        return max(moment, datetime.combine(day, end, self.user.zone).astimezone(UTC))


class Outlet(models.Model):
    """One place that a channel sends to: a person's mailbox or browser, or a campaign's webhook."""

    channel = models.CharField(max_length=12)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="outlets")
    party = models.ForeignKey(Party, models.CASCADE, null=True, related_name="outlets")
    label = models.CharField(max_length=254)  # what its owner sees
    address = models.TextField()  # a secret: for no page, log or file but a backup
    data = models.JSONField(default=dict)  # the channel's own
    created = models.DateTimeField(auto_now_add=True)
    last_sent = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0)  # in a row
    fault = models.CharField(max_length=300, blank=True)
    is_gone = models.BooleanField(default=False)  # kept only to tell its owner so
    rests_until = models.DateTimeField(null=True)
    held_by = models.CharField(max_length=36, blank=True)  # the task that is sending to it

    in_files = LeftBehind("Its address is a secret.")

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(user=None) ^ models.Q(party=None), name="outlet_has_one_owner"
            )
        ]

    def __str__(self) -> str:
        return self.label

    @property
    def topic(self) -> str:
        return f"outlet {self.pk}"

    @cached_property
    def is_testing(self) -> bool:
        return self.parcels.filter(payload=TEST).exists()

    @property
    def keeps_failing(self) -> bool:
        return self.is_gone or self.failures >= KEEPS_FAILING


class Parcel(models.Model):
    """Something that an outlet has yet to take: a notice, or a payload that only its channel reads."""

    outlet = models.ForeignKey(Outlet, models.CASCADE, related_name="parcels")
    # Unconstrained, so that withdrawing a notice can never clash with the worker that is packing it.
    notice = models.ForeignKey(Notice, models.DO_NOTHING, null=True, db_constraint=False, related_name="+")
    payload = models.JSONField(default=dict)
    created = models.DateTimeField(default=timezone.now)

    in_files = LeftBehind("A restored campaign sends nothing old.")

    def __str__(self) -> str:
        return f"For {self.outlet}"

    @classmethod
    def after_restore(cls) -> None:
        cls.objects.all().delete()
