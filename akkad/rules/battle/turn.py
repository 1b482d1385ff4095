"""One unit's turn as it unfolds.

Each thing that a unit can do is one function of a `Turn`: it picks what it needs, refuses what the rules
forbid, and gives back a `Deed`. Listing options, checking an order and playing it all call that function.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

from akkad.rules.battle.movement import movement_of
from akkad.rules.battle.orders import Action, Choice, Command, Question
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.tiles import Tile
from akkad.rules.catalogue import Gear
from akkad.rules.combat.engagement import Engagement
from akkad.rules.combat.fighter import current
from akkad.rules.derived import Derived
from akkad.rules.refusal import Refusal
from akkad.rules.terms import Stat

Thing = TypeVar("Thing")
NOBODY = Choice("", "Nobody")
WAIT = Action(Command.WAIT)


class Unanswered(Refusal):
    def __init__(self, question: Question) -> None:
        super().__init__(f"The order is not finished. {question.prompt}")
        self.question = question


@dataclass(slots=True, unsafe_hash=True)  # not frozen, which is slow to make, and every action makes one
class Deed:
    phrase: str  # to follow the unit's name: "attacks Bandit B with Flame"
    perform: Callable[[], None]
    chancy: bool = False  # dice decide it, so a rehearsal leaves it undone
    fights: Callable[[], list[Engagement]] = list  # for the forecast, before the deed is performed
    notes: tuple[str, ...] = ()  # what to expect
    private: bool = False  # foes are not told
    tells_itself: bool = False


class Turn:
    def __init__(self, scene: Scene, unit_id: str) -> None:
        self.scene, self.book, self.id = scene, scene.book, unit_id
        unit = scene[unit_id]
        self.opening, self.side = scene.battle, unit.side
        self.origin = self.stood = unit.tile  # `stood` is where its own moving has brought it
        self.trail = [self.origin]  # the tiles that its moves have crossed
        self.commanded_at = 0  # its place in `trail` when it gave its command
        self.allowance: int | None = None  # MVT, fixed as the move begins
        self.spent = 0
        self.halted = False
        self.paused = (
            False  # it has stopped for an errand, and can only ride on or get away after its command
        )
        self.rooted = unit.fighter.under("rooted")  # Fear that strikes now is for its next turn
        self.ambushed = False
        self.taken: list[Command] = []
        self.command: Command | None = None
        self.asking = False  # optional questions are put too
        self.phrases: list[str] = []  # of its deeds so far, as are the notes
        self.notes: list[str] = []
        self.begin(WAIT)

    def begin(self, action: Action) -> None:
        self.action, self.answers = action, list(action.picks)
        self.named: list[Unit] = []
        self.places: list[Tile] = []

    @property
    def unit(self) -> Unit:
        return self.scene.battle.by_id[self.id]

    @property
    def goes_on(self) -> bool:
        """Nothing has cut the turn short: an ambush, death, or an event that took the unit off or over."""
        unit = self.unit
        return not self.ambushed and unit.presence == "standing" and unit.side == self.side

    @property
    def seen(self) -> Battle:
        """The battle as far as this unit's side can see it."""
        return self.scene.seen_by(self.unit.side)

    @property
    def remembered(self) -> Battle:
        """For choosing where to land: a rehearsal still knows of foes that its own move lost sight of."""
        return self.scene.battle if self.scene.rehearsal else self.seen

    @property
    def numbers(self) -> Derived:
        return self.numbers_of(self.unit)

    def numbers_of(self, unit: Unit) -> Derived:
        return current(unit.fighter, self.book, bool(unit.passenger))

    def stat(self, stat: Stat) -> int:
        return self.numbers.stats[stat]

    @property
    def gear(self) -> Gear:
        """What the present action uses."""
        fighter = self.unit.fighter
        if not self.action.piece and fighter.flags.natural_weapon and self.action.command is not Command.ITEM:
            return fighter.flags.natural_weapon.gear
        return self.book.gear[fighter.character.piece(self.action.piece).name]

    @property
    def distances(self) -> range:
        return self.gear.reach(self.numbers.stats)

    def movement_left(self) -> int:
        unit = self.unit
        if self.halted or self.rooted or unit.fighter.under("sleep"):
            return 0
        allowance = movement_of(unit, self.book) if self.allowance is None else self.allowance
        return max(0, allowance - self.spent)

    def spend_movement(self, cost: int) -> None:
        if self.allowance is None:
            self.allowance = movement_of(self.unit, self.book)
        self.spent += cost

    def in_range(self, units: Iterable[Unit], distances: range) -> list[Unit]:
        tile = self.unit.tile
        return [unit for unit in units if tile.distance(unit.tile) in distances]

    def tiles_in_range(self, distances: range) -> list[Tile]:
        ground, here = self.scene.battle.ground, self.unit.tile
        around = here.within(min(distances.stop - 1, ground.height + ground.width))
        return [tile for tile in around if tile in ground and here.distance(tile) in distances]

    def pick(self, prompt: str, offers: Mapping[Choice, Thing], none: str, optional: bool = False) -> Thing:
        """The thing that the next answer names. `none` is the refusal when nothing is on offer."""
        if not offers:
            raise Refusal(none)
        if not self.answers:
            if optional and not self.asking:
                return next(iter(offers.values()))
            raise Unanswered(Question(prompt, tuple(offers), optional))
        answer = self.answers.pop(0)
        for choice, thing in offers.items():
            if choice.value == answer:
                self.named += [thing] if isinstance(thing, Unit) else []
                self.places += [choice.tile] if choice.tile else []
                return thing
        raise Refusal(self._why_not(answer))

    def _why_not(self, answer: str) -> str:
        unit = self.seen.by_id.get(answer)
        if unit and unit.presence == "standing":
            return f"{unit.name} is out of reach, or cannot be picked for that."
        if unit and (unit.presence == "fallen" or unit.is_gone):
            return f"{unit.name} has {unit.presence}."
        return "What the order names is gone, taken, out of reach or out of sight."

    def pick_unit(self, prompt: str, units: Sequence[Unit], none: str) -> Unit:
        return self.pick(prompt, {choice_of(unit): unit for unit in units}, none)

    def pick_tile(self, prompt: str, tiles: Iterable[Tile], none: str) -> Tile:
        return self.pick(prompt, {tile_choice(tile): tile for tile in tiles}, none)

    def pick_ally_beside(self, prompt: str) -> Unit:
        return self.pick_unit(prompt, self.seen.allies_beside(self.unit), "No ally is adjacent.")


def choice_of(unit: Unit) -> Choice:
    return Choice(unit.id, unit.name, unit.tile)


@cache  # there are only so many tiles, and things that stand on them
def tile_choice(tile: Tile, label: str = "") -> Choice:
    name = str(tile)
    return Choice(name, f"{label} at {name}" if label else name, tile)
