"""Every way that an engagement can go, with its probability. Nothing is rolled."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from operator import itemgetter
from typing import TypeVar

from akkad.rules.combat.engagement import ATTACKER, DEFENDER, Engagement, State, Turn
from akkad.rules.combat.experience import engagement_xp
from akkad.rules.combat.luck import two_dice_probability
from akkad.rules.combat.odds import Odds
from akkad.rules.combat.strike import Luck, Opening, Stroke, aftermaths, opening, stroke
from akkad.rules.combat.turns import open_with_feint
from akkad.rules.totals import Total

# The branches that one strike may take. Past it a sample stands for the rest: the answer is an estimate.
BUDGET = 30_000
BRANCHES_PER_SAMPLE = 200
SMALLEST_SAMPLE = 50

Spread = dict[State, float]
Outcome = TypeVar("Outcome")


@dataclass(frozen=True)
class Prospect:
    """One side's."""

    odds: Odds | None  # as the engagement starts; None if it will not strike
    strikes: int  # as planned, before Feint and Alacrity
    speed: Total
    vit: int
    max_vit: int
    vit_left: dict[int, float]  # the probability of each
    afflicted: float  # the probability of bearing the foe's status afterwards
    xp: float | None  # the mean

    @property
    def death(self) -> float:
        return self.vit_left.get(0, 0.0)

    @property
    def mean_loss(self) -> float:
        return self.vit - sum(vit * probability for vit, probability in self.vit_left.items())


@dataclass(frozen=True)
class Forecast:
    attacker: Prospect
    defender: Prospect
    exact: bool


class Brancher:
    """Luck that answers yes at first and then, run after run, takes each other way in turn."""

    def __init__(self, two_dice_hit: bool) -> None:
        self._two_dice_hit = two_dice_hit
        self._path: list[bool] = []
        self._depth = 0
        self._probability = 1.0

    def passes(self, chance: int, roll: str) -> bool:
        if not 0 < chance < 100:
            return chance > 0
        if self._depth == len(self._path):
            self._path.append(True)
        passed = self._path[self._depth]
        self._depth += 1
        likely = two_dice_probability(chance) if self._two_dice_hit and roll == "hit" else chance / 100
        self._probability *= likely if passed else 1 - likely
        return passed

    def branches(self, step: Callable[[Luck], Outcome]) -> Iterator[tuple[Outcome, float]]:
        path = self._path
        while True:
            self._depth, self._probability = 0, 1.0
            yield step(self), self._probability
            while path and not path[-1]:
                path.pop()
            if not path:
                return
            path[-1] = False


class _Strokes:
    """The ways that a strike can go. Hundreds of states share a few openings, so each is followed once."""

    def __init__(self, brancher: Brancher) -> None:
        self._brancher = brancher
        self._followed: dict[tuple[int, Opening], dict[Stroke | None, float]] = {}

    def of(self, odds: Odds, given: Opening) -> dict[Stroke | None, float]:
        key = id(odds), given  # the engagement holds on to its odds
        if key not in self._followed:
            ways = self._followed[key] = defaultdict(float)
            for landed, probability in self._brancher.branches(partial(stroke, odds, given)):
                ways[landed] += probability
        return self._followed[key]


def forecast(engagement: Engagement, with_xp: bool = True, budget: int = BUDGET) -> Forecast:
    """Without XP it is quicker, since fights that differ only in the damage healed back are then one."""
    brancher = Brancher(engagement.book.house.two_dice_hit)
    spread: Spread = dict(brancher.branches(partial(open_with_feint, engagement)))
    exact, strokes = True, _Strokes(brancher)
    counts_lost = with_xp or not engagement.may_drain
    for turn in engagement.turns:
        spread, all_followed = _after_turn(engagement, spread, turn, strokes, budget, counts_lost)
        exact &= all_followed
    attacker, defender = (_prospect(engagement, spread, side, with_xp) for side in (ATTACKER, DEFENDER))
    return Forecast(attacker, defender, exact)


def _after_turn(
    engagement: Engagement, spread: Spread, turn: Turn, strokes: _Strokes, budget: int, counts_lost: bool
) -> tuple[Spread, bool]:
    """The likeliest states go first, so that only the rarest are left to a sample."""
    after: Spread = defaultdict(float)
    waiting = []
    for state, probability in spread.items():
        if engagement.can_strike(state, turn.side):
            waiting.append((state, probability))
        else:
            after[state] = probability
    waiting.sort(key=itemgetter(1))
    exact, followed, sample = True, 0, SMALLEST_SAMPLE + budget // BRANCHES_PER_SAMPLE
    side, paid = turn.side, engagement.situation.mode == "area"
    while waiting:
        if followed > budget and exact and len(waiting) > sample:
            waiting, exact = _thinned(waiting, sample), False
        state, probability = waiting.pop()
        odds, me, foe = engagement.odds(state, side), state[side], state[1 - side]
        if turn.extra and (chance := odds.chances["Alacrity"]) < 100:
            happens = probability * max(0, chance) / 100
            after[state] += probability - happens
            probability, followed = happens, followed + 1
            if chance <= 0:
                continue
        ways = strokes.of(odds, opening(odds, me, foe, paid))
        reached = aftermaths(odds, me, foe, ways, paid, counts_lost)
        for pair, share in zip(reached, ways.values(), strict=True):
            after[pair if side == ATTACKER else pair[::-1]] += probability * share
        followed += len(ways)
    return after, exact


def _thinned(states: list[tuple[State, float]], sample: int) -> list[tuple[State, float]]:
    """Evenly spaced picks along the probabilities, so that a state stays in proportion to its weight."""
    pitch = sum(probability for _, probability in states) / sample
    thinned, reached = [], pitch / 2
    for state, probability in sorted(states):
        picks, reached = divmod(reached + probability, pitch)
        if picks:
            thinned.append((state, picks * pitch))
    return thinned


def _prospect(engagement: Engagement, spread: Spread, side: int, with_xp: bool) -> Prospect:
    vit_left: dict[int, float] = defaultdict(float)
    afflicted = xp = 0.0
    rate = engagement.fighters[1 - side].flags.exp_rate
    earns = with_xp and engagement.fighters[side].flags.earns_xp
    for state, probability in spread.items():
        me = state[side]
        vit_left[me.vit] += probability
        if me.vit and me.afflicted and engagement.affliction(state, side):
            afflicted += probability
        if earns:
            xp += probability * engagement_xp(me, state[1 - side], rate).value
    strikes, start = engagement.planned_strikes(side), engagement.start[side]
    return Prospect(
        odds=engagement.odds(engagement.start, side) if strikes else None,
        strikes=strikes,
        speed=engagement.speeds[side],
        vit=start.vit,
        max_vit=start.max_vit,
        vit_left=dict(sorted(vit_left.items())),
        afflicted=afflicted,
        xp=xp if earns else None,
    )
