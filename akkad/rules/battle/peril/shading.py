"""The damage that could reach each tile: quick enough for every tile that a unit can move to."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from akkad.rules.battle.ground import Ground
from akkad.rules.battle.peril.knowledge import as_known
from akkad.rules.battle.peril.menace import Armoury, Menace, menaces
from akkad.rules.battle.peril.seating import Bid, seating
from akkad.rules.battle.regions import Region, region, spot
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.tiles import Tile
from akkad.rules.rulebook import Rulebook

SCALE = 256  # so that one who deals no damage is still seated, and outweighs none that does


class Exposure(NamedTuple):
    damage: int  # if every strike hits and none is a crit, with a tile for each attacker
    has_unknowns: bool  # a foe with hidden stats can reach it, and counts for its gear alone
    grade: int  # 3 if that would fell the unit, 2 if it would take half or may be more than it seems, else 1


def exposure(
    battle: Battle, book: Rulebook, unit: Unit, tiles: Iterable[Tile], sighted: Battle | None = None
) -> dict[Tile, Exposure]:
    """For those of the tiles that a foe can attack. `sighted` is as for `peril`."""
    known, tiles = as_known(battle, book, unit.side, sighted), list(tiles)
    known = replace(known, units=tuple(other for other in known.units if other.id != unit.id))
    near = [each for each in menaces(known, book, unit, region(tiles), Armoury(unit, book)) if each.arms]
    # The heaviest first, so that few are seated only to be put out again.
    near.sort(key=lambda menace: -max(arm.most(0) for arm in menace.arms))
    zones = [menace.zone for menace in near]
    found = {}
    for tile in tiles:
        here = spot(tile)
        able = [menace for menace, zone in zip(near, zones, strict=True) if zone & here]
        cover = 0 if unit.fighter.flags.flier or not able else known.ground.at(tile).defense
        if able and (seated := _seated(known.ground, able, tile, cover)):
            damage, has_unknowns = sum(seated), any(menace.foe.masked for menace in able)
            is_grave = 2 * damage >= unit.fighter.vit or has_unknowns
            found[tile] = Exposure(damage, has_unknowns, 3 if damage >= unit.fighter.vit else 1 + is_grave)
    return found


def _seated(ground: Ground, able: list[Menace], tile: Tile, cover: int) -> list[int]:
    """The damage of each attacker. Its way round the unit is worked out only if it may need to go round."""
    here, shapes = spot(tile), dict[object, Region]()

    def bids(menace: Menace, ends: Region) -> list[Bid]:
        found = []
        for arm in menace.arms:
            shape = arm.gear.name if arm.gear.use == "area" else arm.distances
            if shape not in shapes:
                shapes[shape] = arm.origins(ground, tile)
            if area := ends & shapes[shape]:
                found.append(Bid(arm.most(cover) * SCALE + 1, area))
        return found

    bidders, checked = [bids(menace, menace.ends) for menace in able], set[int]()
    while True:
        seats, is_sound = seating(bidders), True
        for place, seat in seats.items():
            if place not in checked and able[place].may_cross(here, seat.tile):
                checked.add(place)
                ends = able[place].ends_around(here)
                bidders[place] = bids(able[place], ends)
                is_sound &= bool(ends & seat.tile)
        if is_sound:
            return [seat.weight // SCALE for seat in seats.values()]
