from django.db import models

from akkad.stored.filing import Carried
from campaigns.models import Campaign


class Artwork(models.Model):
    """A picture that a GM uploaded. It never changes, so stored JSON names it by its key, on any site."""

    class Kind(models.TextChoices):
        PORTRAIT = "portrait"
        SPRITE = "sprite"
        MAP = "map"  # cut to its tiles
        UPLOAD = "upload"  # what a map's was cut from

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="artworks")
    key = models.CharField(max_length=32, db_index=True)  # a digest of its kind and its data
    kind = models.CharField(max_length=10, choices=Kind)
    data = models.BinaryField()  # WebP

    in_files = Carried("battles.artwork", "campaign key kind data", bulky=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_artwork_of_a_key")]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"
