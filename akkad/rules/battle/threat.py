"""Which tiles each foe could strike on its next turn."""

from akkad.rules.battle.ground import Ground
from akkad.rules.battle.movement import movement_of, reach
from akkad.rules.battle.regions import Region, at_distance, region, terrain_regions, tiles_of
from akkad.rules.battle.sight import as_seen_by
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.tiles import Tile
from akkad.rules.catalogue import Gear
from akkad.rules.combat.engagement import reach_of
from akkad.rules.combat.fighter import Fighter, current, once_a_makeup, why_cannot_use
from akkad.rules.equipment import carried, why_unequippable
from akkad.rules.frozen import replace
from akkad.rules.rulebook import Rulebook


@once_a_makeup
def _equippable(fighter: Fighter, book: Rulebook) -> tuple[dict[str, Gear], int]:
    """And the most VIT that one of them costs."""
    arms = {
        piece.id: gear
        for piece, gear in carried(fighter.character, book)
        if gear.is_wielded and not why_unequippable(fighter.character, book, piece)
    }
    if claws := fighter.flags.natural_weapon:
        arms[""] = claws.gear
    return arms, max((gear.life_cost for gear in arms.values()), default=0)


def usable_arms(unit: Unit, book: Rulebook) -> dict[str, Gear]:
    """The weapons and spells that it could use now, by piece id. A natural weapon's id is ""."""
    fighter = unit.fighter
    arms, dearest = _equippable(fighter, book)
    if fighter.vit > dearest and not fighter.statuses:
        return arms.copy()
    return {key: gear for key, gear in arms.items() if not (key and why_cannot_use(fighter, gear))}


def struck_from(ends: Region, ground: Ground, unit: Unit, book: Rulebook) -> Region:
    """What it could strike, or hex, from those tiles."""
    if unit.fighter.under("sleep") or unit.fighter.under("sealed"):
        return 0
    stats, terrains = current(unit.fighter, book).stats, terrain_regions(ground.rows)
    whole, struck, reaches = sum(terrains.values()), 0, set()
    for gear in usable_arms(unit, book).values():
        if gear.original == "Reverent Rain":
            struck |= whole & ~(region(ground.roofs) | terrains.get("village", 0) | terrains.get("fort", 0))
        reaches.add(gear.reach(stats) if gear.use == "status" else reach_of(gear, stats))
    for distances in reaches:
        struck |= at_distance(ends, distances)
    return struck & whole


def strike_region(battle: Battle, unit: Unit, book: Rulebook) -> Region:
    return struck_from(reach(battle, unit, movement_of(unit, book)).ends, battle.ground, unit, book)


def strike_regions(battle: Battle, book: Rulebook, side: str, moving: str = "") -> list[tuple[Unit, Region]]:
    """Each foe in sight, with what it could strike. The unit `moving` blocks nobody."""
    seen = as_seen_by(battle, side)
    seen = replace(seen, units=tuple(unit for unit in seen.units if unit.id != moving))
    # Foes may not know of this side's mines, and so would not walk round them.
    seen = replace(seen, ground=replace(seen.ground, mines=()))
    return [(foe, strike_region(seen, foe, book)) for foe in seen.foes(side)]


def threats(
    battle: Battle, book: Rulebook, side: str, moving: str = "", among: Region = -1
) -> dict[Tile, list[Unit]]:
    """The foes of `strike_regions` that threaten each tile `among` those given."""
    found: dict[Tile, list[Unit]] = {}
    for foe, struck in strike_regions(battle, book, side, moving):
        for tile in tiles_of(struck & among):
            found.setdefault(tile, []).append(foe)
    return found
