from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth import models as auth
from django.db import models


def fold(username: str) -> str:
    """Phones capitalise the first letter, so names that differ only in case or spacing are one name."""
    return " ".join(auth.AbstractUser.normalize_username(username).casefold().split())


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_name=fold(username or ""))


class User(auth.AbstractUser):
    # Any printable name, because people go by the one that they have on their forum.
    username = models.CharField("name", max_length=40, unique=True)
    folded_name = models.TextField(unique=True, editable=False)
    dialect = models.CharField(max_length=10, blank=True)  # the forum that they last copied a post for
    time_zone = models.CharField(max_length=64, blank=True, default="")  # blank until it is known

    objects: ClassVar[UserManager] = UserManager()

    def save(self, *args: Any, **options: Any) -> None:
        self.folded_name = fold(self.username)
        super().save(*args, **options)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")


class Allowance(models.Model):
    """How much of a rate limit one caller has used."""

    key = models.CharField(max_length=100, primary_key=True)
    ends = models.BigIntegerField(db_index=True)  # in seconds since 1970
    used = models.BigIntegerField()

    def __str__(self) -> str:
        return self.key


class Receipt(models.Model):
    """Where a change led, for a browser that sends it again."""

    key = models.CharField(max_length=64, primary_key=True)
    ends = models.BigIntegerField(db_index=True)  # in seconds since 1970
    location = models.TextField(blank=True)  # blank while the change is being made
    leaves = models.BooleanField(default=False)  # for another page, rather than updating this one
    notices = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.key


class Token(models.Model):
    """Lets a bot read what its user can. Only a digest is kept, so a leaked database gives none away."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name
