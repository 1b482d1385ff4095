"""A quick reckoning of the harm that could come to a unit on each tile before its next turn."""

from typing import NamedTuple

from akkad.rules.attacks import is_physical, strike_with
from akkad.rules.battle.regions import Region, holds
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.threat import strike_region, usable_arms
from akkad.rules.battle.tiles import Tile
from akkad.rules.catalogue import Terrain
from akkad.rules.combat.fighter import current
from akkad.rules.combat.odds import TRIANGLE_HIT, triangle
from akkad.rules.frozen import replace
from akkad.rules.rulebook import Rulebook

DEADLY_SHARE = 0.4
USUAL_HIT = 0.7
UNKNOWN_MIGHT = 8  # stands in for the stats of a foe whose numbers are hidden


class Blow(NamedTuple):
    """One attack, without traits or crits."""

    damage: int = 0
    hit: int = 0
    strikes: int = 1
    physical: bool = True

    def at_most(self, terrain: Terrain) -> int:
        return max(0, self.damage - terrain.defense * self.physical) * self.strikes

    def on(self, terrain: Terrain) -> float:
        """The VIT that it can be expected to take."""
        return self.at_most(terrain) * max(0, min(100, self.hit - terrain.avoidance)) / 100


def best_blow(striker: Unit, target: Unit, book: Rulebook) -> Blow:
    mine, theirs = current(striker.fighter, book), current(target.fighter, book)
    unknown = UNKNOWN_MIGHT * striker.masked
    doubles = mine.attack_speed.value - theirs.attack_speed.value >= book.house.doubling_gap
    blows = []
    for gear in usable_arms(striker, book).values():
        attack = strike_with(striker.fighter.character, book, mine, gear)
        if attack.hit and attack.damage and not gear.as_melee:
            guard = theirs.defense if is_physical(gear) else theirs.resistance
            edge = triangle(gear, theirs.loadout.weapon)
            damage = attack.damage.value + edge + unknown - guard.value
            hit = attack.hit.value + edge * TRIANGLE_HIT + 2 * unknown - theirs.avoidance.value
            blows.append(Blow(damage, hit, 1 + (doubles and not gear.never_doubles), is_physical(gear)))
    return max(blows, key=lambda blow: blow.damage * blow.strikes * blow.hit, default=Blow())


class Danger:
    """From the foes in `battle`, whose stances it does not know. The unit itself blocks nobody."""

    def __init__(self, battle: Battle, book: Rulebook, unit: Unit, among: Region) -> None:
        self._ground, self._vit = battle.ground, unit.fighter.vit
        others = tuple(other for other in battle.units if other.id != unit.id)
        # Foes may not know of this side's mines, and so would not walk round them.
        battle = replace(battle, units=others, ground=replace(battle.ground, mines=()))
        reaches = ((foe, strike_region(battle, foe, book) & among) for foe in battle.foes(unit.side))
        self._threats = [(area, best_blow(foe, unit, book)) for foe, area in reaches if area]
        self._known: dict[Tile, float] = {}

    def blows(self, tile: Tile) -> list[Blow]:
        return [blow for area, blow in self._threats if holds(area, tile)]

    def at(self, tile: Tile) -> float:
        """In VIT. Each foe counts for at least 1, so that 0 means out of reach."""
        if tile not in self._known:
            terrain = self._ground.at(tile)
            self._known[tile] = sum(max(1, blow.on(terrain)) for blow in self.blows(tile))
        return self._known[tile]

    def is_deadly(self, tile: Tile, counter: float = 0) -> bool:
        """The blows could kill, and are not all long shots. `counter` is VIT likely to be lost first."""
        if self.at(tile) + counter < DEADLY_SHARE * self._vit:
            return False
        terrain = self._ground.at(tile)
        return sum(blow.at_most(terrain) for blow in self.blows(tile)) + counter / USUAL_HIT >= self._vit
