"""One unit's turn as its side sees it, and the ideas that it has."""

from dataclasses import dataclass

from akkad.rules.battle.movement import REGROUP_MOVEMENT, reach
from akkad.rules.battle.orders import Action, Command, move_to
from akkad.rules.battle.regions import Region, around, region, spot, tiles_of
from akkad.rules.battle.stances import Stance
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.tactics.blows import NO_BLOW, Blow
from akkad.rules.battle.tactics.council import Council
from akkad.rules.battle.tactics.danger import Danger
from akkad.rules.battle.threat import usable_arms
from akkad.rules.battle.tiles import Tile
from akkad.rules.combat.fighter import current, max_vit
from akkad.rules.frozen import kept_while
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
    blow: Blow = NO_BLOW
    healed: int = 0  # the VIT that the unit regains

    def actions(self, start: Tile) -> tuple[Action, ...]:
        return (*self.first, *(() if self.tile == start else (move_to(self.tile),)), self.action)


class Prospect:
    """`battle` is as the unit's side sees it. A `wary` unit picks its tiles by their danger."""

    def __init__(
        self, battle: Battle, book: Rulebook, unit: Unit, council: Council, wary: bool = False
    ) -> None:
        self.battle, self.book, self.unit, self.council, self.wary = battle, book, unit, council, wary
        numbers = current(unit.fighter, book, bool(unit.passenger))
        self.stats, self.movement = numbers.stats, numbers.movement.value
        self.arms = usable_arms(unit, book)
        self.here = spot(unit.tile)
        self.health = unit.fighter.vit / max_vit(unit.fighter, book)

    @kept_while()
    def ends(self) -> Region:
        """Where this turn's move can end."""
        mines = self.battle.ground.mines
        shunned = self.council.held_by_foes | (region(mine.tile for mine in mines) if mines else 0)
        ends = reach(self.battle, self.unit, self.movement).ends & ~shunned | self.here
        if not (left_free := self.council.left_free & ends):
            return ends
        its_own = region(self.unit.goal) | (0 if self.unit.stance is Stance.FOLLOW else self.here)
        return ends & ~left_free | ends & its_own or self.here

    @kept_while()
    def danger(self) -> Danger:
        return Danger(self.battle, self.book, self.unit, self.council, self.ends)

    def within(self, ends: Region) -> "Prospect":
        """The same turn, kept to some of its tiles."""
        narrower = object.__new__(Prospect)
        vars(narrower).update(vars(self), ends=ends)
        return narrower

    def later(self, battle: Battle) -> "Prospect":
        """Once others have had their orders."""
        if (unit := battle.unit(self.unit.id)) is not self.unit:
            return Prospect(battle, self.book, unit, self.council, self.wary)
        same = object.__new__(Prospect)
        vars(same).update(vars(self), battle=battle)
        for outdated in ("ends", "danger"):
            vars(same).pop(outdated, None)
        return same

    def of(self, other: Unit) -> "Prospect":
        return Prospect(self.battle, self.book, other, self.council, self.wary)

    def near(self, tile: Tile, distances: range) -> Region:
        """Where it can stand to reach a tile."""
        return self.ends & around(tile, distances)

    def may_reach(self, area: Region, distances: range) -> bool:
        """A quick bound, which saves working out the move of a unit that is far from everything."""
        if "ends" in vars(self):
            return True
        return bool(area & around(self.unit.tile, range(self.movement + REGROUP_MOVEMENT + distances.stop)))

    def closest(self, area: Region) -> Tile:
        return self.unit.tile if area & self.here else min(tiles_of(area), key=self.unit.tile.distance)

    def best_tile(self, area: Region) -> Tile:
        """The least danger if it is wary, then the best cover, and then the shortest walk."""
        if not area & area - 1:
            return next(tiles_of(area))
        for patch in self.danger.patches if self.wary else ():
            if patch.area & area:
                return self.closest(patch.area & area)

        def comfort(tile: Tile) -> tuple[int, int]:
            terrain = self.battle.ground.at(tile)
            return terrain.avoidance + 10 * terrain.defense, -self.unit.tile.distance(tile)

        return max(tiles_of(area), key=comfort)
