from django.db import models

from akkad.stored.filing import Carried
from campaigns.battles.models.battle import Battle
from sheets.models import Member, Sheet


class Charge(models.Model):
    """A unit of the company that has no sheet, and the player who gives its orders."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="charges")
    unit = models.CharField(max_length=32)
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    player_name = models.CharField(max_length=150)
    # A file holds no accounts, so after a restore the unit obeys whoever claims this character of theirs.
    sheet = models.ForeignKey(Sheet, models.SET_NULL, null=True, related_name="+")

    in_files = Carried("battles.charge", "battle unit player_name sheet", left="member")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["battle", "unit"], name="one_player_a_unit")]

    def __str__(self) -> str:
        return self.player_name
