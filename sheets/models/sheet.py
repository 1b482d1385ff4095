import secrets
from typing import Any, NamedTuple, Self, cast

from django.conf import settings
from django.db import models
from django.db.models import Q

from akkad import stored
from akkad.rules.character import Character, LevelUp
from akkad.rules.rulebook import BOOK, Rulebook
from akkad.rules.store import Store
from akkad.stored.codec import Codec
from akkad.stored.filing import Carried
from akkad.stored.text import Decoder, Encoder
from akkad.web.addresses import address
from sheets.models.party import AKKAD, Party


def new_uid() -> str:
    return secrets.token_hex(6)


class SheetKind(models.TextChoices):
    """All but a character are the company's own, and have no status."""

    CHARACTER = "character", "Character"
    STORE = "store", "Company store"
    COUNTRY = "country", "Country"
    FIELD = "field", "Field of a chapter"
    TRACKER = "tracker", "Tracker of a battle"


CODECS: dict[str, Codec[Any]] = {
    SheetKind.STORE: stored.STORE,
    SheetKind.COUNTRY: stored.COUNTRY,
    SheetKind.FIELD: stored.FIELD,
    SheetKind.TRACKER: stored.TRACKER,
}


class Status(models.TextChoices):
    """Where a character stands in its life."""

    DRAFT = "draft", "Draft"
    DISCARDED = "discarded", "Discarded"
    SUBMITTED = "submitted", "Waiting for the GM"
    RETURNED = "returned", "Sent back"
    ACTIVE = "active", "In play"
    BENCHED = "benched", "Benched"
    RETIRED = "retired", "Retired"
    DEAD = "dead", "Fallen"
    ABSORBED = "absorbed", "An approved rebuild"
    UNKEPT = "unkept", "Not in the company"  # a recruit, while the ending that keeps it does not stand


STATUS_LABELS = {status.value: str(status.label) for status in Status}


def status_choices() -> list[tuple[str, str]]:
    """A function, so that a new status needs no migration."""
    return list(STATUS_LABELS.items())


EDITABLE = (Status.DRAFT, Status.SUBMITTED, Status.RETURNED)
IN_COMPANY = (Status.ACTIVE, Status.BENCHED)
APPROVED = (*IN_COMPANY, Status.RETIRED, Status.DEAD)


class Sheets(models.QuerySet["Sheet"]):
    def characters(self) -> Self:
        return self.filter(kind=SheetKind.CHARACTER)

    def approved(self, or_kind: SheetKind | None = None) -> Self:
        """Also the retired and the fallen."""
        return self._standing(APPROVED, or_kind)

    def in_company(self, or_kind: SheetKind | None = None) -> Self:
        """In play or benched."""
        return self._standing(IN_COMPANY, or_kind)

    def owned_by(self, user: int) -> Self:
        return self.filter(owner=user).exclude(status=Status.UNKEPT)

    def in_play(self) -> Self:
        return self.filter(status=Status.ACTIVE)

    def editable(self) -> Self:
        return self.filter(status__in=EDITABLE)

    def store(self) -> "Sheet":
        return self.get(kind=SheetKind.STORE)

    def tracker(self) -> "Sheet":
        return self.get(kind=SheetKind.TRACKER)

    def country(self) -> "Sheet | None":
        """It is kept while the country rules are switched off."""
        return self.filter(kind=SheetKind.COUNTRY).first()

    def _standing(self, statuses: tuple[Status, ...], or_kind: SheetKind | None) -> Self:
        return self.filter(Q(status__in=statuses) | (Q(kind=or_kind) if or_kind else Q()))


class Glance(NamedTuple):
    level: int
    xp: int
    aurums: int


