from functools import cached_property

from django.db import models
from django.urls import reverse

from akkad.rules.battle.plan import Plan
from akkad.stored import PLAN
from akkad.stored.filing import Carried
from campaigns.models import Campaign


class Map(models.Model):
    """A plan in a campaign's library. Battles take copies, so editing it changes none of them."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="maps")
    state = models.JSONField()
    discarded = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=0)  # the one that is shown; undo steps it back
    version = models.PositiveIntegerField(default=0)  # only ever rises, undo included
    once = models.UUIDField(null=True, db_index=True)  # the form that saved it last
    updated = models.DateTimeField(auto_now=True)

    in_files = Carried("battles.map", "campaign state discarded revision version once updated")

    def __str__(self) -> str:
        return self.plan.name

    def get_absolute_url(self) -> str:
        return reverse("battles:map", args=[self.campaign_id, self.pk])

    @cached_property
    def plan(self) -> Plan:
        return PLAN.load(self.state)

    def show(self, plan: Plan) -> None:
        self.plan, self.state = plan, PLAN.dump(plan)


class MapRevision(models.Model):
    """A map as one edit left it."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField()
    what = models.CharField(max_length=200)
    state = models.JSONField()

    in_files = Carried("battles.maprevision", "map number what state")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["map", "number"], name="one_map_revision_of_a_number")]

    def __str__(self) -> str:
        return self.what
