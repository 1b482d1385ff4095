from django.db import models
from django.urls import reverse

from akkad.stored.filing import LeftBehind
from campaigns.battles.models.battle import Battle, new_token
from sheets.models import Member


class Bookmark(models.Model):
    """How far a member has followed a battle. Both are steps' numbers, and may since have been taken back."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="bookmarks")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    step = models.PositiveIntegerField()  # the latest that they knew of when they looked
    since = models.PositiveIntegerField()  # where the news of that visit began
    looked = models.DateTimeField()

    in_files = LeftBehind("A file holds no accounts.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["battle", "member"], name="one_bookmark_a_member")]

    def __str__(self) -> str:
        return f"Step {self.step}"


class WatchLink(models.Model):
    """While it exists, anyone with its token may watch the battle. Revoking deletes it."""

    battle = models.OneToOneField(Battle, models.CASCADE, related_name="watch_link")
    token = models.CharField(max_length=32, default=new_token, unique=True)

    in_files = LeftBehind("A read-only link belongs to the site that gave it out.")

    def __str__(self) -> str:
        return f"Watching {self.battle}"

    def get_absolute_url(self) -> str:
        return reverse("battles:watch", args=[self.token])
