"""Where each foe could strike from on its next turn, and with what."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from akkad.rules.battle.areas import aims
from akkad.rules.battle.ground import Ground
from akkad.rules.battle.movement import REGROUP_MOVEMENT, Reach, movement_of, reach
from akkad.rules.battle.peril.seating import Bid, seating
from akkad.rules.battle.regions import Region, at_distance, beside, flood, holds, region, spot, tiles_of
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.targeting import wielding
from akkad.rules.battle.threat import usable_arms
from akkad.rules.battle.tiles import Tile
from akkad.rules.catalogue import Gear
from akkad.rules.character import Character
from akkad.rules.combat.engagement import ATTACKER, Engagement, reach_of
from akkad.rules.combat.fighter import current
from akkad.rules.combat.situation import Position, Situation
from akkad.rules.combat.volley import RAIN, rain_damage
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook

LONG_WAY = 16  # a foe that may strike from farther off is looked at wherever it is


class Arm(NamedTuple):
    """A weapon or spell in a foe's hand, with what it would do to the unit on open ground."""

    piece: str
    gear: Gear
    distances: range
    damage: int
    strikes: int = 1
    hit: int = 100
    crit: int = 0
    physical: bool = False

    def most(self, cover: int) -> int:
        """If every strike hits, and none is a crit. `cover` is the terrain's DEF."""
        return max(0, self.damage - cover * self.physical) * self.strikes

    def origins(self, ground: Ground, tile: Tile) -> Region:
        """The tiles from which it strikes this one. An area's shape is the same seen from either end."""
        if self.gear.original == RAIN:
            return 0 if ground.is_covered(tile) else ~region([tile])
        if self.gear.use == "area":
            shapes = aims(ground, tile, self.gear, self.distances).values()
            return region(each for shape in shapes for each in shape if each != tile)
        return at_distance(spot(tile), self.distances)


@dataclass(frozen=True)
class Menace:
    foe: Unit
    ways: Reach
    ends: Region  # with the tiles that its fellows could leave to it
    arms: tuple[Arm, ...]
    hexes: tuple[Gear, ...]  # spells that deal no blow

    @property
    def zone(self) -> Region:
        """It can strike no tile outside this."""
        zone = 0
        for arm in self.arms:
            zone |= -1 if arm.gear.use == "area" else at_distance(self.ends, arm.distances)
        return zone

    def may_cross(self, tile: Region, end: Region) -> bool:
        """On its way to that end."""
        for ring in self.ways.walk.spent:
            if ring & end:
                return False
            if ring & tile:
                return True
        return False

    def ends_around(self, blocked: Region) -> Region:
        """With a unit standing in the way."""
        walk = self.ways.walk
        costs = {cost: area & ~blocked for cost, area in walk.costs.items()}
        return self.ends & sum(flood(walk.spent[0], costs, len(walk.spent) - 1).spent)


def holding(foe: Unit, book: Rulebook, piece: str) -> Unit:
    """One that holds it already keeps the numbers that have been worked out for it."""
    return foe if piece and foe.fighter.character.piece(piece).equipped else wielding(foe, book, piece)


class Armoury:
    """Works out each foe's arms against one unit. Foes that are alike in all but name share the sums."""

    def __init__(self, unit: Unit, book: Rulebook) -> None:
        self._target, self._book = unit, book
        self._known: list[tuple[object, Character, Arm | None]] = []

    def arm(self, foe: Unit, piece: str, gear: Gear, distances: range) -> Arm | None:
        fighter = foe.fighter
        likeness = (foe.kind, piece, fighter.vit, foe.passenger, fighter.statuses, fighter.flags)
        for known, character, arm in self._known:
            if known == likeness and character == fighter.character:
                return arm
        try:
            arm = self._weighed(foe, piece, gear, distances)
        except Refusal:
            arm = None
        self._known.append((likeness, fighter.character, arm))
        return arm

    def _weighed(self, foe: Unit, piece: str, gear: Gear, distances: range) -> Arm:
        fighter = holding(foe, self._book, piece).fighter
        if gear.original == RAIN:
            return Arm(piece, gear, distances, rain_damage(fighter, self._book, gear).value)
        mine, theirs = (Position(carrying=bool(unit.passenger)) for unit in (foe, self._target))
        situation = Situation(distances[0], mine, theirs)
        engagement = Engagement(fighter, self._target.fighter, self._book, situation)
        odds, strikes = engagement.odds(engagement.start, ATTACKER), engagement.planned_strikes(ATTACKER)
        return Arm(piece, gear, distances, odds.damage, strikes, odds.hit, odds.crit, odds.physical)