class Sheet(models.Model):
    """A character, or a thing of the company's: anything whose changes the ledger records and can undo."""

    uid = models.CharField(max_length=32, default=new_uid)  # names its dice and its gear, on any installation
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="sheets")
    visitor = models.CharField(max_length=32, blank=True, db_index=True)  # owns a draft with no account
    party = models.ForeignKey(Party, models.CASCADE, null=True, related_name="sheets")
    system = models.CharField(max_length=20, default=AKKAD)  # the game that it is played in
    kind = models.CharField(max_length=12, default=SheetKind.CHARACTER.value)
    status = models.CharField(max_length=12, choices=status_choices, default=Status.DRAFT, blank=True)
    version = models.PositiveIntegerField(default=1)
    # In the form of the day it was written: read `content` or `json`.
    state = models.JSONField(encoder=Encoder, decoder=Decoder)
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
    costume = models.CharField(max_length=80, blank=True)  # one of our sprites, if none is uploaded
    level_seen = models.PositiveIntegerField(default=1)
    rerolls_seen = models.JSONField(default=dict)  # how often each level had been rerolled when it was seen

    in_files = Carried(
        "sheets.sheet",
        "uid party system kind status version state rebuilds engaged veteran import_notes updated name "
        "title biography portrait sprite costume level_seen rerolls_seen",
        left="visitor edited_in share_token",
        player="owner",
    )

    objects = Sheets.as_manager()
    _read: tuple[Any, Any] | None = None

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(kind="character") ^ Q(status=""), name="only_characters_have_a_status"
            )
        ]

    def __str__(self) -> str:
        return self.name or "Unnamed character"

    def get_absolute_url(self) -> str:
        return address("sheets:sheet", self.pk)

    def get_status_display(self) -> str:  # type: ignore[no-redef]
        """Django's own would build the choices afresh for each row of a list."""
        return STATUS_LABELS.get(self.status, self.status)

    @property
    def sprite_url(self) -> str:
        return f"{address('sheets:sprite', self.pk)}?v={self.sprite}" if self.sprite else ""

    @classmethod
    def common(cls, party: Party, kind: SheetKind, name: str, content: Any) -> "Sheet":
        """A new sheet of the company's own, not yet saved."""
        sheet = cls(party=party, system=party.system, kind=kind, status="", name=name)
        sheet.content = content
        return sheet

    @property
    def is_character(self) -> bool:
        return self.kind == SheetKind.CHARACTER

    @property
    def is_store(self) -> bool:
        return self.kind == SheetKind.STORE

    @property
    def codec(self) -> Codec[Any]:
        return stored.CHARACTERS[self.system] if self.is_character else CODECS[self.kind]

    @property
    def content(self) -> Any:
        """Its character, store, country, field or tracker."""
        # The state is replaced, never edited, so one reading holds for as long as it is the same object.
        if self._read is None or self._read[0] is not self.state:
            self._read = self.state, self.codec.load(self.state)
        return self._read[1]

    @content.setter
    def content(self, content: Any) -> None:
        self.state = self.codec.dump(content)

    @property
    def json(self) -> dict[str, Any]:
        """Its content in today's stored form."""
        return self.codec.upgraded(self.state)

    @property
    def character(self) -> Character:
        return cast(Character, self.content)

    @character.setter
    def character(self, character: Character) -> None:
        self.content = character

    @property
    def store(self) -> Store:
        return cast(Store, self.content)

    @store.setter
    def store(self, store: Store) -> None:
        self.content = store

    @property
    def glance(self) -> Glance:
        """For lists of Akkad's characters, which are quicker for not reading each one whole."""
        return Glance(*map(self.json.__getitem__, Glance._fields))

    @property
    def without_dice(self) -> Character:
        """Only to be shown, in a list. Its level-ups are most of it, and no total depends on them."""
        return cast(Character, self.codec.load(self.json | {"level_ups": []}))

    @property
    def unseen_levels(self) -> list[LevelUp]:
        return [
            rolled
            for rolled in self.character.level_ups
            if rolled.level > self.level_seen or rolled.rerolls != self.rerolls_seen.get(str(rolled.level), 0)
        ]

    def forget_lost_levels(self) -> None:
        """So that they are announced when they are reached again."""
        if self.level_seen > 1:
            self.level_seen = min(self.level_seen, self.glance.level)

    @property
    def snapshot(self) -> dict[str, Any]:
        """All that the ledger guards."""
        return {"status": str(self.status), "state": self.json}

    def upgraded(self, snapshot: dict[str, Any]) -> dict[str, Any]:
        """One of its snapshots, of any age, in today's form. In 0.1.0 a kind stood where the status is."""
        status = snapshot["status"] if self.is_character else ""
        return {"status": status, "state": self.codec.upgraded(snapshot["state"])}

    def restore(self, snapshot: dict[str, Any]) -> None:
        snapshot = self.upgraded(snapshot)
        self.status, self.state = snapshot["status"], snapshot["state"]

    @property
    def book(self) -> Rulebook:
        return self.party.book if self.party else BOOK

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

    in_files = Carried("sheets.picture", "sheet kind data")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sheet", "kind"], name="one_picture_of_a_kind")]

    def __str__(self) -> str:
        return f"{self.kind} of {self.sheet}"
