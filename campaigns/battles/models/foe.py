from django.db import models
from pydantic import TypeAdapter

from akkad.rules.bestiary import Enemy
from campaigns.models import Campaign

ENEMY = TypeAdapter(Enemy)


class Foe(models.Model):
    """An entry in a campaign's own bestiary. Fights take copies, so editing it changes none of them."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="foes")
    state = models.JSONField()
    retired = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=1)
    once = models.UUIDField(null=True, db_index=True)  # the form that saved it last

    def __str__(self) -> str:
        return self.enemy.name

    @property
    def enemy(self) -> Enemy:
        return ENEMY.validate_python(self.state)

    @enemy.setter
    def enemy(self, enemy: Enemy) -> None:
        self.state = ENEMY.dump_python(enemy, mode="json")

    @property
    def key(self) -> str:
        """Its name among the keys of the ready enemies."""
        return f"own-{self.pk}"
