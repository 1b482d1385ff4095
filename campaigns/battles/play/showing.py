"""A state laid out for a page or a picture. It shows all that it is given: take the state from a vantage."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from akkad.rules.battle.scenario.cast import talks
from akkad.rules.battle.scenario.progress import Aim
from akkad.rules.battle.scenario.vocabulary import Goal, Objective
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.sight import is_murky, tiles_in_sight
from akkad.rules.battle.state import Battle as State
from akkad.rules.battle.state import Unit
from akkad.rules.battle.tiles import Tile
from akkad.rules.combat.fighter import max_vit
from akkad.rules.rulebook import Rulebook
from campaigns.battles.bestiary.faces import Faces
from campaigns.battles.drawing.board import Board, Mark
from campaigns.battles.drawing.marking import marked_names, marked_tiles
from campaigns.battles.drawing.tokens import Badge, factions_of, stacked, token_of


@dataclass(frozen=True)
class Standing:
    """A unit's line in a list."""

    unit: Unit
    most_vit: int

    @property
    def vit(self) -> str:
        vit = self.unit.fighter.vit
        return f"about {vit}%" if self.unit.masked else f"{vit}/{self.most_vit}"

    @property
    def whereabouts(self) -> str:
        unit = self.unit
        return {
            "standing": str(unit.tile),
            "carried": "carried",
            "awaited": "waits for an event" if unit.waiting else f"due in round {unit.arrives}",
            "fallen": "fallen",
            "escaped": "escaped",
            "left": "gone",
        }[unit.presence]


def standings(state: State, book: Rulebook) -> list[Standing]:
    return [Standing(unit, max_vit(unit.fighter, book)) for unit in state.units]


def _still_matters(aim: Aim) -> bool:
    """A way out stays open after enough have taken it."""
    return aim.state == "open" or aim.objective.kind is Goal.ESCAPE


def _badges(state: State, objectives: Iterable[Objective]) -> dict[str, tuple[Badge, ...]]:
    named = ((state.named(name), badge) for name, badge in marked_names(objectives).items())
    badges: dict[str, tuple[Badge, ...]] = {unit.id: (badge,) for unit, badge in named if unit}
    for listener in {each.listener for each in talks(state) if state.unit(each.speaker).side == COMPANY}:
        badges[listener] = (*badges.get(listener, ()), "talk")
    return badges


def board_of(
    state: State,
    book: Rulebook,
    faces: Faces,
    marks: Mapping[Mark, Collection[Tile]] | None = None,
    path: tuple[Tile, ...] = (),
    sighted: State | None = None,
) -> Board:
    """The fog is that of `sighted`, if it is given."""
    standing = [unit for unit in state.units if unit.presence == "standing"]
    awaited = [unit for unit in state.units if unit.presence == "awaited" and unit.tile not in state.standing]
    sighted = sighted or state
    objectives = [aim.objective for aim in state.aims if _still_matters(aim)]
    badges = _badges(state, objectives)
    here, to_come = (
        [token_of(unit, book, faces, badges.get(unit.id, ())) for unit in units]
        for units in (standing, awaited)
    )
    return Board(
        state.ground,
        [*here, *stacked(to_come)],
        {**marked_tiles(objectives), **(marks or {})},
        path,
        fog=state.ground.terrain.keys() - tiles_in_sight(sighted, COMPANY) if is_murky(sighted) else (),
        glyphs=[zone.centre for zone in state.zones if zone.kind == "barrier"],
        factions=factions_of(state),
    )
