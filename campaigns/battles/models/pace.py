from datetime import time

from django.db import models

from akkad.stored.filing import Carried, LeftBehind
from campaigns.battles.models.battle import Battle
from campaigns.battles.pace.beat import Beat, Hours, SetDays
from campaigns.models import Campaign
from sheets.models import Sheet


class Rhythm(models.Model):
    """When a campaign's orders fall due, and how much of its battles plays itself."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="rhythm")
    hours = models.PositiveIntegerField(null=True)
    days = models.CharField(max_length=7, blank=True)  # a digit each; Monday is 0
    minute = models.PositiveIntegerField(default=20 * 60)  # of each of those days
    zone = models.CharField(max_length=64, default="UTC")
    when_all_in = models.BooleanField(default=False)
    at_deadline = models.BooleanField(default=False)
    other_sides = models.BooleanField(default=False)
    paused = models.BooleanField(default=False)

    in_files = Carried(
        "battles.rhythm", "campaign hours days minute zone when_all_in at_deadline other_sides paused"
    )

    def __str__(self) -> str:
        return f"Orders are due {self.beat}." if self.beat else "Phases have no set deadline."

    @property
    def at(self) -> time:
        return time(*divmod(self.minute, 60))

    @property
    def beat(self) -> Beat | None:
        if self.days:
            return SetDays(tuple(sorted({*map(int, self.days)})), self.at, self.zone)
        return Hours(self.hours) if self.hours else None

    @property
    def is_automatic(self) -> bool:
        return self.when_all_in or self.at_deadline or self.other_sides

    @property
    def is_set(self) -> bool:
        return self.is_automatic or self.beat is not None


class Clock(models.Model):
    """Whether a running battle keeps its campaign's rhythm. One without a clock waits for the GM."""

    class Stop(models.TextChoices):
        UNWOUND = "unwound", "The battle was restored or taken up again."
        FALL = "fall", "A character has fallen."
        DECIDED = "decided", "The battle is decided."
        REWOUND = "rewound", "The battle was rewound."
        SILENCE = "silence", "Nobody has posted an order for three rounds."
        REFUSED = "refused", "The phase could not be resolved. Resolve it yourself to see why."

    battle = models.OneToOneField(Battle, models.CASCADE, related_name="clock")
    stop = models.CharField(max_length=10, blank=True, default=Stop.UNWOUND)  # blank while it runs
    warning = models.DateTimeField(null=True)  # when to say that the deadline is near; None once said
    nudged = models.DateTimeField(null=True)

    in_files = LeftBehind("A restored battle waits for its GM.")

    def __str__(self) -> str:
        return self.Stop(self.stop).label if self.stop else "Running"

    @classmethod
    def after_restore(cls) -> None:
        cls.objects.all().delete()


class StandingOrder(models.Model):
    """What a character does in a phase for which it has no order. Without one, it waits."""

    sheet = models.OneToOneField(Sheet, models.CASCADE, related_name="standing_order")
    policy = models.CharField(max_length=10)  # a `tactics.Policy`
    leader = models.ForeignKey(Sheet, models.SET_NULL, null=True, related_name="+")

    in_files = Carried("battles.standingorder", "sheet policy leader")

    def __str__(self) -> str:
        return self.policy


class Narration(models.Model):
    """The GM's words for a round's post. They belong to no step, so a rewind keeps them."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="narrations")
    round = models.PositiveIntegerField()
    text = models.TextField()

    in_files = Carried("battles.narration", "battle round text")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["battle", "round"], name="one_narration_a_round")]

    def __str__(self) -> str:
        return self.text
