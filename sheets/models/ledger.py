from django.conf import settings
from django.db import models

from akkad.stored.filing import Carried
from akkad.stored.text import Decoder, Encoder
from sheets.models.party import Party
from sheets.models.sheet import Sheet


class Act(models.Model):
    """One thing that somebody did. Its words are written once, so history never changes with today's data."""

    class Kind(models.TextChoices):
        APPROVAL = "approval", "Approvals"
        CAMPAIGN = "campaign", "Campaign and members"
        CHAPTER = "chapter", "Chapters"
        RESULT = "result", "Chapter results"
        AWARD = "award", "Awards"
        FIGHT = "fight", "Fights"
        EQUIP = "equip", "Equipping"
        PURCHASE = "purchase", "Purchases"
        SHOP = "shop", "Sales and repairs"
        TRADE = "trade", "Gifts and the store"
        PERK = "perk", "Work between chapters"
        MILESTONE = "milestone", "Trait picks and swaps"
        CORRECTION = "correction", "Corrections and rerolls"
        STANDING = "standing", "Benching, death and revival"
        RULES = "rules", "Rules, homebrew and stock"
        ROLL = "roll", "Table rolls"
        COUNTRY = "country", "The country"
        UNDO = "undo", "Undo and redo"

    party = models.ForeignKey(Party, models.CASCADE, related_name="acts")
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    actor_name = models.CharField(max_length=150)
    kind = models.CharField(max_length=12)
    sentence = models.TextField()
    details = models.JSONField(default=list)
    note = models.TextField(blank=True)
    aside = models.TextField(blank=True)  # for the GMs and the player alone, so never in the log
    rolls = models.JSONField(default=list)
    batch = models.UUIDField(db_index=True)  # the form that was sent: shared by the rows of one grid
    on_own = models.BooleanField(default=False)  # a GM changed a character of their own
    undone = models.BooleanField(default=False)
    undone_in = models.UUIDField(null=True)  # the batch of the undo, all of which one redo brings back
    created = models.DateTimeField(auto_now_add=True)

    in_files = Carried(
        "sheets.act",
        "party actor_name kind sentence details note aside rolls batch on_own undone undone_in created",
        left="actor",
    )

    class Meta:
        indexes = [models.Index(fields=["party", "-id"])]

    def __str__(self) -> str:
        return self.sentence

    @property
    def is_reversible(self) -> bool:
        return self.kind not in FINAL_KINDS


# These change no sheet, or only as part of an undo. Each is taken back by doing the opposite.
FINAL_KINDS = {Act.Kind.CAMPAIGN, Act.Kind.CHAPTER, Act.Kind.RULES, Act.Kind.ROLL, Act.Kind.UNDO}


class Change(models.Model):
    act = models.ForeignKey(Act, models.CASCADE, related_name="changes")
    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="changes")
    before = models.JSONField(encoder=Encoder, decoder=Decoder)
    after = models.JSONField(encoder=Encoder, decoder=Decoder)
    is_news = models.BooleanField(default=False)  # an undo or redo that the sheet's player has yet to read

    in_files = Carried("sheets.change", "act sheet before after is_news", bulky=True)

    class Meta:
        indexes = [models.Index(fields=["sheet"], condition=models.Q(is_news=True), name="unread_changes")]

    def __str__(self) -> str:
        return f"{self.sheet}: {self.act}"


def key_of(scope: str, purpose: str, sides: int) -> str:
    return f"{scope}/{purpose}/d{sides}"


class Roll(models.Model):
    """A die, stored the first time that it is asked for, so that undoing never rerolls."""

    party = models.ForeignKey(Party, models.CASCADE, related_name="rolls")
    scope = models.CharField(max_length=60)
    purpose = models.CharField(max_length=200)
    label = models.CharField(max_length=300)
    sides = models.PositiveIntegerField()
    result = models.PositiveIntegerField()
    seal = models.CharField(max_length=64)  # the SHA-256 of the secret that made it
    ref = models.CharField(max_length=16)  # its permalink, which follows from its key
    veiled = models.BooleanField(default=False)  # its label would give away a GM's secret
    created = models.DateTimeField(auto_now_add=True)

    in_files = Carried("sheets.roll", "party scope purpose label sides result seal ref veiled created")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["party", "scope", "purpose", "sides"], name="rolled_once")
        ]
        indexes = [models.Index(fields=["party", "ref"]), models.Index(fields=["party", "seal"])]

    def __str__(self) -> str:
        return f"{self.label}: {self.result}"

    @property
    def key(self) -> str:
        return key_of(self.scope, self.purpose, self.sides)


class RevealedSecret(models.Model):
    """A dice secret that has been given up, so that anyone can check its rolls."""

    party = models.ForeignKey(Party, models.CASCADE, related_name="revealed_secrets")
    secret = models.CharField(max_length=64)
    seal = models.CharField(max_length=64)
    occasion = models.CharField(max_length=200)
    created = models.DateTimeField(auto_now_add=True)

    in_files = Carried("sheets.revealedsecret", "party secret seal occasion created")

    def __str__(self) -> str:
        return self.occasion
