from django.conf import settings
from django.db import models

from akkad.stored.filing import Carried
from campaigns.battles.models.battle import Battle


class Remark(models.Model):
    """Something said in a round's table talk. It is no part of play, so a rewind leaves it."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="remarks")
    round = models.PositiveIntegerField()
    # A file holds no accounts, so after a restore only the name is known.
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="remarks")
    by_name = models.CharField(max_length=150)
    text = models.TextField()
    unheard = models.TextField(blank=True, default="")  # for its author: why a mention sent no notice
    created = models.DateTimeField(auto_now_add=True)

    in_files = Carried("battles.remark", "battle round by_name text created", left="author unheard")

    class Meta:
        indexes = [models.Index(fields=["battle", "round"], name="remarks_of_a_round")]

    def __str__(self) -> str:
        return f"{self.by_name}: {self.text}"

    @property
    def topic(self) -> str:
        """Of the notices that it sent."""
        return f"remark {self.pk}"
