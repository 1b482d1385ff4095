"""The damage that could reach each tile: quick enough for every tile that a unit can move to."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from akkad.rules.battle.peril.knowledge import as_known
from akkad.rules.battle.peril.menace import Armoury, Menace, menaces
from akkad.rules.battle.peril.seating import Bid, seating
from akkad.rules.battle.regions import Region, region
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.tiles import Tile
from akkad.rules.rulebook import Rulebook


class Exposure(NamedTuple):
    damage: int  # if every strike hits and none is a crit, with a tile for each attacker
    foes: tuple[Unit, ...]  # all that can reach
    grade: int  # 3 if that would fell the unit, 2 if it would take half or may be more than it seems, else 1


def exposure(
    battle: Battle, book: Rulebook, unit: Unit, tiles: Iterable[Tile], sighted: Battle | None = None
) -> dict[Tile, Exposure]:
    """For those of the tiles that a foe can attack. `sighted` is as for `peril`."""
    known, tiles = as_known(battle, book, unit.side, sighted), list(tiles)
    known = replace(known, units=tuple(other for other in known.units if other.id != unit.id))
    near = list(menaces(known, book, unit, region(tiles), Armoury(unit, book)))
    walks = [sum(menace.ways.walk.spent) for menace in near]
    found = {}
    for tile in tiles:
        cover = 0 if unit.fighter.flags.flier else known.ground.at(tile).defense
        here, origins = region([tile]), dict[object, Region]()
        foes, bidders = [], []
        for menace, walk in zip(near, walks, strict=True):
            bids = _bids(known, menace, tile, cover, origins, menace.ends)
            if bids and walk & here:
                bids = _bids(known, menace, tile, cover, origins, menace.ends_around(here))
            if bids:
                foes.append(menace.foe)
                bidders.append(bids)
        if foes:
            damage = sum(seat.weight - 1 for seat in seating(bidders).values())
            is_grave = 2 * damage >= unit.fighter.vit or any(foe.masked for foe in foes)
            found[tile] = Exposure(damage, tuple(foes), 3 if damage >= unit.fighter.vit else 1 + is_grave)
    return found


def _bids(
    battle: Battle, menace: Menace, tile: Tile, cover: int, origins: dict[object, Region], ends: Region
) -> list[Bid]:
    """`origins` keeps the shapes around this tile, which most weapons share."""
    bids = []
    for arm in menace.arms:
        shape = (arm.distances, arm.gear.use == "area" and arm.gear.name)
        if shape not in origins:
            origins[shape] = arm.origins(battle.ground, tile)
        if area := ends & origins[shape]:
            bids.append(Bid(arm.most(cover) + 1, area))
    return bids
