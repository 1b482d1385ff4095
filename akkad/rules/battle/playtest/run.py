"""One seeded run of a battle, from wherever it stands to its end."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from hashlib import blake2b
from typing import Literal, NamedTuple

from akkad.rules.battle.events import Step
from akkad.rules.battle.orders import Order
from akkad.rules.battle.phases import resolve_phase
from akkad.rules.battle.scenario.directing import confirm
from akkad.rules.battle.scenario.progress import Aim
from akkad.rules.battle.scenario.vocabulary import Goal, Objective
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.tactics import suggest
from akkad.rules.battle.tactics.company import StandIn
from akkad.rules.battle.tiles import Tile
from akkad.rules.combat.fight_facts import Fell
from akkad.rules.dice import Dice
from akkad.rules.frozen import replace
from akkad.rules.levels import total_xp
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook

USUAL_RUNS = 200
MOST_RUNS = 100_000
LAST_ROUND = 30
NOBODY_STANDS = "nobody is left standing"

Ending = Literal["won", "lost", "undecided"]
Player = Callable[[Battle, Rulebook], list[Order]]  # gives the company's orders for a phase


@dataclass(frozen=True)
class SeededDice:
    """The same seed and purpose give the same die on any machine."""

    seed: int

    def roll(self, sides: int, purpose: str) -> int:
        digest = blake2b(f"{self.seed}/{purpose}".encode(), digest_size=8).digest()
        return int.from_bytes(digest) % sides + 1


class Fall(NamedTuple):
    unit: str
    by: str  # the killer's id, if there was one
    tile: Tile


@dataclass(frozen=True)
class Run:
    """What came of it, for the characters who were on the map as it began."""

    seed: int
    ending: Ending
    round: int
    falls: tuple[Fall, ...]
    xp: dict[str, int]  # by id
    worn_out: tuple[tuple[str, str], ...]  # a bearer's id, and the name of what broke
    fired: tuple[int, ...]  # places in the script
    lost_by: str = ""  # such as "Taram falls"


def seeds(seed: int, runs: int) -> range:
    """One for each run of a playtest. No two playtests share any."""
    if not 1 <= runs <= MOST_RUNS:
        raise Refusal(f"A playtest has 1 to {MOST_RUNS:,} runs, not {runs:,}.")
    return range(seed * MOST_RUNS, seed * MOST_RUNS + runs)


def characters(battle: Battle) -> list[Unit]:
    return [unit for unit in battle.units if unit.is_character and unit.is_present]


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


def steps(
    battle: Battle, book: Rulebook, seed: int, player: Player | None = None, witnessed: bool = True
) -> Iterator[Step]:
    """One for each phase and then, unless it is undecided, one for the ending with its bonuses."""
    awaits_only_its_end = battle.verdict and not battle.verdict.confirmed
    if not awaits_only_its_end and (reason := why_unplayable(battle)):
        raise Refusal(reason)
    dice: Dice = SeededDice(seed)
    battle, last, player = _with_a_way_to_win(battle), _last_round(battle), player or StandIn()
    while not battle.verdict and battle.round <= last:
        orders = (player if battle.phase == COMPANY else suggest)(battle, book)
        yield (step := resolve_phase(battle, book, orders, dice, witnessed))
        battle = step.battle
    if battle.verdict:
        yield confirm(battle, book, dice)


def play(battle: Battle, book: Rulebook, seed: int, player: Player | None = None) -> Run:
    end, killers = battle, {}
    for step in steps(battle, book, seed, player, witnessed=False):
        end = step.battle
        for event in step.events:
            if event.kind == "fall" and isinstance(fact := event.fact, Fell) and fact.by:
                killers[fact.unit.id] = fact.by.id
    pairs = [(unit, end.unit(unit.id)) for unit in characters(battle)]
    return Run(
        seed,
        end.verdict.outcome if end.verdict else "undecided",
        end.round,
        tuple(
            Fall(now.id, killers.get(now.id, ""), now.tile) for _, now in pairs if now.presence == "fallen"
        ),
        {now.id: total_xp(now.fighter.character) - total_xp(was.fighter.character) for was, now in pairs},
        tuple((now.id, name) for was, now in pairs for name in _broken(was, now)),
        end.fired,
        _lost_by(end),
    )


def _broken(was: Unit, now: Unit) -> dict[str, None]:
    sound = {piece.id for piece in was.fighter.character.gear if piece.condition > 0}
    return {each.name: None for each in now.fighter.character.gear if each.id in sound and not each.condition}


def _lost_by(end: Battle) -> str:
    if not end.verdict or end.verdict.outcome == "won":
        return ""
    met = (aim.objective for aim in end.aims if aim.state == "met" and aim.objective.role == "lose")
    return next((objective.condition() for objective in met), NOBODY_STANDS)
