"""A battle being played forward: the state so far, the dice, and the events told."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from akkad.rules.battle.events import Die, Event, EventKind, Glimpse, Step
from akkad.rules.battle.ground import Ground
from akkad.rules.battle.regions import Region, holds
from akkad.rules.battle.secrecy import glimpse_of
from akkad.rules.battle.sight import as_seen_by, sight, uncorrected_memories, with_ground_changed
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.tiles import Tile
from akkad.rules.character import Character
from akkad.rules.combat.fighter import Fighter
from akkad.rules.combat.status import Status
from akkad.rules.dice import BlankDice, Dice
from akkad.rules.rulebook import Rulebook


class Scene:
    """Without dice it is a rehearsal: nothing is rolled or told, and nothing unseen gets in the way."""

    def __init__(self, battle: Battle, book: Rulebook, dice: Dice | None = None) -> None:
        self.battle, self.book = battle, book
        self.rehearsal, self.dice = dice is None, dice or BlankDice()
        self.events: list[Event] = []
        self.rolled: list[Die] = []  # since the last event
        self.pupil = ""  # the unit whose present command earns Tutoring's bonus
        self._last_told = battle
        self._seen: tuple[Battle, str, Battle] | None = None

    @property
    def step(self) -> Step:
        return Step(self.battle, tuple(self.events))

    def __getitem__(self, unit_id: str) -> Unit:
        return self.battle.unit(unit_id)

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

    def afflict(self, unit_id: str, status: Status, *arithmetic: str, by: Sequence[Unit] = ()) -> None:
        unit = self[unit_id]
        self.update(unit.fighter.with_status(status))
        text, discreet = (f"{unit.name} is now under {name}." for name in (status, status.name))
        self.tell("effect", text, [unit, *by], arithmetic, discreet=discreet)

    def put(self, unit_id: str, tile: Tile) -> None:
        self.change(unit_id, tile=tile)
        if passenger := self[unit_id].passenger:
            self.change(passenger, tile=tile)

    def dice_for(self, unit_id: str, occasion: str, foretold: dict[str, int] | None = None) -> Dice:
        return _OccasionDice(self, f"round {self.battle.round}/{unit_id}/{occasion}", foretold or {})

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
        """Name every unit that the text does. A `private` event is only for the first one's friends."""
        if self.rehearsal:
            return
        if (memories := uncorrected_memories(self.battle)) != self.battle.memories:
            self.alter(memories=memories)
        ids = tuple(dict.fromkeys(unit.id for unit in units))
        event = Event(
            kind, text, tuple(arithmetic), ids, tuple(tiles), tuple(self.rolled if dice is None else dice)
        )
        self.rolled = [die for die in self.rolled if die not in event.dice]
        # A unit is noticed where it was as well as where it is, so its leaving or its last blow is seen.
        battle, earlier = self.battle, self._last_told
        glimpses = {}
        for side in battle.sides:
            friends, seen = battle.friends(side), sight(battle, side)
            if private and units[0].side not in friends:
                glimpses[side] = Glimpse()
                continue
            if earlier is not battle:
                seen |= sight(earlier, side)
            named = [self._where_noticed(unit_id, earlier, seen) for unit_id in ids]
            if glimpse := glimpse_of(event, named, side, friends, seen, discreet or text):
                glimpses[side] = glimpse
        self.events.append(replace(event, glimpses=glimpses))
        self._last_told = battle

    def _where_noticed(self, unit_id: str, earlier: Battle, seen: Region) -> Unit:
        before = earlier.by_id.get(unit_id)
        return (
            before if before and before.presence != "awaited" and holds(seen, before.tile) else self[unit_id]
        )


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
    return "" if fighter.flags.hidden else f" ({fighter.name}: {fighter.vit} VIT)"
