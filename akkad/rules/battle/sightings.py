"""Where each side last saw its foes, so that a charge through fog steers by nothing that is unseen."""

from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.sight import is_murky, is_seen, sight
from akkad.rules.battle.state import Battle, Sighting
from akkad.rules.battle.tiles import Tile
from akkad.rules.frozen import replace


def with_sightings(battle: Battle, earlier: Battle) -> Battle:
    """`earlier` is the battle before what has just happened, which may have brought the dark."""
    if not is_murky(battle):
        return battle
    known = {(each.side, each.unit): each.tile for each in battle.sightings}
    for side in dict.fromkeys(unit.side for unit in battle.standing.values() if unit.stance):
        friends = battle.friends(side)
        searchers = [tile for tile, unit in battle.standing.items() if unit.side in friends]
        for state in (battle,) if is_murky(earlier) else (earlier, battle):
            seen = sight(state, side)
            for foe in (unit for unit in state.units if unit.side not in friends):
                last, in_sight = known.get((side, foe.id)), is_seen(foe, friends, seen)
                if in_sight and foe.presence == "standing":
                    known[side, foe.id] = foe.tile
                elif last and (in_sight or any(last.distance(tile) <= 1 for tile in searchers)):
                    del known[side, foe.id]
    sightings = tuple(Sighting(side, unit, tile) for (side, unit), tile in known.items())
    return battle if sightings == battle.sightings else replace(battle, sightings=sightings)


def places_to_search(battle: Battle, side: str) -> list[Tile]:
    """For a side that sees no foe: where it last saw one or, after that, where the company came in."""
    if not is_murky(battle):
        return []
    last_seen = [each.tile for each in battle.sightings if each.side == side]
    return last_seen or ([] if COMPANY in battle.friends(side) else list(battle.deployment))
