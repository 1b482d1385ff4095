"""What the company makes of its objectives in one phase: where to go, how fast, and whom to strike first."""

from statistics import median_low

from akkad.rules.battle.regions import Region, at_distance, beside, region, spot
from akkad.rules.battle.scenario.vocabulary import Goal, Objective
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.sight import is_murky
from akkad.rules.battle.state import Unit
from akkad.rules.battle.tactics.caution import LIFE_WORTH, Temper, beside_them
from akkad.rules.battle.tactics.company.lore import Lore
from akkad.rules.battle.tactics.prospect import Prospect
from akkad.rules.battle.tactics.routes import firing_at, route, weapons
from akkad.rules.battle.tactics.supplies import WARY_HURT

PREFERRED = (Goal.SURVIVE, Goal.SEIZE, Goal.DEFEAT, Goal.ROUT, Goal.ESCAPE)  # of several ways to win
PATIENCE = 4  # rounds without headway, after which it drops its errands and tries another way to win
NERVE = 0.5  # what each such round leaves of a life's worth
SPARE_ROUNDS = 3  # for fighting on the way, beyond those that the march needs
VITAL = 4  # times the usual worth, for a life that the battle hangs on
URGENT_APPEAL = 2.5  # of a foe that could lose the company the battle in its next turn
GUARD_POSTS = range(1, 7)  # from the tiles that no foe may reach
HURRIED = Temper(LIFE_WORTH / 3, haste=3)
PLACE_FIRST = 3  # the worth of a tile, when no foe need fall and none is worth chasing
REAR = 2  # tiles, by which the frail keep behind in fog


def heals(turn: Prospect) -> bool:
    return any(gear.use == "heal" for gear in turn.arms.values())


class Strategy:
    """`turns` are of all the company that stands, as the phase starts."""

    def __init__(self, turns: list[Prospect], lore: Lore) -> None:
        self._turns, self._lore, self._battle = turns, lore, turns[0].battle
        battle, council = self._battle, turns[0].council
        objectives = [aim.objective for aim in battle.aims if aim.state == "open"]
        losses = [each for each in objectives if each.role == "lose"]
        self._wards = [unit for each in losses for name in each.names if (unit := battle.named(name))]
        self.kept = region(tile for each in losses for tile in each.tiles)
        last = min((each.number or 0 for each in losses if each.kind is Goal.ROUND_ENDS), default=None)
        self._healers = {turn.unit.id for turn in turns if heals(turn)}
        self._hurt = {turn.unit.id for turn in turns if turn.health <= WARY_HURT}
        self._centre = min((turn.unit for turn in turns), key=self._remoteness)
        self.win = self._way_to_win([each for each in objectives if each.role == "win"], last)
        self._target = self._find_target()
        self._goals = {turn.unit.id: self._goals_of(turn) for turn in turns}
        lefts = [route(turn, self._goals[turn.unit.id]).cost(turn.unit.tile) or 0 for turn in turns]
        pace = max(1, min(turn.movement for turn in turns))
        marches = (max(lefts) if self.win.kind is Goal.ESCAPE else median_low(lefts)) / pace
        fights = len(council.foes) / len(turns) if self.win.kind is Goal.ROUT else 0
        self._is_last_round = last is not None and battle.round >= last
        self.hurried = (
            last is not None
            and self.win.kind is not Goal.SURVIVE
            and last - battle.round < marches + fights + SPARE_ROUNDS
        )
        self._front = max(0, median_low(lefts) - min(pace, (battle.fog or pace) + 1))
        vital = self.kept, region(ward.tile for ward in self._wards)
        for foe in battle.foes(COMPANY) if any(vital) else ():
            walked, struck = council.reach(battle, turns[0].book, foe)
            if walked & vital[0] or struck & vital[1]:
                council.appeal[foe.id] = URGENT_APPEAL

    @property
    def has_time(self) -> bool:
        """For errands."""
        return not self.hurried and self._lore.stalled < PATIENCE and self.win.kind is not Goal.ESCAPE

    def _remoteness(self, unit: Unit) -> int:
        return sum([unit.tile.distance(turn.unit.tile) for turn in self._turns])

    def _way_to_win(self, wins: list[Objective], last: int | None) -> Objective:
        in_time = [
            each for each in wins if each.kind is not Goal.SURVIVE or (each.number or 0) < (last or 1e9)
        ]
        ways = sorted(in_time, key=lambda each: PREFERRED.index(each.kind)) or [Objective("win", Goal.ROUT)]
        return ways[0 if ways[0].kind is Goal.SURVIVE else self._lore.stalled // (2 * PATIENCE) % len(ways)]

    def _find_target(self) -> Region:
        """The tiles to stand on or, for a fight, those to strike at."""
        battle, win, seen = self._battle, self.win, self._lore.last_seen
        if win.tiles or win.kind is Goal.SURVIVE:
            return region(win.tiles)
        marks = [unit.id for name in win.names if (unit := battle.named(name)) and unit.id in seen]
        # A mark that it has yet to meet is looked for, past any other foe.
        hunted = [seen[mark] for mark in marks] or (
            [] if "" in win.names and is_murky(battle) else seen.values()
        )
        if hunted:
            return spot(min(hunted, key=self._centre.tile.distance))
        return self._lore.unsearched(battle, self._centre)

    def _goals_of(self, turn: Prospect) -> Region:
        if self.win.tiles:
            return self._target
        if self._target:
            return firing_at(turn, self._target) if self._target & turn.council.held_by_foes else self._target
        if self.kept:
            return self._posts()
        return beside_them(self._wards or [self._centre]) | spot(self._centre.tile)

    def _posts(self) -> Region:
        """On the nearest foe's way to the tiles that must be held."""
        battle, near = self._battle, at_distance(self.kept, GUARD_POSTS)
        ways = [(route(self._turns[0].of(foe), self.kept), foe.tile) for foe in battle.foes(COMPANY)]
        coming = [(cost, way, tile) for way, tile in ways if (cost := way.cost(tile))]
        if not coming:
            return near
        _, way, tile = min(coming, key=lambda each: each[0])
        path = region(way.path(tile))
        return (path | beside(path)) & near or near

    def goals(self, turn: Prospect) -> Region:
        """The badly hurt make for a healer, and a healer for them."""
        unit_id, partners = turn.unit.id, set()
        if unit_id in self._healers:
            partners = self._hurt - {unit_id}
        elif unit_id in self._hurt:
            partners = self._healers
        if partners and self.has_time:
            return beside(region(turn.battle.unit(partner).tile for partner in partners))
        return self._goals[turn.unit.id]

    def temper(self, turn: Prospect, goals: Region) -> Temper:
        temper = HURRIED if self.hurried else Temper()
        life = 0 if self._is_last_round and self.hurried else temper.life
        if self.win.kind is not Goal.SURVIVE and self._target:
            life *= NERVE**self._lore.stalled
        if any(ward.id == turn.unit.id for ward in self._wards):
            life = VITAL * max(life, HURRIED.life)
        if self.win.kind in (Goal.ESCAPE, Goal.SURVIVE):
            return Temper(life, max(temper.haste, PLACE_FIRST))
        if self.hurried or goals != self._goals[turn.unit.id] or self._lore.stalled > 1:
            return Temper(life, temper.haste)
        keeps_back = is_murky(self._battle) and (heals(turn) or range(1, 2) not in weapons(turn).values())
        return Temper(life, near_enough=self._front + REAR * keeps_back)