def _longest(arms: Iterable[Gear]) -> int:
    """A bound on their reach that needs no stats."""
    is_fixed = ((gear.farthest, gear.use != "area") for gear in arms)
    return max((far if plain and isinstance(far, int) else LONG_WAY for far, plain in is_fixed), default=0)


def menaces(battle: Battle, book: Rulebook, unit: Unit, among: Region, armoury: Armoury) -> Iterator[Menace]:
    """The foes that may reach some tile `among` these. The unit is in their way only if `battle` has it."""
    if not unit.fighter.is_exposed:
        return
    # Foes may not know of this side's mines, and so would not walk round them.
    if battle.ground.mines:
        battle = replace(battle, ground=replace(battle.ground, mines=()))
    foes = [(foe, movement_of(foe, book)) for foe in battle.foes(unit.side)]
    leavable = region(foe.tile for foe, movement in foes if movement)
    spans = [among]  # the tiles within each distance
    while len(spans) <= LONG_WAY:
        spans.append(spans[-1] | beside(spans[-1]))
    for foe, movement in foes:
        usable = usable_arms(foe, book)
        span = movement + REGROUP_MOVEMENT * bool(battle.regroupers) + _longest(usable.values())
        is_near = span >= LONG_WAY or holds(spans[span], foe.tile)
        if not is_near or foe.fighter.under("sleep") or foe.fighter.under("sealed"):
            continue
        ways, stats = reach(battle, foe, movement), current(foe.fighter, book, bool(foe.passenger)).stats
        ends, arms, hexes = ways.ends | ways.walk.within(movement) & leavable, [], []
        for piece, gear in usable.items():
            is_rain, is_hex = gear.original == RAIN, gear.use == "status"
            distances = gear.reach(stats) if is_hex else reach_of(gear, stats)
            if not (is_rain or at_distance(ends, distances) & among):
                continue
            if is_hex:
                hexes.append(gear)
            elif arm := armoury.arm(foe, piece, gear, distances):
                arms.append(arm)
        if arms or hexes:
            yield Menace(foe, ways, ends, tuple(arms), tuple(hexes))


class Charge(NamedTuple):
    foe: Unit  # where it starts
    arm: Arm
    tile: Tile


class LineUp(NamedTuple):
    charges: tuple[Charge, ...]
    crowded_out: tuple[Unit, ...]


def line_up(battle: Battle, unit: Unit, near: list[Menace], multiplier: int, answered: range) -> LineUp:
    """The weapons and tiles that would hurt most. `answered` are the distances at which the unit counters."""
    ground = battle.ground
    terrain, countered = ground.at(unit.tile), at_distance(region([unit.tile]), answered)
    cover, dodge = (0, 0) if unit.fighter.flags.flier else (terrain.defense, terrain.avoidance)

    def offers(menace: Menace) -> Iterator[tuple[Arm, Bid]]:
        for arm in menace.arms:
            tiles, own = menace.ends & arm.origins(ground, unit.tile), region([menace.foe.tile])
            harm = arm.most(cover) * max(1, arm.hit - dodge) * (100 + arm.crit * (multiplier - 1))
            # Between equals it keeps out of the counter's way, stays put, and takes a tile that is empty.
            for safety, area in ((4, tiles & ~countered), (0, tiles & countered)):
                for ease, part in ((3, area & own), (2, area & menace.ways.ends & ~own), (1, area)):
                    if part:
                        yield arm, Bid(harm * 256 + safety + ease, part)

    able = [(menace.foe, found) for menace in near if (found := list(offers(menace)))]
    seats = seating([[bid for _, bid in found] for _, found in able])
    charges = [
        Charge(able[place][0], able[place][1][seat.bid][0], next(tiles_of(seat.tile)))
        for place, seat in sorted(seats.items(), key=lambda item: (-item[1].weight, item[0]))
    ]
    wanted = region(each.tile for each in charges if each.tile != each.foe.tile)
    charges.sort(key=lambda each: (battle.sides.index(each.foe.side), not holds(wanted, each.foe.tile)))
    return LineUp(tuple(charges), tuple(foe for place, (foe, _) in enumerate(able) if place not in seats))
