import hashlib
import secrets
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from pydantic import TypeAdapter
from pydantic_core import to_json

from akkad.rules.character import Character
from akkad.rules.rulebook import BOOK, Rulebook
from akkad.rules.store import Store
from sheets.models.party import AKKAD, Party

CHARACTER = TypeAdapter(Character)
STORE = TypeAdapter(Store)


def new_uid() -> str:
    return secrets.token_hex(6)


class Status(models.TextChoices):
    DRAFT = "draft", "Draft"
    DISCARDED = "discarded", "Discarded"
    SUBMITTED = "submitted", "Waiting for the GM"
    RETURNED = "returned", "Sent back"
    ACTIVE = "active", "In play"
    BENCHED = "benched", "Benched"
    RETIRED = "retired", "Retired"
    DEAD = "dead", "Fallen"
    ABSORBED = "absorbed", "An approved rebuild"
    STORE = "store", "Company store"
    COUNTRY = "country", "Country"
    FIELD = "field", "Field of a chapter"
    TRACKER = "tracker", "Tracker of a battle"


def status_choices() -> list[tuple[str, str]]:
    """A function, so that a new status needs no migration."""
    return [(status.value, str(status.label)) for status in Status]


EDITABLE = (Status.DRAFT, Status.SUBMITTED, Status.RETURNED)
IN_COMPANY = (Status.ACTIVE, Status.BENCHED)
APPROVED = (*IN_COMPANY, Status.RETIRED, Status.DEAD)
COMMON = (Status.STORE, Status.COUNTRY, Status.FIELD, Status.TRACKER)  # the company's own, and no character


class Sheet(models.Model):
    """A character, or a party's store: anything whose changes the ledger records and can undo."""

    uid = models.CharField(max_length=32, default=new_uid)  # names its dice and its gear, on any installation
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="sheets")
    visitor = models.CharField(max_length=32, blank=True, db_index=True)  # owns a draft with no account
    party = models.ForeignKey(Party, models.CASCADE, null=True, related_name="sheets")
    system = models.CharField(max_length=20, default=AKKAD)
    status = models.CharField(max_length=12, choices=status_choices, default=Status.DRAFT)
    version = models.PositiveIntegerField(default=1)
    state = models.JSONField()
    edited_in = models.CharField(max_length=36, blank=True)  # the builder tab that saved last
    rebuilds = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")  # a draft's original
    engaged = models.BooleanField(default=False)  # a battle holds a copy, so nothing else may change it
    veteran = models.BooleanField(default=False)  # imported from play elsewhere, with its progress
    import_notes = models.JSONField(default=list)  # what was assumed in reading it
    share_token = models.CharField(max_length=32, blank=True, db_index=True)  # blank while not shared
    updated = models.DateTimeField(auto_now=True)

    # Outside the state, so that editing these never collides with an award.
    name = models.CharField(max_length=80, blank=True)
    title = models.CharField(max_length=80, blank=True)
    biography = models.TextField(blank=True)
    portrait = models.CharField(max_length=16, blank=True)  # a digest of the picture, for its address
    sprite = models.CharField(max_length=16, blank=True)  # likewise
    level_seen = models.PositiveIntegerField(default=1)

    _read: tuple[Any, Character] | None = None

    def __str__(self) -> str:
        return self.name or "Unnamed character"

    def get_absolute_url(self) -> str:
        return reverse("sheets:sheet", args=[self.pk])

    @property
    def sprite_url(self) -> str:
        return f"{reverse('sheets:sprite', args=[self.pk])}?v={self.sprite}" if self.sprite else ""

    @property
    def character(self) -> Character:
        # The state is replaced, never edited, so one reading holds for as long as it is the same object.
        if self._read is None or self._read[0] is not self.state:
            self._read = self.state, CHARACTER.validate_python(self.state)
        return self._read[1]

    @character.setter
    def character(self, character: Character) -> None:
        self.state = CHARACTER.dump_python(character, mode="json")

    @property
    def store(self) -> Store:
        return STORE.validate_python(self.state)

    @store.setter
    def store(self, store: Store) -> None:
        self.state = STORE.dump_python(store, mode="json")

    @property
    def snapshot(self) -> dict[str, Any]:
        """All that the ledger guards."""
        return {"status": str(self.status), "state": self.state}

    def restore(self, snapshot: dict[str, Any]) -> None:
        self.status, self.state = snapshot["status"], snapshot["state"]

    @property
    def book(self) -> Rulebook:
        return self.party.book if self.party else BOOK

    @property
    def fingerprint(self) -> str:
        """Changes with anything that its numbers or its post show, so what is cached by it is never stale."""
        rules = self.party.amended if self.party else ""
        shown = (self.status, self.name, self.title, self.biography, self.veteran, rules)
        return hashlib.sha256(to_json((self.state, shown))).hexdigest()

    @property
    def is_editable(self) -> bool:
        return self.status in EDITABLE

    @property
    def is_pledged(self) -> bool:
        """A draft that cannot move to another campaign."""
        return self.status == Status.SUBMITTED or self.rebuilds_id is not None

    @property
    def is_in_company(self) -> bool:
        return self.status in IN_COMPANY

    @property
    def is_approved(self) -> bool:
        return self.status in APPROVED

    @property
    def has_progress(self) -> bool:
        """Otherwise its level, XP and purse mean nothing yet."""
        return self.is_approved or self.veteran


class Picture(models.Model):
    """Kept apart from its sheet, so that lists of sheets load no image data."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="pictures")
    kind = models.CharField(max_length=10, default="portrait")
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sheet", "kind"], name="one_picture_of_a_kind")]

    def __str__(self) -> str:
        return f"{self.kind} of {self.sheet}"
