"""What the company has learned by watching."""

from akkad.rules.battle.movement import FARTHEST_WALK, land_costs
from akkad.rules.battle.regions import (
    Region,
    at_distance,
    flood,
    region,
    spot,
    terrain_regions,
    tiles_of,
)
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.sight import is_murky, sight
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.tactics.council import Council
from akkad.rules.battle.threat import struck_from
from akkad.rules.battle.tiles import Tile
from akkad.rules.rulebook import Rulebook

OLD_GROUND = range(3)  # this near to where it has stood, the company has got nowhere new


class Lore:
    def __init__(self) -> None:
        self.stalled = 0  # rounds in a row in which it has got nowhere
        self.rooted: set[str] = set()  # foes that have never moved, though they could have come and attacked
        self.last_seen: dict[str, Tile] = {}
        self._tempted: set[str] = set()
        self._movers: set[str] = set()
        self._lowest_vit: dict[str, int] = {}
        self._trodden: Region = 0
        self._explored: Region = 0
        self._sought: Region = 0

    @property
    def unmoved(self) -> set[str]:
        """The foes that may yet turn out to be rooted."""
        return self.last_seen.keys() - self._movers - self.rooted

    def look(self, seen: Battle) -> None:
        """As its phase starts."""
        foes, company = seen.foes(COMPANY), seen.held[COMPANY]
        self._movers |= {foe.id for foe in foes if self.last_seen.get(foe.id, foe.tile) != foe.tile}
        self.rooted = (self.rooted | self._tempted) - self._movers
        in_sight, standing = sight(seen, COMPANY), {foe.id: foe.tile for foe in foes}
        unseen = {foe: tile for foe, tile in self.last_seen.items() if not in_sight & spot(tile)}
        gone = self.last_seen.keys() - unseen.keys() - standing.keys()
        lows = {
            foe.id: foe.fighter.vit for foe in foes if foe.fighter.vit < self._lowest_vit.get(foe.id, 1e9)
        }
        is_getting_on = (
            lows or company & ~self._trodden or (gone & self._lowest_vit.keys() and not is_murky(seen))
        )
        self.stalled = 0 if is_getting_on else self.stalled + 1
        self.last_seen = unseen | standing
        self._lowest_vit |= lows
        self._trodden |= at_distance(company, OLD_GROUND)
        self._explored |= in_sight

    def note_bait(self, planned: Battle, book: Rulebook, council: Council) -> None:
        """Once its orders are given: the foes that will have to move if they are to strike anyone."""
        company, self._tempted = planned.held[COMPANY], set()
        targets = sum(planned.held.values()) & ~planned.held_against(COMPANY)
        for foe in planned.foes(COMPANY):
            walked, struck = council.reach(planned, book, foe)
            if not struck & company or struck_from(spot(foe.tile), planned.ground, foe, book) & targets:
                continue
            if council.reach(planned, book, foe, walked & targets)[1] & company:
                self._tempted.add(foe.id)

    def unsearched(self, seen: Battle, scout: Unit) -> Region:
        """Where to look next: a fort, where a leader would sit, or else the nearest wide stretch of fog."""
        if not is_murky(seen):
            return 0
        if self._sought & ~self._explored:
            return self._sought
        costs = land_costs(scout.fighter, seen.ground.rows)
        land = sum(costs.values())
        if not land & ~self._explored:
            self._explored = sight(seen, COMPANY)
        dark = land & ~self._explored
        deep = dark & ~at_distance(self._explored, range(seen.fog or 1))
        area = dark & terrain_regions(seen.ground.rows).get("fort", 0) or deep or dark
        rings = flood(spot(scout.tile), costs, FARTHEST_WALK).spent
        nearest = next((ring & area for ring in rings if ring & area), area)
        self._sought = region([min(tiles_of(nearest), key=scout.tile.distance)]) if nearest else 0
        return self._sought
