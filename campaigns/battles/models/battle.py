import secrets
import zlib
from dataclasses import replace
from functools import lru_cache

from django.db import models

from akkad.rules.battle.events import Event
from akkad.rules.battle.scenario.vocabulary import Cue
from akkad.rules.battle.state import Battle as State
from akkad.stored import BATTLE, EVENTS, SCRIPT
from akkad.stored.filing import Carried
from akkad.web.addresses import address
from campaigns.models import Campaign, Chapter
from sheets.models import Act
from sheets.models.sheet import new_uid

LARGEST_STEP = 8 * 2**20


class Battle(models.Model):
    """A battle on a map. Its steps hold all that happened; the ledger hears only of how it ends."""

    class Result(models.TextChoices):
        VICTORY = "victory", "Victory"
        DEFEAT = "defeat", "Defeat"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="battles")
    chapter = models.ForeignKey(Chapter, models.CASCADE, related_name="battles")
    number = models.PositiveIntegerField()
    uid = models.CharField(max_length=32, default=new_uid)  # names its dice and its loot, on any installation
    name = models.CharField(max_length=120)
    running = models.BooleanField(default=True)
    abandoned = models.BooleanField(default=False)
    ending = models.ForeignKey(Act, models.SET_NULL, null=True, related_name="+")
    result = models.CharField(
        max_length=8, choices=Result, blank=True, default=""
    )  # that its ending declared
    head = models.PositiveIntegerField(default=0)  # the number of the latest step
    pulse = models.PositiveIntegerField(default=0)  # counts every change, for open pages to ask after
    public_pulse = models.PositiveIntegerField(default=0)  # likewise, those that players can see
    deadline = models.DateTimeField(null=True)
    # Its scripted events never change and may be long, so its steps hold only their triggers.
    packed_script = models.BinaryField(default=b"")

    in_files = Carried(
        "battles.battle",
        "campaign chapter number uid name running abandoned ending result head pulse public_pulse deadline "
        "packed_script",
        packed="packed_script",
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="battles_count_up"),
            models.UniqueConstraint(fields=["campaign"], condition=models.Q(running=True), name="one_battle"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return address("battles:battle", self.campaign_id, self.number)

    @property
    def script(self) -> tuple[Cue, ...]:
        return _script(bytes(self.packed_script))

    def keep_script(self, script: tuple[Cue, ...]) -> None:
        if script != self.script:
            self.packed_script = zlib.compress(SCRIPT.dumps(script))
            self.save(update_fields=["packed_script"])

    @property
    def dice_scope(self) -> str:
        return f"battle {self.uid}"

    @property
    def is_settled(self) -> bool:
        """Undo and redo need no word from here: the ending counts for as long as its act stands."""
        return self.ending is not None and not self.ending.undone

    @property
    def standing(self) -> str:
        if self.running or self.is_settled:
            return "Under way" if self.running else self.get_result_display() or "Ended"
        return "Abandoned" if self.abandoned else "Ending undone"


def new_token() -> str:
    return secrets.token_urlsafe(18)


def inflated(packed: bytes) -> bytes:
    """Bounded, because a restored campaign's steps come from a file."""
    return zlib.decompressobj().decompress(packed, LARGEST_STEP)


def without_actions(state: State) -> State:
    return replace(state, script=tuple(Cue(cue.when) for cue in state.script))


def pack_events(events: tuple[Event, ...]) -> bytes:
    return zlib.compress(EVENTS.dumps(tuple(event.stored for event in events)))


def unpack_events(packed: bytes) -> tuple[Event, ...]:
    return tuple(map(Event.of, EVENTS.loads(inflated(packed))))


@lru_cache(maxsize=32)
def unpacked(state: bytes) -> State:
    """Its scripted events lack their actions: enough for a view or a plan, but not to play on."""
    return BATTLE.loads(inflated(state)).with_sums_shared()


@lru_cache(maxsize=8)
def _script(packed: bytes) -> tuple[Cue, ...]:
    return SCRIPT.loads(inflated(packed)) if packed else ()


@lru_cache(maxsize=32)
def _playable(state: bytes, script: bytes) -> State:
    return replace(unpacked(state), script=_script(script))


class BattleStep(models.Model):
    """One state and the events that led to it. Steps are only ever added: a rewind names an older parent."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="steps")
    number = models.PositiveIntegerField()
    parent = models.PositiveIntegerField()  # a step's number; 0 for the opening
    round = models.PositiveIntegerField()  # with `phase`, when it was played
    phase = models.CharField(max_length=80)
    is_secret = models.BooleanField(default=False)  # the company sees none of its events
    packed_state = models.BinaryField()
    packed_events = models.BinaryField()
    prose = models.JSONField(default=dict)  # of the orders that it resolved, by unit id
    annal = models.JSONField(null=True)  # see `campaigns.battles.annals`
    token = models.CharField(max_length=32, default=new_token, db_index=True)  # its picture's address
    created = models.DateTimeField(auto_now_add=True)

    in_files = Carried(
        "battles.battlestep",
        "battle number parent round phase is_secret packed_state packed_events prose created",
        left="token annal",
        packed="packed_state packed_events",
        bulky=True,
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["battle", "number"], name="steps_count_up")]
        # `History` finds the rewinds and the secret steps here, without reading the rows.
        indexes = [models.Index(fields=["battle", "number", "parent", "is_secret"], name="steps_in_outline")]

    def __str__(self) -> str:
        return f"Round {self.round}: {self.phase} phase"

    @property
    def state(self) -> State:
        """With every secret. Pages take theirs from `play.vantage`."""
        state = unpacked(packed := bytes(self.packed_state))
        script = bytes(self.battle.packed_script) if state.script else b""
        return _playable(packed, script) if script else state

    @state.setter
    def state(self, state: State) -> None:
        if state.script:
            self.battle.keep_script(state.script)
            state = without_actions(state)
        self.packed_state = zlib.compress(BATTLE.dumps(state))

    @property
    def events(self) -> tuple[Event, ...]:
        return unpack_events(bytes(self.packed_events))

    @events.setter
    def events(self, events: tuple[Event, ...]) -> None:
        self.packed_events = pack_events(events)

    def may_hold(self, *whats: str) -> bool:
        """False if no event's fact is stored under one of these names. Far quicker than decoding them."""
        stored = inflated(bytes(self.packed_events))
        return any(f'"{what}"'.encode() in stored for what in whats)
