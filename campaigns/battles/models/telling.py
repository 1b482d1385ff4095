from django.db import models

from sheets.models import Act


class Telling(models.Model):
    """A fight's full story, with its arithmetic. The act itself holds only what anyone may read."""

    act = models.OneToOneField(Act, models.CASCADE, primary_key=True, related_name="telling")
    passages = models.JSONField()
    is_secret = models.BooleanField(default=False)  # it spells out a hidden enemy's stats

    def __str__(self) -> str:
        return str(self.act)
