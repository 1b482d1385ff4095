from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Battle as State
from akkad.stored.filing import LeftBehind
from campaigns.battles.models.battle import Battle
from campaigns.models import Campaign

KEPT_FOR = timedelta(days=7)


class Practice(models.Model):
    """One person's battle against the site. It is alone in a party that has no sheets, and goes with it."""

    battle = models.OneToOneField(Battle, models.CASCADE, related_name="practice")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="practices")
    hero = models.CharField(max_length=32, blank=True)  # the one unit that is ordered by hand; blank for all
    who = models.CharField(max_length=80)
    sheets = models.JSONField(default=list)  # the ids of those that were copied, for their pictures
    rehearses = models.ForeignKey(Campaign, models.SET_NULL, null=True, related_name="+")  # whose map it is
    setup = models.CharField(max_length=200)  # the address of the form that starts another like it
    stops = models.JSONField(default=list)  # the step before each of the person's moves, for taking it back
    once = models.UUIDField()
    played = models.DateTimeField(default=timezone.now, db_index=True)

    in_files = LeftBehind("A practice belongs to no campaign.")

    def __str__(self) -> str:
        return f"{self.battle}, with {self.who}"

    @property
    def lapses(self) -> datetime:
        return self.played + KEPT_FOR

    def by_hand(self, state: State) -> set[str]:
        return {unit.id for unit in state.units if unit.side == COMPANY and self.hero in ("", unit.id)}
