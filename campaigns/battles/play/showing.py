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
from campaigns.battles.drawing.board import Badge, Board, Mark, Token, emblem_of
from campaigns.battles.drawing.marking import marked_names, marked_tiles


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


def _token(
    standing: Standing, book: Rulebook, sprites: Mapping[str, str], badges: tuple[Badge, ...]
) -> Token:
    unit, fighter = standing.unit, standing.unit.fighter
    is_gauged = not unit.masked and unit.presence != "awaited"
    return Token(
        unit.tile,
        unit.side,
        unit.name,
        emblem_of(fighter.character, book, fighter.flags.monster),
        vit=fighter.vit if is_gauged else None,
        max_vit=standing.most_vit if is_gauged else None,
        statuses=(*(status.name for status in fighter.statuses), *(["Carrying"] if unit.passenger else [])),
        acted=unit.done,
        sprite=sprites.get(unit.id, ""),
        boss=fighter.flags.boss,
        arrives=unit.arrives if unit.presence == "awaited" else 1,
        badges=badges,
        waiting=unit.presence == "awaited" and unit.waiting,
    )


def board_of(
    state: State,
    book: Rulebook,
    sprites: Mapping[str, str],
    marks: Mapping[Mark, Collection[Tile]] | None = None,
    path: tuple[Tile, ...] = (),
    sighted: State | None = None,
) -> Board:
    """`sprites` are addresses, by a sheet's uid. The fog is that of `sighted`, if it is given."""
    drawn = [
        each
        for each in standings(state, book)
        if each.unit.presence == "standing"
        or (each.unit.presence == "awaited" and each.unit.tile not in state.standing)
    ]
    sighted = sighted or state
    objectives = [aim.objective for aim in state.aims if _still_matters(aim)]
    badges = _badges(state, objectives)
    return Board(
        state.ground,
        [_token(each, book, sprites, badges.get(each.unit.id, ())) for each in drawn],
        {**marked_tiles(objectives), **(marks or {})},
        path,
        fog=state.ground.terrain.keys() - tiles_in_sight(sighted, COMPANY) if is_murky(sighted) else (),
        glyphs=[zone.centre for zone in state.zones if zone.kind == "barrier"],
        factions=tuple(faction.name for faction in state.factions),
    )
