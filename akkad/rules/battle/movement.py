"""Where a unit can stand and walk."""

from collections.abc import Iterable
from typing import NamedTuple

from akkad.rules.battle.ground import LARGEST_SIDE
from akkad.rules.battle.regions import Flood, Region, flood, region, spot, terrain_regions, tiles_of
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.tiles import Tile
from akkad.rules.catalogue import TERRAINS
from akkad.rules.combat.fighter import Fighter, full_movement, once_a_makeup
from akkad.rules.combat.situation import why_cannot_stand
from akkad.rules.rulebook import Rulebook

REGROUP_MOVEMENT = 2
FARTHEST_WALK = 4 * LARGEST_SIDE**2  # every tile of the largest map, at the dearest cost
EASED_BY = {
    "desert": ("Desert Guardian", 1),
    "forest": ("Hunter's Upbringing", 1),
    "mountain": ("Altitude Conditioning", 2),
}


def move_cost(fighter: Fighter, terrain: str) -> int | None:
    """None where it cannot go."""
    if why_cannot_stand(fighter, terrain):
        return None
    if fighter.flags.flier:
        return 1
    if terrain in EASED_BY and fighter.character.has(EASED_BY[terrain][0]):
        return EASED_BY[terrain][1]
    return TERRAINS[terrain].move_mounted if fighter.character.is_riding else TERRAINS[terrain].move


def movement_of(unit: Unit, book: Rulebook) -> int:
    return full_movement(unit.fighter, book)


def springs_mines(unit: Unit) -> bool:
    return not (unit.fighter.flags.flier or unit.has("Trapsmith"))


def why_closed(battle: Battle, unit: Unit, tile: Tile) -> str | None:
    """What keeps a unit off a tile, whoever may be on it."""
    if tile not in battle.ground:
        return "That is off the map."
    if battle.is_barred(tile):
        return f"A Radiant Glyph bars {tile}."
    return why_cannot_stand(unit.fighter, battle.ground.at(tile).key)


def why_not_free(battle: Battle, unit: Unit, tile: Tile) -> str | None:
    occupant = battle.standing.get(tile)
    if occupant and occupant.id != unit.id:
        return f"{tile} is taken by {occupant.name}."
    return why_closed(battle, unit, tile)


def free_tiles(battle: Battle, unit: Unit, tiles: Iterable[Tile]) -> list[Tile]:
    """Those that are empty, and that the unit could stand on."""
    return list(tiles_of(region(tiles) & sum(entry_costs(battle, unit).values()) & ~region(battle.standing)))


def nearest_free_tile(battle: Battle, unit: Unit, tile: Tile) -> Tile | None:
    """The nearest by walking, and in a pocket that it could not leave only if there is no other."""
    if why_not_free(battle, unit, tile) is None:
        return tile
    costs = entry_costs(battle, unit)
    land, others = (
        sum(costs.values()),
        region(at for at, each in battle.standing.items() if each.id != unit.id),
    )
    free, walk = land & ~others, flood(region([tile]), costs, FARTHEST_WALK)
    for area in (free & ~_pockets(land, others), free):
        if area:
            nearest = next((ring & area for ring in walk.spent if ring & area), area)
            return min(tiles_of(nearest), key=tile.distance)
    return None


def _pockets(land: Region, others: Region) -> Region:
    """The stretches of land, but for the largest, in which nobody else stands."""
    stretches = []
    while land:
        stretches.append(sum(flood(land & -land, {1: land}, FARTHEST_WALK).spent))
        land &= ~stretches[-1]
    largest = max((stretch.bit_count() for stretch in stretches), default=0)
    return sum(each for each in stretches if each.bit_count() < largest and not each & others)


@once_a_makeup
def land_costs(fighter: Fighter, rows: tuple[str, ...]) -> dict[int, Region]:
    """The tiles that it can enter for each cost, whoever stands there."""
    costs: dict[int, Region] = {}
    for terrain, area in terrain_regions(rows).items():
        if cost := move_cost(fighter, terrain):
            costs[cost] = costs.get(cost, 0) | area
    return costs


def entry_costs(battle: Battle, unit: Unit, blocked: Region = 0) -> dict[int, Region]:
    open_land = ~(blocked | battle.barred)
    return {cost: area & open_land for cost, area in land_costs(unit.fighter, battle.ground.rows).items()}


def walk_from(battle: Battle, unit: Unit, budget: int) -> Flood:
    """Through allies, round foes, and never across a mine that it knows of."""
    costs, laid = entry_costs(battle, unit, battle.held_against(unit.side)), battle.ground.mines
    mines = region(mine.tile for mine in laid) if laid and springs_mines(unit) else 0
    return flood(spot(unit.tile), costs, budget, mines)


class Reach(NamedTuple):
    walk: Flood
    ends: Region  # where the move may end, the unit's own tile included


def reach(battle: Battle, unit: Unit, budget: int, regrouping: bool = True) -> Reach:
    key = unit.id, unit.tile, unit.side, unit.fighter.likeness, budget, regrouping
    known: Reach | None = battle.reaches.get(key)
    if known is None:
        known = battle.reaches[key] = _reach(battle, unit, budget, regrouping)
    return known


def _reach(battle: Battle, unit: Unit, budget: int, regrouping: bool) -> Reach:
    posts = [
        each.tile for each in battle.regroupers if each.id != unit.id and not battle.are_hostile(unit, each)
    ]
    bonus = REGROUP_MOVEMENT if posts and budget and regrouping else 0
    walk = walk_from(battle, unit, budget + bonus)
    ends = walk.within(budget)
    if bonus:
        ends |= region(
            tile
            for tile in tiles_of(walk.within(budget + bonus) & ~ends)
            if any(post.distance(tile) < post.distance(unit.tile) for post in posts)
        )
    return Reach(walk, ends & ~sum(battle.held.values()) | spot(unit.tile))
