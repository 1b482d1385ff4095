from django.db import models

from akkad.stored.filing import Carried
from campaigns.models import Campaign


class Likeness(models.Model):
    """The face of whoever in a campaign goes by a name: a kind of enemy, or a unit named on a map."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="likenesses")
    name = models.CharField(max_length=80)
    portrait = models.CharField(max_length=32, blank=True)  # an artwork's key
    sprite = models.CharField(max_length=32, blank=True)  # likewise
    costume = models.CharField(max_length=80, blank=True)  # one of our sprites, if none is uploaded

    in_files = Carried("battles.likeness", "campaign name portrait sprite costume")

    def __str__(self) -> str:
        return self.name
