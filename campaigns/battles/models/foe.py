from django.db import models

from akkad.rules.bestiary import Enemy
from akkad.stored import ENEMY
from akkad.stored.filing import Carried
from campaigns.models import Campaign


class Foe(models.Model):
    """An entry in a campaign's own bestiary. Fights take copies, so editing it changes none of them."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="foes")
    state = models.JSONField()
    retired = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=1)
    once = models.UUIDField(null=True, db_index=True)  # the form that saved it last

    in_files = Carried("battles.foe", "campaign state retired version once")

    def __str__(self) -> str:
        return self.enemy.name

    @property
    def enemy(self) -> Enemy:
        return ENEMY.load(self.state)

    @enemy.setter
    def enemy(self, enemy: Enemy) -> None:
        self.state = ENEMY.dump(enemy)

    @property
    def key(self) -> str:
        """Its name among the keys of the ready enemies."""
        return f"own-{self.pk}"
