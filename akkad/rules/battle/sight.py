"""What a side can see through fog and darkness."""

from collections.abc import Collection, Container
from functools import reduce

from akkad.rules.battle.ground import Ground
from akkad.rules.battle.plan import USUAL_SIGHT
from akkad.rules.battle.regions import (
    Region,
    at_distance,
    beside,
    holds,
    region,
    spot,
    terrain_regions,
    tiles_of,
)
from akkad.rules.battle.state import Battle, Memory, Unit, Zone
from akkad.rules.battle.tiles import Tile
from akkad.rules.frozen import replace


def is_murky(battle: Battle) -> bool:
    return battle.fog is not None or battle.darkened


def _area(battle: Battle, kind: str, sides: frozenset[str] | None = None) -> Region:
    if not battle.zones:
        return 0
    zones = [zone for zone in battle.zones if zone.kind == kind and (sides is None or zone.side in sides)]
    return region(tile for zone in zones for tile in zone.tiles)


def sight(battle: Battle, side: str) -> Region:
    """Allied sides share what they see."""
    whole = sum(terrain_regions(battle.ground.rows).values())
    if not is_murky(battle):
        return whole
    friends = battle.friends(side)
    posts = sum(battle.held.values()) & ~battle.held_against(side)
    lit = posts | beside(posts) | _area(battle, "light", friends)
    for unit in battle.standing.values():
        for status in unit.fighter.statuses:
            if status.effect == "torch" and unit.side in friends:
                lit |= at_distance(spot(unit.tile), range((battle.fog or USUAL_SIGHT) + status.amount + 1))
    seen = whole if battle.fog is None else at_distance(posts, range(battle.fog + 1))
    return whole & (seen & ~_area(battle, "darkness") | lit)


def tiles_in_sight(battle: Battle, side: str) -> set[Tile]:
    return set(tiles_of(sight(battle, side)))


def is_seen(unit: Unit, friends: frozenset[str], seen: Region) -> bool:
    return unit.presence != "awaited" and (unit.side in friends or holds(seen, unit.tile))


def _shows(zone: Zone, friends: frozenset[str], seen: Region) -> bool:
    """Darkness is noticed by its edge."""
    area = region(zone.tiles)
    return zone.side in friends or bool(seen & (beside(area) if zone.kind == "darkness" else area))


def with_ground_changed(battle: Battle, tile: Tile, ground: Ground) -> Battle:
    """The side that acts knows what it did."""
    return with_ground_reshaped(battle, [tile], ground, battle.friends(battle.phase))


def with_ground_reshaped(
    battle: Battle, tiles: Collection[Tile], ground: Ground, doers: Container[str] = ()
) -> Battle:
    """Any side but the `doers` takes a tile that it cannot see to be as it was."""
    kept = tuple(each for each in battle.memories if each.side not in doers or each.patch.tile not in tiles)
    accounted = {(memory.side, memory.patch.tile) for memory in kept}
    sights = {side: sight(battle, side) for side in battle.sides if side not in doers}
    memories = (
        Memory(side, battle.ground.patch_at(tile))
        for tile in tiles
        for side, seen in sights.items()
        if (side, tile) not in accounted and not holds(seen, tile)
    )
    return replace(battle, ground=ground, memories=(*kept, *memories))


def uncorrected_memories(battle: Battle) -> tuple[Memory, ...]:
    seen = {side: sight(battle, side) for side in {memory.side for memory in battle.memories}}
    return tuple(memory for memory in battle.memories if not holds(seen[memory.side], memory.patch.tile))


def as_seen_by(battle: Battle, side: str) -> Battle:
    """The land, units, mines and glyphs that a side goes by when it moves and picks targets."""
    if not (battle.memories or battle.ground.mines or is_murky(battle)):
        return battle
    friends = battle.friends(side)
    if battle.memories:
        patches = (memory.patch for memory in uncorrected_memories(battle) if memory.side == side)
        battle = replace(battle, ground=reduce(Ground.with_patch, patches, battle.ground), memories=())
    mines = tuple(mine for mine in battle.ground.mines if mine.side in friends)
    if len(mines) < len(battle.ground.mines):
        battle = replace(battle, ground=replace(battle.ground, mines=mines))
    if not is_murky(battle):
        return battle
    seen = sight(battle, side)
    return replace(
        battle,
        units=tuple(unit for unit in battle.units if is_seen(unit, friends, seen)),
        zones=tuple(zone for zone in battle.zones if _shows(zone, friends, seen)),
    )
