import hashlib
import secrets
from datetime import timedelta
from functools import cached_property, lru_cache

from django.conf import settings
from django.db import models
from django.utils import timezone

from akkad.rules.homebrew import Amendments
from akkad.rules.rulebook import BOOK, Rulebook
from akkad.stored import AMENDMENTS, COUNTRY
from akkad.stored.filing import Carried, LeftBehind

AKKAD = "akkad"
SEEN_WITHIN = timedelta(hours=1)


@lru_cache(maxsize=64)
def _rulebook(amended: str) -> Rulebook:
    return AMENDMENTS.loads(amended).as_rulebook() if amended else BOOK


def new_secret() -> str:
    return secrets.token_hex(32)


def seal_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


class Party(models.Model):
    """The part of a campaign that its sheets depend on. Users only ever see the word campaign."""

    name = models.CharField(max_length=80)
    system = models.CharField(max_length=20, default=AKKAD)  # chosen once, when it is founded
    dice_secret = models.CharField(max_length=64, default=new_secret)
    amended = models.TextField(blank=True)  # JSON, kept as text so that it can key the cache of rulebooks
    archived = models.BooleanField(default=False)
    dialect = models.CharField(max_length=10, blank=True)  # the forum that a member last chose
    share_token = models.CharField(max_length=32, blank=True, db_index=True)  # blank while not shared
    arriving = models.DateTimeField(
        null=True
    )  # while it is being restored from a file: its last sign of life
    restored_by = models.UUIDField(null=True)  # the form that sent the file

    in_files = Carried(
        "sheets.party",
        "name system amended archived dialect",
        left="dice_secret share_token arriving restored_by",
    )

    def __str__(self) -> str:
        return self.name

    @property
    def seal(self) -> str:
        return seal_of(self.dice_secret)

    @property
    def book(self) -> Rulebook:
        return _rulebook(self.amended)

    @property
    def amendments(self) -> Amendments:
        return AMENDMENTS.loads(self.amended) if self.amended else Amendments()

    @amendments.setter
    def amendments(self, amendments: Amendments) -> None:
        self.amended = AMENDMENTS.dumps(amendments).decode()


class RealSeats(models.Manager["Member"]):
    """Without those of practice battles, which therefore reach no list, notice or limit."""

    def get_queryset(self) -> models.QuerySet["Member"]:
        return super().get_queryset().filter(is_practice=False)


class Member(models.Model):
    class Role(models.TextChoices):
        GM = "gm", "GM"
        PLAYER = "player", "Player"

    party = models.ForeignKey(Party, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    joined = models.DateTimeField(auto_now_add=True)
    last_seen = models.DateTimeField(null=True, default=timezone.now)  # to within SEEN_WITHIN
    away_until = models.DateTimeField(null=True)
    deputy = models.ForeignKey("self", models.SET_NULL, null=True, related_name="principals")  # while away
    is_practice = models.BooleanField(default=False)  # the one seat of a party that holds a practice battle

    in_files = LeftBehind("Accounts are one site's own.")

    objects = RealSeats()
    with_practice = models.Manager["Member"]()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["party", "user"], name="one_seat_per_user")]

    def __str__(self) -> str:
        return self.user.username

    @property
    def is_gm(self) -> bool:
        return self.role == self.Role.GM

    @property
    def is_away(self) -> bool:
        return self.away_until is not None and self.away_until > timezone.now()

    @property
    def stand_in_id(self) -> int | None:
        return self.deputy_id if self.is_away else None

    def note_visit(self) -> None:
        now = timezone.now()
        if self.last_seen is None or now - self.last_seen > SEEN_WITHIN:
            self.last_seen = now
            Member.with_practice.filter(pk=self.pk).update(last_seen=now)

    @cached_property
    def country_stage(self) -> str:
        """Blank unless the country rules are on, and the seat came from `member_of`."""
        state = getattr(self, "country_state", None)
        return country.stage if state and (country := COUNTRY.load(state)).in_use else ""
