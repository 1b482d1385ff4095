"""What came of one run."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from akkad.rules.battle.events import Step
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.tiles import Tile
from akkad.rules.combat.fight_facts import Fell
from akkad.rules.levels import total_xp

NOBODY_STANDS = "nobody is left standing"

Ending = Literal["won", "lost", "undecided"]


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


def characters(battle: Battle) -> list[Unit]:
    return [unit for unit in battle.units if unit.is_character and unit.is_present]


def outcome_of(battle: Battle, seed: int, played: Iterable[Step]) -> Run:
    end, killers = battle, {}
    for step in played:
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
