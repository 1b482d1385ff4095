"""The damage that could reach each tile: quick enough for every tile that a unit can move to."""

from collections.abc import Iterable
from typing import NamedTuple

from akkad.rules.battle.ground import Ground
from akkad.rules.battle.peril.knowledge import as_known
from akkad.rules.battle.peril.menace import Arm, Armoury, Menace, menaces
from akkad.rules.battle.peril.seating import Bids, holders, worth
from akkad.rules.battle.regions import Region, region, spot
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.tiles import Tile
from akkad.rules.frozen import replace
from akkad.rules.rulebook import Rulebook

SCALE = 256  # so that one who deals no damage is still seated, and outweighs none that does


class Exposure(NamedTuple):
    damage: int  # if every strike hits and none is a crit, with a tile for each attacker
    has_unknowns: bool  # a foe with hidden stats can reach it, and counts for its gear alone
    grade: int  # 3 if that would fell the unit, 2 if it would take half or may be more than it seems, else 1


class Offer(NamedTuple):
    weight: int
    shape: object  # the same for arms that strike from the same tiles
    arm: Arm


def exposure(
    battle: Battle, book: Rulebook, unit: Unit, tiles: Iterable[Tile], sighted: Battle | None = None
) -> dict[Tile, Exposure]:
    """For those of the tiles that a foe can attack. `sighted` is as for `peril`."""
    known, tiles = as_known(battle, book, unit.side, sighted), list(tiles)
    known = replace(known, units=tuple(other for other in known.units if other.id != unit.id))
    near = [each for each in menaces(known, book, unit, region(tiles), Armoury(unit, book)) if each.arms]
    # The heaviest first, so that few are seated only to be put out again.
    near.sort(key=lambda menace: -max(arm.most(0) for arm in menace.arms))
    zones, found = [menace.zone for menace in near], {}
    offers: dict[int, list[list[Offer]]] = {}  # by cover
    for tile in tiles:
        here = spot(tile)
        if not (able := [place for place, zone in enumerate(zones) if zone & here]):
            continue
        cover = 0 if unit.fighter.flags.flier else known.ground.at(tile).defense
        if cover not in offers:
            offers[cover] = [_offers(menace, cover) for menace in near]
        if seated := _seated(known.ground, [(near[place], offers[cover][place]) for place in able], tile):
            damage, has_unknowns = sum(seated), any(near[place].foe.masked for place in able)
            is_grave = 2 * damage >= unit.fighter.vit or has_unknowns
            found[tile] = Exposure(damage, has_unknowns, 3 if damage >= unit.fighter.vit else 1 + is_grave)
    return found


def _offers(menace: Menace, cover: int) -> list[Offer]:
    """Of arms that strike from the same tiles, only the heaviest."""
    best: dict[object, Offer] = {}
    for arm in sorted(menace.arms, key=lambda arm: arm.most(cover)):
        shape = arm.gear.name if arm.gear.use == "area" else arm.distances
        best[shape] = Offer(arm.most(cover) * SCALE + 1, shape, arm)
    return list(best.values())


def _seated(ground: Ground, able: list[tuple[Menace, list[Offer]]], tile: Tile) -> list[int]:
    """The damage of each attacker. Its way round the unit is worked out only if it may need to go round."""
    here, shapes = spot(tile), dict[object, Region]()

    def bids(offers: list[Offer], ends: Region) -> Bids:
        found = []
        for weight, shape, arm in offers:
            if (origins := shapes.get(shape)) is None:
                origins = shapes[shape] = arm.origins(ground, tile)
            if area := ends & origins:
                found.append((weight, area))
        return found

    bidders, checked = [bids(offers, menace.ends) for menace, offers in able], set[int]()
    while True:
        held, is_sound = holders(bidders), True
        for seat, place in held.items():
            menace, offers = able[place]
            if place not in checked and menace.may_cross(here, seat):
                checked.add(place)
                ends = menace.ends_around(here)
                bidders[place] = bids(offers, ends)
                is_sound &= bool(ends & seat)
        if is_sound:
            return [worth(bidders[place], seat) // SCALE for seat, place in held.items()]
