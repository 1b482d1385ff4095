import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse

from akkad.rules.catalogue import Gear, Trait
from akkad.stored import PROPOSAL
from akkad.stored.filing import Carried, LeftBehind
from sheets.models import Act, Party, Sheet


class Campaign(models.Model):
    party = models.OneToOneField(Party, models.CASCADE, primary_key=True, related_name="campaign")
    description = models.TextField(blank=True)
    thread_url = models.URLField(max_length=500, blank=True)
    finds = models.JSONField(default=dict)  # what a Scavenger turns up, where the GM has named it
    created = models.DateTimeField(auto_now_add=True)

    in_files = Carried("campaigns.campaign", "party description thread_url finds created")

    def __str__(self) -> str:
        return self.party.name

    def get_absolute_url(self) -> str:
        return reverse("campaigns:campaign", args=[self.pk])


def new_token() -> str:
    return secrets.token_urlsafe(18)


class Invitation(models.Model):
    """A link that anyone may use to join as a player, until it is revoked."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    revoked = models.BooleanField(default=False)

    in_files = LeftBehind("A link is one site's own.")

    def __str__(self) -> str:
        return f"Invitation to {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("campaigns:join", args=[self.token])


class Claim(models.Model):
    """A restored character or proposal that waits for its player. One player's claims share a token."""

    sheet = models.OneToOneField(Sheet, models.CASCADE, null=True, related_name="claim")
    proposal = models.OneToOneField("Proposal", models.CASCADE, null=True, related_name="claim")
    player = models.CharField(max_length=150)
    token = models.CharField(max_length=32, db_index=True)

    in_files = LeftBehind("Its player's name goes with what is claimed.")

    def __str__(self) -> str:
        return self.player

    @classmethod
    def of(cls, party_id: int) -> models.QuerySet["Claim"]:
        return cls.objects.filter(models.Q(sheet__party=party_id) | models.Q(proposal__campaign=party_id))

    @property
    def campaign_id(self) -> int | None:
        return self.proposal.campaign_id if self.proposal else self.sheet.party_id if self.sheet else None

    @property
    def subject(self) -> str:
        if self.sheet:
            return f"the rebuild of {self.sheet}" if self.sheet.rebuilds_id else str(self.sheet)
        return f"the proposal of {self.proposal}"


class Review(models.Model):
    """One step in a sheet's way to approval, with the sheet as it was at that step."""

    class Step(models.TextChoices):
        SUBMITTED = "submitted", "Submitted"
        WITHDRAWN = "withdrawn", "Withdrawn"
        RETURNED = "returned", "Sent back"
        APPROVED = "approved", "Approved"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="reviews")
    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="reviews")
    step = models.CharField(max_length=10, choices=Step)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    by_name = models.CharField(max_length=150)
    comment = models.TextField(blank=True)
    asks_exception = models.BooleanField(default=False)
    seen = models.JSONField()
    act = models.ForeignKey(Act, models.CASCADE, null=True, related_name="+")  # holds the waivers
    created = models.DateTimeField(auto_now_add=True)

    in_files = Carried(
        "campaigns.review", "campaign sheet step by_name comment asks_exception seen act created", left="by"
    )

    def __str__(self) -> str:
        return f"{self.get_step_display()} by {self.by_name}"


class Chapter(models.Model):
    """Its entries are those of the ledger from `opened_at` to `closed_at`; the rest are intermission."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="chapters")
    number = models.PositiveIntegerField()
    title = models.CharField(max_length=120)
    summary = models.TextField(blank=True)
    thread_url = models.URLField(max_length=500, blank=True)
    opened_at = models.ForeignKey(Act, models.CASCADE, related_name="+")
    closed_at = models.ForeignKey(Act, models.CASCADE, null=True, related_name="+")
    shop_open = models.BooleanField(default=False)  # between chapters it always is

    in_files = Carried(
        "campaigns.chapter", "campaign number title summary thread_url opened_at closed_at shop_open"
    )

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="chapters_count_up")]

    def __str__(self) -> str:
        return f"Chapter {self.number}: {self.title}"

    def get_absolute_url(self) -> str:
        return reverse("campaigns:chapter", args=[self.campaign_id, self.number])

    @property
    def is_open(self) -> bool:
        return self.closed_at_id is None

    def results_and_awards(self) -> models.QuerySet[Act]:
        """Those that were undone too."""
        kinds = (Act.Kind.RESULT, Act.Kind.AWARD)
        since = Act.objects.filter(party=self.campaign_id, kind__in=kinds, pk__gt=self.opened_at_id)
        return (since.filter(pk__lt=self.closed_at_id) if self.closed_at_id else since).order_by("pk")


class Proposal(models.Model):
    """Homebrew that a player asks for."""

    class Answer(models.TextChoices):
        WAITING = "waiting", "Waiting for the GM"
        ADOPTED = "adopted", "Adopted"
        DECLINED = "declined", "Declined"
        WITHDRAWN = "withdrawn", "Withdrawn"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="proposals")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    by_name = models.CharField(max_length=150)
    data = models.JSONField()
    answer = models.CharField(max_length=10, choices=Answer, default=Answer.WAITING)
    comment = models.TextField(blank=True)

    in_files = Carried("campaigns.proposal", "campaign by_name data answer comment", player="by")

    def __str__(self) -> str:
        return self.entry.name

    @property
    def entry(self) -> Gear | Trait:
        return PROPOSAL.load(self.data)
