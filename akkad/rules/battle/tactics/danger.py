"""A quick reckoning of the harm that could come to a unit on each tile before its next turn."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from akkad.rules.battle.regions import Region, spot, terrain_regions
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.tactics.blows import NO_BLOW, Blow
from akkad.rules.battle.tactics.council import Council
from akkad.rules.battle.tiles import Tile
from akkad.rules.catalogue import TERRAINS, Terrain
from akkad.rules.rulebook import Rulebook

DEADLY_CHANCE = 0.15
MAY_COME = 0.65  # the chance that a foe which has never moved will do so
COVERS = [terrain for terrain in TERRAINS.values() if terrain.avoidance or terrain.defense]

Menace = tuple[str, Region, Blow, float]  # a foe's id, where it can strike, how, and the chance that it does


class Threat(NamedTuple):
    foe: str
    blow: Blow
    chance: float  # that the foe outlives the orders so far
    mean: float


class Patch(NamedTuple):
    """Tiles that the same foes can strike, with the same cover. Patches sort safest first."""

    harm: float  # in VIT. Each foe counts for something, so that 0 means out of reach
    exposure: int
    area: Region
    threats: tuple[Threat, ...]


class Danger:
    """From the foes in `battle`, whose stances it does not know, on the tiles `among` those given."""

    def __init__(self, battle: Battle, book: Rulebook, unit: Unit, council: Council, among: Region) -> None:
        self._vit = unit.fighter.vit
        foes = [
            (foe.id, area, council.blow(foe, unit, book), council.survival(foe.id))
            for foe, area in council.menaces(battle, book, unit, among)
        ]
        if council.unmoved and not among & ~reduce(or_, [area for _, area, _, _ in foes], 0):
            foes = list(_hoping(foes, battle, book, council))
        terrains, covers = terrain_regions(battle.ground.rows), list[tuple[Terrain | None, Region]]()
        for cover in () if unit.fighter.flags.flier else COVERS:
            if area := among & terrains.get(cover.key, 0):
                covers.append((cover, area))
                among ^= area
        covers += [(None, among)] if among else []
        self.patches = sorted([patch for cover in covers for patch in _patches(*cover, foes)])

    def patch_at(self, tile: Tile) -> Patch:
        bit = spot(tile)
        for patch in self.patches:
            if patch.area & bit:
                return patch
        return Patch(0, 0, bit, ())

    def blows(self, tile: Tile) -> list[Blow]:
        return [threat.blow for threat in self.patch_at(tile).threats]

    def at(self, tile: Tile) -> float:
        return self.patch_at(tile).harm

    def is_deadly(self, tile: Tile) -> bool:
        return self.death(self.patch_at(tile).threats) >= DEADLY_CHANCE

    def death(self, threats: Sequence[Threat], first: Blow = NO_BLOW, healed: int = 0) -> float:
        """The chance of falling, if they all attack. `first` is a counter that it draws on itself."""
        vit, most, crit = self._vit + healed, first.damage * first.strikes, first.crit and first.crit_damage
        for _, blow, _, _ in threats:
            most += blow.damage * blow.strikes
            if blow.crit and blow.crit_damage - blow.damage > crit:
                crit = blow.crit_damage - blow.damage
        if most + crit < vit:
            return 0
        spread = first.after({vit: 1})
        for _, blow, chance, _ in threats:
            spread = blow.after(spread, chance)
        return max(0, 1 - sum(spread.values()))


def _hoping(foes: list[Menace], battle: Battle, book: Rulebook, council: Council) -> Iterator[Menace]:
    """With no tile out of reach, one that a foe must walk to is better than one where it need not."""
    for foe, area, blow, chance in foes:
        near = area
        if foe in council.unmoved:
            near &= council.reach(battle, book, battle.unit(foe), in_place=True)[1]
            yield foe, area ^ near, blow, chance * MAY_COME
        yield foe, near, blow, chance


def _patches(cover: Terrain | None, land: Region, foes: list[Menace]) -> list[Patch]:
    parts: list[tuple[Region, float, tuple[Threat, ...]]] = [(land, 0, ())]
    for foe, struck, bare, chance in foes:
        if not struck & land:
            continue
        blow = bare.under(cover)
        mean = max(1, blow.mean) * chance
        threat, whole, parts = (Threat(foe, blow, chance, mean),), parts, []
        for area, harm, threats in whole:
            if inside := area & struck:
                parts.append((inside, harm + mean, threats + threat))
            if inside != area:
                parts.append((area ^ inside, harm, threats))
    exposure = -cover.avoidance - 10 * cover.defense if cover else 0
    return [Patch(harm, exposure, area, threats) for area, harm, threats in parts]
