from django.db import models

from akkad.stored.filing import Carried
from sheets.models import Act


class Telling(models.Model):
    """A fight's full story, with its arithmetic. The act itself holds only what anyone may read."""

    act = models.OneToOneField(Act, models.CASCADE, primary_key=True, related_name="telling")
    passages = models.JSONField()
    is_secret = models.BooleanField(default=False)  # it spells out a hidden enemy's stats

    in_files = Carried("battles.telling", "act passages is_secret")

    def __str__(self) -> str:
        return str(self.act)
