from django.db import models

from akkad.stored.filing import Carried
from campaigns.models import Campaign
from sheets.models import Act


class Listing(models.Model):
    """The GM's terms for one piece. With none, it is sold at the book's price and never runs out."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="listings")
    name = models.CharField(max_length=80)
    price = models.PositiveIntegerField(null=True)
    stock = models.PositiveIntegerField(null=True)
    stocked_at = models.ForeignKey(
        Act, models.CASCADE, related_name="+"
    )  # later purchases come off the stock

    in_files = Carried("shop.listing", "campaign name price stock stocked_at")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "name"], name="listed_once")]

    def __str__(self) -> str:
        return self.name


class Purchase(models.Model):
    """Counts only while its act stands, so that undoing it puts the piece back on the shelf."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="purchases")
    act = models.OneToOneField(Act, models.CASCADE, related_name="+")
    name = models.CharField(max_length=80)

    in_files = Carried("shop.purchase", "campaign act name")

    def __str__(self) -> str:
        return self.name
