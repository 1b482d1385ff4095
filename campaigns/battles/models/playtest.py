import zlib
from functools import cached_property

from django.db import models
from django.urls import reverse

from akkad.rules.battle.events import Event
from akkad.rules.battle.playtest import USUAL_RUNS, Findings
from akkad.rules.battle.state import Battle as State
from akkad.stored import BATTLE, FINDINGS
from akkad.stored.filing import Carried
from campaigns.battles.models.battle import Battle, inflated, pack_events, unpack_events, without_actions
from campaigns.battles.models.map import Map
from campaigns.models import Campaign

INTERRUPTED = "It was still running when the campaign was copied, and has not been taken up."


class Playtest(models.Model):
    """Many runs from one state, for the GMs alone. It is of a map, a ready map or a battle."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="playtests")
    map = models.ForeignKey(Map, models.CASCADE, null=True, related_name="+")
    ready = models.CharField(max_length=20, blank=True)  # a ready map's key
    battle = models.ForeignKey(Battle, models.CASCADE, null=True, related_name="+")
    step = models.PositiveIntegerField(default=0)  # of that battle
    plan = models.JSONField(null=True)  # the map as it was, before any shift
    name = models.CharField(max_length=120)
    level = models.PositiveIntegerField(null=True)  # of the ready characters; None for the campaign's own
    shift = models.IntegerField(default=0)  # levels added to every enemy
    packed_start = models.BinaryField()
    packed_findings = models.BinaryField(default=b"")  # empty unless it finished
    running = models.BooleanField(default=False)  # or waiting for a worker
    runs = models.PositiveIntegerField(default=USUAL_RUNS)  # that were asked for
    done = models.PositiveIntegerField(default=0)
    tries = models.PositiveIntegerField(default=0)  # only the latest try may write
    note = models.CharField(max_length=300, blank=True)  # why it stopped short
    once = models.UUIDField(null=True)
    created = models.DateTimeField(auto_now_add=True)

    in_files = Carried(
        "battles.playtest",
        "campaign map ready battle step plan name level shift packed_start packed_findings runs done note "
        "created",
        left="running tries once",
        packed="packed_start packed_findings",
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(running=True), name="one_playtest"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("battles:playtest", args=[self.campaign_id, self.pk])

    @cached_property
    def start(self) -> State:
        return BATTLE.loads(inflated(bytes(self.packed_start)))

    @cached_property
    def findings(self) -> Findings | None:
        return FINDINGS.loads(inflated(packed)) if (packed := bytes(self.packed_findings)) else None

    @property
    def why_stopped(self) -> str:
        return self.note or INTERRUPTED

    @classmethod
    def after_restore(cls) -> None:
        cls.objects.filter(running=True).update(running=False)


class PlaytestStep(models.Model):
    """One phase of a run that is kept to be watched. A seed would not do, since tactics change."""

    class Run(models.TextChoices):
        TYPICAL = "typical", "A typical run"
        WORST = "worst", "The worst run"

    playtest = models.ForeignKey(Playtest, models.CASCADE, related_name="steps")
    run = models.CharField(max_length=8, choices=Run)
    number = models.PositiveIntegerField()  # from 1
    packed_state = models.BinaryField()
    packed_events = models.BinaryField()

    in_files = Carried(
        "battles.playteststep",
        "playtest run number packed_state packed_events",
        packed="packed_state packed_events",
        bulky=True,
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["playtest", "run", "number"], name="runs_count_up")]

    def __str__(self) -> str:
        return f"{self.get_run_display()}, step {self.number}"

    @property
    def state(self) -> State:
        return BATTLE.loads(inflated(bytes(self.packed_state)))

    @state.setter
    def state(self, state: State) -> None:
        self.packed_state = zlib.compress(BATTLE.dumps(without_actions(state)))

    @property
    def events(self) -> tuple[Event, ...]:
        return unpack_events(bytes(self.packed_events))

    @events.setter
    def events(self, events: tuple[Event, ...]) -> None:
        self.packed_events = pack_events(events)
