"""A battle being played forward: the state so far, the dice, and the events told."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any
from warnings import warn

from akkad.rules.battle.events import Die, Event, EventKind, Glimpse, Record, Step
from akkad.rules.battle.facts import BattleFact
from akkad.rules.battle.facts.effects import Afflicted
from akkad.rules.battle.ground import Ground
from akkad.rules.battle.meeting import with_sighted_met
from akkad.rules.battle.regions import Region, holds
from akkad.rules.battle.scenario.cast import CueIndex, index_of
from akkad.rules.battle.scenario.vocabulary import Goal, When
from akkad.rules.battle.secrecy import glimpse_of
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.sight import (
    as_seen_by,
    is_murky,
    is_seen,
    sight,
    uncorrected_memories,
    with_ground_changed,
)
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.tiles import Tile
from akkad.rules.character import Character
from akkad.rules.combat.fact import Who, Witness, vit_left
from akkad.rules.combat.fighter import Fighter
from akkad.rules.combat.status import Status
from akkad.rules.combat.workings import Workings
from akkad.rules.dice import BlankDice, Dice
from akkad.rules.frozen import kept_while, replace
from akkad.rules.rulebook import Rulebook


class Scene:
    """Without dice it is a rehearsal: nothing is rolled or told, and nothing unseen gets in the way.

    Play that is not `witnessed` goes just the same, but no side can be told its events.
    """

    def __init__(
        self, battle: Battle, book: Rulebook, dice: Dice | None = None, witnessed: bool = True
    ) -> None:
        self.battle, self.book, self.witnessed = battle, book, witnessed
        self.rehearsal, self.dice = dice is None, dice or BlankDice()
        self.events: list[Event] = []
        self.rolled: list[Die] = []  # since the last event
        self.pupil = ""  # the unit whose present command earns Tutoring's bonus
        self.lesson = 0  # the XP that its command has earned so far
        self.extra_turns = 0  # of the unit whose turn it is
        self.heeded = 0  # how many of the events the scenario has read
        self.judged = battle  # as it was when the objectives were last checked
        self.is_judged = False  # or else `judged` is only how it began
        self._last_told = battle
        self._last_sights: dict[str, Region] = {}
        self._met: Battle | None = None
        self._seen: tuple[Battle, str, Battle] | None = None

    @property
    def step(self) -> Step:
        self.meet()
        return Step(self.battle, tuple(self.events))

    @kept_while()
    def cues(self) -> CueIndex:
        return index_of(self.battle)

    @kept_while()
    def awaited(self) -> set[When | Goal]:
        """The kinds of thing that an event or an objective, now or later, could turn on."""
        battle = self.battle
        later = [action.objective for cue in battle.script for action in cue.actions if action.objective]
        objectives = (*later, *[aim.objective for aim in battle.aims])
        return {*[kind for kind, _ in self.cues], *[objective.kind for objective in objectives]}

    @property
    def is_unheeded(self) -> bool:
        """A fact that no event, objective or tally waits for can then go unrecorded."""
        return not (self.witnessed or self.battle.memories)

    def __getitem__(self, unit_id: str) -> Unit:
        return self.battle.by_id.get(unit_id) or self.battle.unit(unit_id)

    def seen_by(self, side: str) -> Battle:
        if not (self._seen and self._seen[0] is self.battle and self._seen[1] == side):
            self._seen = (self.battle, side, as_seen_by(self.battle, side))
        return self._seen[2]

    def alter(self, **changes: Any) -> None:
        self.battle = replace(self.battle, **changes)

    def change_ground(self, tile: Tile, ground: Ground) -> None:
        self.battle = with_ground_changed(self.battle, tile, ground)

    def change(self, unit_id: str, **changes: Any) -> None:
        self.battle = self.battle.with_unit(replace(self[unit_id], **changes))

    def update(self, fighter: Fighter) -> None:
        if fighter is not self[fighter.id].fighter:
            self.change(fighter.id, fighter=fighter)

    def outfit(self, unit_id: str, character: Character) -> None:
        self.update(replace(self[unit_id].fighter, character=character))

    def afflict(
        self,
        unit_id: str,
        status: Status,
        *arithmetic: str,
        by: Sequence[Unit] = (),
        workings: Workings | None = None,
    ) -> None:
        unit = self[unit_id]
        self.update(unit.fighter.with_status(status))
        cause, sums = self.cause(by[0] if by else None), workings or Workings(notes=arithmetic)
        self.record(Afflicted(self.who(unit), status.name, replace(status, source=""), cause, sums))

    def put(self, unit_id: str, tile: Tile, **changes: Any) -> None:
        self.change(unit_id, tile=tile, **changes)
        if passenger := self[unit_id].passenger:
            self.change(passenger, tile=tile)

    def dice_for(self, unit_id: str, occasion: str, foretold: dict[str, int] | None = None) -> Dice:
        occasion = f"round {self.battle.round}/{unit_id}/{occasion}"
        return _OccasionDice(
            self, occasion + (f", turn {self.extra_turns + 1}" if self.extra_turns else ""), foretold or {}
        )

    def who(self, unit: Unit | Fighter) -> Who:
        """For a fact. A unit that has just come into the company's sight has its letter by now."""
        self.meet()
        now = self[unit.id]
        return Who(now.id, now.fighter.name, now.side, now.fighter.flags.hidden)

    def cause(self, unit: Unit | None) -> Who | None:
        return self.who(unit) if unit else None

    def meet(self) -> None:
        if self.battle is not self._met and not self.rehearsal:
            self.battle = self._met = with_sighted_met(self.battle)

    def record(self, fact: BattleFact, dice: int | None = None) -> None:
        """Notes who witnesses it. It takes the dice rolled since the last event, or the first so many."""
        if not self.rehearsal:
            self.meet()
            battle = self.battle
            if battle.memories and (memories := uncorrected_memories(battle)) != battle.memories:
                self.alter(memories=memories)
            witnesses = self._witnesses([who.id for who in fact.cast], fact.places) if self.witnessed else {}
            self.events.append(Event.of(Record(fact, self._take(dice) if self.rolled else (), witnesses)))

    def _take(self, count: int | None) -> tuple[Die, ...]:
        taken = tuple(self.rolled[:count])
        del self.rolled[:count]
        return taken

    def _witnesses(self, cast: Sequence[str], places: Sequence[Tile]) -> dict[str, Witness]:
        """A unit is noticed where it was as well as where it is, so its leaving or its last blow is seen."""
        battle, earlier, found = self.battle, self._last_told, {}
        before = self._last_sights or _sights(earlier)
        now = before if earlier is battle else _sights(battle)
        units = [self[unit_id] for unit_id in dict.fromkeys(cast)]
        for side in battle.sides:
            friends, seen = battle.friends(side), now[side] | before.get(side, 0)
            noticed = [
                unit.id
                for unit in units
                if (is_seen(unit, friends, seen) or _was_seen(earlier.by_id.get(unit.id), seen))
                and not (unit.unmet and side == COMPANY)
            ]
            friendly = bool(units) and units[0].side in friends
            tiles = places if friendly else [tile for tile in places if holds(seen, tile)]
            found[side] = Witness(tuple(noticed), tuple(tiles), friendly)
        self._last_told, self._last_sights = battle, now
        return found

    def tell(
        self,
        kind: EventKind,
        text: str,
        units: Sequence[Unit] = (),
        arithmetic: Iterable[str] = (),
        tiles: Iterable[Tile] = (),
        discreet: str = "",
        private: bool = False,
        dice: Iterable[Die] | None = None,
    ) -> None:
        """Deprecated for `record`. A side hears a finished sentence only if it sees all that it names."""
        warn("Scene.tell is deprecated: use Scene.record.", DeprecationWarning, stacklevel=2)
        if self.rehearsal:
            return
        battle, glimpses = self.battle, {}
        ids, rolled = tuple(dict.fromkeys(unit.id for unit in units)), self.rolled if dice is None else dice
        event = Event(kind, text, tuple(arithmetic), ids, tuple(tiles), tuple(rolled))
        self.rolled = [die for die in self.rolled if die not in event.dice]
        for side in battle.sides:
            friends, named = battle.friends(side), [self[unit_id] for unit_id in ids]
            if private and units[0].side not in friends:
                glimpses[side] = Glimpse()
            elif glimpse := glimpse_of(event, named, side, friends, sight(battle, side), discreet or text):
                glimpses[side] = glimpse
        self.events.append(replace(event, glimpses=glimpses))


def _sights(battle: Battle) -> dict[str, Region]:
    if is_murky(battle):
        return {side: sight(battle, side) for side in battle.sides}
    return dict.fromkeys(battle.sides, sight(battle, COMPANY))


def _was_seen(unit: Unit | None, seen: Region) -> bool:
    return unit is not None and unit.presence != "awaited" and holds(seen, unit.tile)


@dataclass(frozen=True)
class _OccasionDice:
    """The GM's word comes first, then an Oracle's, then the dice."""

    scene: Scene
    occasion: str
    foretold: dict[str, int]

    def roll(self, sides: int, purpose: str) -> int:
        full = f"{self.occasion}/{purpose}"
        fated = self.scene.battle.set_rolls.get(full) or self.foretold.get(purpose)
        result = min(sides, fated) if fated else self.scene.dice.roll(sides, full)
        self.scene.rolled.append(Die(full, sides, result))
        return result


def vit_note(fighter: Fighter) -> str:
    """Deprecated: a fact holds the VIT, and `vit_left` words it."""
    return vit_left(Who.of(fighter), None if fighter.flags.hidden else fighter.vit)
