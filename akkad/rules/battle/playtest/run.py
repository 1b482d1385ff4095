"""One seeded run of a battle, from wherever it stands to its end."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass
from hashlib import blake2b
from itertools import chain

from akkad.rules.battle.events import Step
from akkad.rules.battle.orders import Order
from akkad.rules.battle.phases import resolve_phase
from akkad.rules.battle.playtest.outcome import Run, outcome_of
from akkad.rules.battle.scenario.directing import confirm
from akkad.rules.battle.scenario.progress import Aim
from akkad.rules.battle.scenario.vocabulary import Goal, Objective
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Battle
from akkad.rules.battle.tactics import suggest
from akkad.rules.battle.tactics.company import StandIn
from akkad.rules.battle.tactics.council import Almanac
from akkad.rules.dice import Dice
from akkad.rules.frozen import replace
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook

USUAL_RUNS = 200
MOST_RUNS = 100_000
LAST_ROUND = 30

# Gives the company's orders for a phase. Each run takes a `copy`, which must share no memory with it.
Player = Callable[[Battle, Rulebook], list[Order]]


@dataclass(frozen=True)
class SeededDice:
    """The same seed and purpose give the same die on any machine."""

    seed: int

    def roll(self, sides: int, purpose: str) -> int:
        digest = blake2b(f"{self.seed}/{purpose}".encode(), digest_size=8).digest()
        return int.from_bytes(digest) % sides + 1


def seeds(seed: int, runs: int) -> range:
    """One for each run of a playtest. No two playtests share any."""
    if not 1 <= runs <= MOST_RUNS:
        raise Refusal(f"A playtest has 1 to {MOST_RUNS:,} runs, not {runs:,}.")
    return range(seed * MOST_RUNS, seed * MOST_RUNS + runs)


def why_unplayable(battle: Battle) -> str | None:
    if battle.verdict:
        return f"The battle is already {battle.verdict.outcome}, so there is nothing left to playtest."
    if not any(unit.side == COMPANY and unit.presence == "standing" for unit in battle.units):
        return "Nobody of the company is standing, so there is nothing left to playtest."
    return None


def _last_round(battle: Battle) -> int:
    later = (action.objective for cue in battle.script for action in cue.actions if action.objective)
    objectives = (*(aim.objective for aim in battle.aims if aim.state == "open"), *later)
    timed = (each for each in objectives if each.kind in (Goal.SURVIVE, Goal.ROUND_ENDS))
    return max([battle.round - 1 + LAST_ROUND, *(each.number or 0 for each in timed if each.role != "bonus")])


def _with_a_way_to_win(battle: Battle) -> Battle:
    if any(aim.objective.role == "win" and aim.state == "open" for aim in battle.aims):
        return battle
    return replace(battle, aims=(*battle.aims, Aim(Objective("win", Goal.ROUT))))


@dataclass(frozen=True)
class _Outset:
    """Where a run takes up the battle."""

    battle: Battle
    player: Player
    almanac: Almanac
    orders: list[Order] | None = None  # for its present phase, if they are given


def _outset(battle: Battle, player: Player | None) -> _Outset:
    awaits_only_its_end = battle.verdict and not battle.verdict.confirmed
    if not awaits_only_its_end and (reason := why_unplayable(battle)):
        raise Refusal(reason)
    return _Outset(_with_a_way_to_win(battle).with_sums_shared(), player or StandIn(), Almanac())


def _orders(battle: Battle, book: Rulebook, player: Player, almanac: Almanac) -> list[Order]:
    return player(battle, book) if battle.phase == COMPANY else suggest(battle, book, almanac)


def _onward(outset: _Outset, book: Rulebook, dice: Dice, last: int, witnessed: bool) -> Iterator[Step]:
    battle, player, given = outset.battle, copy(outset.player), outset.orders
    while not battle.verdict and battle.round <= last:
        orders, given = _orders(battle, book, player, outset.almanac) if given is None else given, None
        yield (step := resolve_phase(battle, book, orders, dice, witnessed))
        battle = step.battle
    if battle.verdict:
        yield confirm(battle, book, dice)


def steps(battle: Battle, book: Rulebook, seed: int, player: Player | None = None) -> Iterator[Step]:
    """One for each phase and then, unless it is undecided, one for the ending with its bonuses."""
    return _onward(_outset(battle, player), book, SeededDice(seed), _last_round(battle), witnessed=True)


class _WatchedDice:
    is_rolled = False

    def roll(self, sides: int, purpose: str) -> int:
        self.is_rolled = True
        return sides


class Runner:
    """Many runs of one battle. They all go alike until a die is rolled, so that much is played only once."""

    def __init__(self, battle: Battle, book: Rulebook, player: Player | None = None) -> None:
        self._start, self._book, self._last = battle, book, _last_round(battle)
        self._shared: list[Step] = []
        outset, dice = _outset(battle, player), _WatchedDice()
        battle, player, orders = outset.battle, outset.player, None
        while not battle.verdict and battle.round <= self._last:
            orders = _orders(battle, book, player, outset.almanac)
            step = resolve_phase(battle, book, orders, dice, witnessed=False)
            if dice.is_rolled:
                break
            battle, orders = step.battle, None
            self._shared.append(step)
        self._outset = _Outset(battle, player, outset.almanac, orders)

    def play(self, seed: int) -> Run:
        rest = _onward(self._outset, self._book, SeededDice(seed), self._last, witnessed=False)
        return outcome_of(self._start, seed, chain(self._shared, rest))


def play(battle: Battle, book: Rulebook, seed: int, player: Player | None = None) -> Run:
    """For a single run. A `Runner` gives the same, sooner."""
    outset, last = _outset(battle, player), _last_round(battle)
    return outcome_of(battle, seed, _onward(outset, book, SeededDice(seed), last, witnessed=False))
