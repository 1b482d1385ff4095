"""A replay as data for `static/js/replay.js`: a picture, then beats, each with what it changes."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from typing import Any

from django.utils.html import escape

from akkad.rules.battle.events import Event
from akkad.rules.battle.facts.story import Spoke
from akkad.rules.battle.regions import holds
from akkad.rules.battle.state import Battle as State
from akkad.rules.battle.state import Unit
from akkad.rules.battle.tiles import Tile
from akkad.rules.rulebook import Rulebook
from campaigns.battles.bestiary.faces import Faces
from campaigns.battles.drawing.svg import board_svg
from campaigns.battles.drawing.tokens import Token, tagged, token_of
from campaigns.battles.drawing.tokens_svg import tokens_svg
from campaigns.battles.play.showing import board_of
from campaigns.battles.replay.happenings import Happening
from campaigns.battles.replay.seeing import Take, seen_by
from campaigns.battles.replay.stage import Stage, Tableau, tableau_of
from sheets.prose.html import prose
from sheets.templatetags.akkad import face

__all__ = ["Take", "reel"]

# In milliseconds, at the usual speed.
LENGTHS = {"phase": 1100, "miss": 1000, "hit": 1200, "crit": 1900, "fall": 1800, "level": 2200, "xp": 700}
USUAL_LENGTH, STRIDE, LETTER, LONGEST_READING = 900, 130, 45, 12_000
Json = dict[str, Any]


def _point(tile: Tile) -> list[int]:
    return [tile.column, tile.row]


def _length(happening: Happening) -> int:
    if happening.kind == "walk":
        return 250 + STRIDE * len(happening.tiles)
    if happening.kind in ("speech", "narration", "prose", "note"):
        return min(
            USUAL_LENGTH + LETTER * len(happening.text) // (1 + (happening.kind == "note")), LONGEST_READING
        )
    return LENGTHS.get(happening.kind, USUAL_LENGTH)


def _fog(tableau: Tableau) -> str:
    """An SVG path, in tiles."""
    runs, ground, sight = [], tableau.ground, tableau.sight
    for row in range(ground.height if sight is not None else 0):
        column = 0
        for is_seen, run in groupby(holds(sight or 0, Tile(row, each)) for each in range(ground.width)):
            across = len(list(run))
            runs += [] if is_seen else [f"M{column} {row}h{across}v1h-{across}z"]
            column += across
    return "".join(runs)


class _Projector:
    """It remembers the picture so far, and tells only what differs."""

    def __init__(self, book: Rulebook, faces: Faces) -> None:
        self.book, self.faces = book, faces
        self.cast: Json = {}
        self.worn: dict[Token, None] = {}
        self.drawn: dict[str, Token] = {}
        self.shown: Tableau | None = None
        self.ground = ""

    def dress(self, state: State, others: Iterable[Unit] = ()) -> None:
        """Until the next call, the map's marks and the tokens' statuses are those of this state."""
        board = board_of(state, self.book, self.faces)
        self.board, self.is_stale = replace(board, tokens=(), fog=()), True
        self.units = {unit.id: unit for unit in others} | state.by_id
        self.tokens = {token.id: token for token in tagged(board.tokens) if not token.is_awaited}

    def _look(self, unit_id: str, vit: int | None) -> Json | None:
        unit = self.units[unit_id]
        if unit_id not in self.tokens:
            self.tokens[unit_id] = token_of(replace(unit, presence="standing"), self.book, self.faces)
        token = self.tokens[unit_id]
        most = token.max_vit and max(token.max_vit, vit or 0)
        token = token._replace(tile=Tile(0, 0), acted=False, vit=vit, max_vit=most)
        if self.drawn.get(unit_id) == token:
            return None
        self.drawn[unit_id], self.worn[token._replace(vit=None)] = token, None
        if unit_id not in self.cast:
            self.cast[unit_id] = {"name": unit.name, "face": face(unit, self.faces)}
        svg = tokens_svg([token], self.board.factions).partition("</defs>")[2]
        return {"svg": svg, "vit": vit, "most": most}

    def change(self, now: Tableau, *in_play: str) -> Json:
        was, self.shown = self.shown, now
        tiles, vits = (was.tiles, was.vits) if was else ({}, {})
        changed = (
            unit
            for unit in dict.fromkeys([*now.tiles, *in_play])
            if unit in self.units
            and (self.is_stale or unit not in tiles or vits.get(unit) != now.vits.get(unit))
        )
        change: Json = {
            "looks": {unit: look for unit in changed if (look := self._look(unit, now.vits.get(unit)))},
            "at": {
                **dict.fromkeys(unit for unit in tiles if unit not in now.tiles),
                **{unit: _point(tile) for unit, tile in now.tiles.items() if tiles.get(unit) != tile},
            },
        }
        if self.is_stale or not was or was.ground != now.ground:
            ground = board_svg(replace(self.board, ground=now.ground))
            if ground != self.ground:
                self.ground = ground
                change |= {"ground": ground, "size": [now.ground.width, now.ground.height]}
        if not was or was.sight != now.sight:
            change["fog"] = _fog(now)
        self.is_stale = False
        return change

    @property
    def defs(self) -> str:
        return tokens_svg(self.worn, self.board.factions).partition("</defs>")[0] + "</defs>"


def _caption(happening: Happening, event: Event | None) -> Json:
    if event and isinstance(fact := event.fact, Spoke):
        return {"speaker": fact.unit.leading, "html": prose(fact.words)}
    return {"html": (prose if happening.kind in ("prose", "narration") else escape)(happening.text)}


def reel(
    takes: Iterable[Take],
    book: Rulebook,
    side: str | None = None,
    faces: Faces | None = None,
    following: str = "",
) -> Json:
    """One piece of a replay, with only what `side` may know. `following` is the next piece's address."""
    projector, beats = _Projector(book, faces or Faces()), []
    opening: Json = {}
    seen = None
    for seen in seen_by(takes, book, side):
        projector.dress(seen.before, seen.cast.values())
        if not opening:
            opening = projector.change(tableau_of(seen.before, side))
            opening["phase"] = f"Round {seen.before.round}: {seen.before.phase} phase"
        for happening, event, tableau in Stage(seen, side).play():
            if happening.kind != "idle":
                unit, target = (
                    each if each in seen.cast else "" for each in (happening.unit, happening.target)
                )
                change = projector.change(tableau, unit, target)
                if happening.kind == "phase":
                    change["phase"] = happening.text.removesuffix(".")
                beats.append(
                    {
                        "kind": happening.kind,
                        "length": _length(happening),
                        "unit": unit,
                        "target": target,
                        "figure": happening.figure,
                        "tiles": [_point(tile) for tile in happening.tiles],
                        "change": change,
                        **_caption(happening, event),
                    }
                )
    if seen is None:
        return {"beats": [], "following": ""}
    projector.dress(seen.after)
    closing = projector.change(tableau_of(seen.after, side))
    return {
        "opening": opening,
        "beats": beats,
        "closing": closing,
        "cast": projector.cast,
        "defs": projector.defs,
        "following": following,
    }
