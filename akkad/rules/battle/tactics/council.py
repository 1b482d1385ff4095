"""What a side knows as its phase starts, and what its orders so far have settled."""

from collections import Counter
from collections.abc import Iterator

from akkad.rules.battle.movement import entry_costs, movement_of
from akkad.rules.battle.regions import Flood, Region, flood, region, spot
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.tactics.blows import Blow, Spread, best_blow
from akkad.rules.battle.tactics.purpose import company_tiles, purpose_of
from akkad.rules.battle.threat import struck_from, usable_arms
from akkad.rules.rulebook import Rulebook

SURELY_FALLEN = 0.01  # a foe with less chance to live is no danger
MOST_ENTRIES = 1_000  # of each kind


class Almanac:
    """Answers that depend on their keys alone, and so can serve later phases and other runs."""

    def __init__(self) -> None:
        self.routes: dict[tuple[object, ...], Flood] = {}
        self.reaches: dict[tuple[object, ...], tuple[Region, Region]] = {}
        self.blows: dict[tuple[object, ...], Blow] = {}

    def trim(self) -> None:
        for known in (self.routes, self.reaches, self.blows):
            if len(known) > MOST_ENTRIES:
                known.clear()


class Council:
    def __init__(self, seen: Battle, almanac: Almanac | None = None) -> None:
        self.almanac = almanac or Almanac()
        self.almanac.trim()
        self.foes = [foe.tile for foe in seen.foes(seen.phase)]  # those in sight
        self.held_by_foes = region(self.foes)
        self.purpose = purpose_of(seen, seen.phase)
        self.left_free = company_tiles(seen, seen.phase)  # by those who will never seize or escape
        self.ordered: set[str] = set()
        self.wounds = Counter[str]()  # the VIT that each foe can be expected to lose
        self.spreads: dict[str, Spread] = {}  # and what it may have left
        self.appeal: dict[str, float] = {}  # of a foe as a target, if not 1. One with 0 is spared
        self.rooted: set[str] = set()  # the foes that have shown that they do not move
        self.unmoved: set[str] = set()  # and those that have yet to show whether they do
        self._arms: dict[str, tuple[str, ...]] = {}

    def spread(self, foe: Unit) -> Spread:
        return self.spreads.get(foe.id, {foe.fighter.vit: 1})

    def survival(self, foe_id: str) -> float:
        return sum(self.spreads[foe_id].values()) if foe_id in self.spreads else 1

    def count_on(self, foe: Unit, blow: Blow, dealt: float) -> None:
        self.wounds[foe.id] += round(dealt)
        self.spreads[foe.id] = blow.after(self.spread(foe))

    def blockers(self, battle: Battle, unit: Unit) -> Region:
        """The allies that will not move again. The unit itself blocks nobody."""
        area = 0
        for ally in battle.allies(unit):
            if ally.done or ally.side != battle.phase or ally.id in self.ordered:
                area |= spot(ally.tile)
        return area

    def reach(
        self, battle: Battle, book: Rulebook, foe: Unit, blocked: Region = 0, in_place: bool = False
    ) -> tuple[Region, Region]:
        """Where it could walk, and strike. Its friends may make way, and it may not know of any mine."""
        is_rooted, known = in_place or foe.id in self.rooted, self.almanac.reaches
        key = self._arming(foe, book), foe.tile, blocked | battle.barred, battle.ground.rows, is_rooted
        if (found := known.get(key)) is None:
            walked = spot(foe.tile)
            if not is_rooted:
                walked = sum(flood(walked, entry_costs(battle, foe, blocked), movement_of(foe, book)).spent)
            found = known[key] = walked, struck_from(walked, battle.ground, foe, book)
        return found

    def _arming(self, foe: Unit, book: Rulebook) -> tuple[object, ...]:
        """Orders that are only planned cost no foe any VIT, so its arms stay the same for the phase."""
        if foe.id not in self._arms:
            self._arms[foe.id] = tuple(usable_arms(foe, book))
        return foe.fighter.likeness, self._arms[foe.id]

    def blow(self, foe: Unit, target: Unit, book: Rulebook) -> Blow:
        known, key = self.almanac.blows, (self._arming(foe, book), foe.masked, target.fighter.likeness)
        if key not in known:
            known[key] = best_blow(foe, target, book)
        return known[key]

    def menaces(
        self, battle: Battle, book: Rulebook, unit: Unit, among: Region
    ) -> Iterator[tuple[Unit, Region]]:
        """Each foe that could strike the unit on some of those tiles."""
        blockers = None
        for foe in battle.foes(unit.side):
            walked, struck = self.reach(battle, book, foe)
            if struck & among and self.survival(foe.id) >= SURELY_FALLEN:
                blockers = self.blockers(battle, unit) if blockers is None else blockers
                if walked & blockers:
                    struck = self.reach(battle, book, foe, walked & blockers)[1]
                if struck & among:
                    yield foe, struck
