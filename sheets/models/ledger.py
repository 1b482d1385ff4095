from django.conf import settings
from django.db import models

from sheets.models.party import Party
from sheets.models.sheet import Sheet


class Act(models.Model):
    """One thing that somebody did. Its words are written once, so history never changes with today's data."""

    class Kind(models.TextChoices):
        APPROVAL = "approval", "Approvals"
        CAMPAIGN = "campaign", "Campaign and members"
        CHAPTER = "chapter", "Chapters"
        RESULT = "result", "Chapter results"
        EQUIP = "equip", "Equipping"
        UNDO = "undo", "Undo and redo"

    party = models.ForeignKey(Party, models.CASCADE, related_name="acts")
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    actor_name = models.CharField(max_length=150)
    kind = models.CharField(max_length=12)
    sentence = models.TextField()
    details = models.JSONField(default=list)
    note = models.TextField(blank=True)
    rolls = models.JSONField(default=list)
    batch = models.UUIDField(db_index=True)  # the form that was sent: shared by the rows of one grid
    undone = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [models.Index(fields=["party", "-id"])]

    def __str__(self) -> str:
        return self.sentence

    @property
    def is_reversible(self) -> bool:
        return self.kind not in (self.Kind.CAMPAIGN, self.Kind.CHAPTER, self.Kind.UNDO)


class Change(models.Model):
    act = models.ForeignKey(Act, models.CASCADE, related_name="changes")
    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="changes")
    before = models.JSONField()
    after = models.JSONField()

    def __str__(self) -> str:
        return f"{self.sheet}: {self.act}"


class Roll(models.Model):
    """A die, stored the first time that it is asked for, so that undoing never rerolls."""

    party = models.ForeignKey(Party, models.CASCADE, related_name="rolls")
    scope = models.CharField(max_length=60)
    purpose = models.CharField(max_length=200)
    label = models.CharField(max_length=300)
    sides = models.PositiveIntegerField()
    result = models.PositiveIntegerField()
    seal = models.CharField(max_length=64)  # the SHA-256 of the secret that made it
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["party", "scope", "purpose", "sides"], name="rolled_once")
        ]

    def __str__(self) -> str:
        return f"{self.label}: {self.result}"

    @property
    def key(self) -> str:
        return f"{self.scope}/{self.purpose}/d{self.sides}"
