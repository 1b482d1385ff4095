"""One unit's turn as its side sees it, and the ideas that it has."""

from collections import Counter
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property

from akkad.rules.battle.movement import reach
from akkad.rules.battle.orders import Action, Command, move_to
from akkad.rules.battle.regions import Region, at_distance, region, tiles_of
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.tactics.danger import Danger
from akkad.rules.battle.tactics.purpose import Purpose
from akkad.rules.battle.threat import usable_arms
from akkad.rules.battle.tiles import Tile
from akkad.rules.combat.fighter import current, max_vit
from akkad.rules.rulebook import Rulebook

WAIT = Action(Command.WAIT)


@dataclass(frozen=True)
class Idea:
    worth: float  # in points of VIT
    tile: Tile
    action: Action
    first: tuple[Action, ...] = ()  # before the move
    dealt: float = 0  # the VIT that its target can be expected to lose
    taken: float = 0  # and the unit itself, to the counter

    def actions(self, start: Tile) -> tuple[Action, ...]:
        return (*self.first, *(() if self.tile == start else (move_to(self.tile),)), self.action)


@dataclass
class Council:
    """What a side knows as its phase starts, and what its orders so far have settled."""

    foes: list[Tile]  # those in sight
    purpose: Purpose
    ordered: set[str] = field(default_factory=set)
    wounds: Counter[str] = field(default_factory=Counter)  # the VIT that each foe can be expected to lose

    @cached_property
    def held_by_foes(self) -> Region:
        return region(self.foes)


class Prospect:
    """`battle` is as the unit's side sees it. A `wary` unit picks its tiles by their danger."""

    def __init__(
        self, battle: Battle, book: Rulebook, unit: Unit, council: Council, wary: bool = False
    ) -> None:
        self.battle, self.book, self.unit, self.council, self.wary = battle, book, unit, council, wary
        self.stats = current(unit.fighter, book, bool(unit.passenger)).stats
        self.movement = current(unit.fighter, book).movement.value
        self.arms = usable_arms(unit, book)
        self.here = region([unit.tile])

    @cached_property
    def ends(self) -> Region:
        """Where this turn's move can end."""
        shunned = self.council.held_by_foes | region(mine.tile for mine in self.battle.ground.mines)
        return reach(self.battle, self.unit, self.movement).ends & ~shunned | self.here

    @cached_property
    def danger(self) -> Danger:
        return Danger(self.battle, self.book, self.unit, self.ends)

    @property
    def health(self) -> float:
        return self.unit.fighter.vit / max_vit(self.unit.fighter, self.book)

    def within(self, ends: Region) -> "Prospect":
        """The same turn, kept to some of its tiles."""
        narrower = copy(self)
        narrower.ends = ends
        return narrower

    def of(self, other: Unit) -> "Prospect":
        return Prospect(self.battle, self.book, other, self.council, self.wary)

    def near(self, tile: Tile, distances: range) -> Region:
        """Where it can stand to reach a tile."""
        return self.ends & at_distance(region([tile]), distances)

    def best_tile(self, area: Region) -> Tile:
        """The best cover, and then the shortest walk."""

        def comfort(tile: Tile) -> tuple[float, int, int]:
            terrain, danger = self.battle.ground.at(tile), self.danger.at(tile) if self.wary else 0
            return -danger, terrain.avoidance + 10 * terrain.defense, -self.unit.tile.distance(tile)

        return max(tiles_of(area), key=comfort)
