"""A stretch of play, moment by moment: who stands where, with what VIT, on what ground and in what fog."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from akkad.rules.battle.events import Event
from akkad.rules.battle.facts.story import FogChanged
from akkad.rules.battle.ground import Ground
from akkad.rules.battle.regions import Region, holds
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.sight import is_murky, sight
from akkad.rules.battle.state import Battle as State
from akkad.rules.battle.tiles import Tile
from campaigns.battles.play.reports import passages
from campaigns.battles.replay.happenings import MOVES, Happening, Vits, happenings
from campaigns.battles.replay.seeing import Seen


@dataclass(frozen=True)
class Tableau:
    ground: Ground
    sight: Region | None  # None without fog or darkness
    tiles: dict[str, Tile]  # of those who are to be seen, by id
    vits: Vits


def tableau_of(state: State, side: str | None) -> Tableau:
    return Tableau(
        state.ground,
        _sight(state, side),
        {unit.id: tile for tile, unit in state.standing.items()},
        {unit.id: unit.fighter.vit for unit in state.units if not unit.masked},
    )


def _sight(state: State, side: str | None) -> Region | None:
    """Whoever sees all is still shown what the company cannot."""
    return sight(state, side or COMPANY) if is_murky(state) else None


class Stage:
    def __init__(self, seen: Seen, side: str | None) -> None:
        self.seen, self.side = seen, side
        self.friends = seen.after.friends(side or COMPANY)
        self.weather = seen.before  # for its fog and its glyphs
        self.ground, self.vits, self.sight = seen.before.ground, seen.vits, _sight(seen.before, side)
        self.named = {unit_id: event for event in seen.events for unit_id in event.units}  # last
        # One that nothing names has stood still, and shows once the fog is off it.
        self.tiles = {
            unit.id: unit.tile
            for unit in seen.cast.values()
            if unit.presence == "standing" and (side or unit.id in seen.before.by_id)
        }

    def play(self) -> Iterator[tuple[Happening, Event | None, Tableau]]:
        for passage in passages(self.seen, self.seen.events):
            if passage.prose:
                yield Happening("prose", passage.prose, passage.actor), None, self._tableau()
            for event in passage.events:
                for happening in happenings(event, self.seen.names):
                    self._apply(happening, event)
                    yield happening, event, self._tableau(happening.unit, happening.target)

    def _apply(self, happening: Happening, event: Event) -> None:
        unit_id, tiles = happening.unit, dict(self.tiles)
        self.vits = happening.applied(self.vits)
        if happening.to and unit_id:
            self.tiles[unit_id] = happening.to
        elif happening.kind in (*MOVES, "fall", "leave"):
            self.tiles.pop(unit_id, None)
        for each in event.units:
            ends = self.seen.after.by_id.get(each)
            if ends and (ends.is_gone or ends.presence == "carried") and self.named[each] is event:
                self.tiles.pop(each, None)
        if happening.kind not in MOVES and not (happening.kind == "batter" and happening.figure):
            self._reshape(happening.tiles)
        if isinstance(fact := event.fact, FogChanged):
            self.weather = replace(self.weather, fog=fact.sight)
        if tiles != self.tiles or isinstance(fact, FogChanged):
            self._look_around()

    def _reshape(self, tiles: tuple[Tile, ...]) -> None:
        final = self.seen.after.ground
        for tile in tiles:
            if tile in final and tile in self.ground and final.patch_at(tile) != self.ground.patch_at(tile):
                self.ground = self.ground.with_patch(final.patch_at(tile))

    def _look_around(self) -> None:
        cast = self.seen.cast
        lookouts = (
            replace(cast[unit_id], tile=tile, presence="standing")
            for unit_id, tile in self.tiles.items()
            if unit_id in cast and cast[unit_id].side in self.friends
        )
        self.sight = _sight(replace(self.weather, units=tuple(lookouts)), self.side)

    def _tableau(self, *in_play: str) -> Tableau:
        cast, sight = self.seen.cast, self.sight
        shown = {
            unit_id: tile
            for unit_id, tile in self.tiles.items()
            if unit_id in cast
            and (self.side is None or sight is None or unit_id in in_play or holds(sight, tile))
        }
        return Tableau(self.ground, sight, shown, self.vits)
