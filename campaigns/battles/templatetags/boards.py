"""A page that shows a board also loads css/board.css and js/board.js."""

import json
from typing import Any

from django import template
from django.utils.safestring import SafeString

from akkad.rules.battle.ground import TERRAIN_OF
from akkad.rules.battle.tiles import LARGEST_SIDE, row_name
from akkad.rules.catalogue import TERRAINS, Terrain
from campaigns.battles.drawing.art import COVERS, SIGNS, TERRAIN, THINGS, TOOL_PICTURES, sign
from campaigns.battles.drawing.board import Board
from campaigns.battles.drawing.looks_art import LOOK_PICTURES
from campaigns.battles.drawing.shapes import SIDE
from campaigns.battles.drawing.shapes_svg import art_svg
from campaigns.battles.drawing.svg import board_svg, swatch_svg

register = template.Library()
register.simple_tag(board_svg)


def _with_its_worth(terrain: Terrain) -> str:
    """A token hides its tile, so the line under the map says what the tile gives."""
    bonuses = {"DEF": terrain.defense, "AVO": terrain.avoidance}
    worth = [f"{name} {amount:+d}" for name, amount in bonuses.items() if amount]
    worth += [f"heals {terrain.heal}%"] if terrain.heal else []
    return f"{terrain.name} ({', '.join(worth)})" if worth else terrain.name


COLUMN_HEADS = [f"<span>{column + 1}</span>" for column in range(LARGEST_SIDE)]
ROW_HEADS = [f"<span>{row_name(row)}</span>" for row in range(LARGEST_SIDE)]
TERRAIN_NAMES = json.dumps({symbol: _with_its_worth(terrain) for symbol, terrain in TERRAIN_OF.items()})
MARK_PATTERNS = SafeString(
    "".join(
        f'<pattern id="mark-{name}" width="{SIDE}" height="{SIDE}" patternUnits="userSpaceOnUse">'
        f"{art_svg(COVERS[name][0])}</pattern>"
        for name in ("move", "threat", "target", "selected")
    )
)
KEY = {
    "door": "Door",
    "chest": "Chest",
    "seal": "Sealed by magic",
    "unbreakable": "Unbreakable",
    "mine": "Mine",
    "glyph": "Glyph",
    "roof": "Roof",
    "fog": "Fog",
    "move": "Can move here",
    "threat": "Under threat",
    "target": "Target",
    **SIGNS,
}


@register.inclusion_tag("battles/board.html")
def board_frame(board: Board, pick: str = "", name: str = "board") -> dict[str, Any]:
    """`pick` is the id of the input that takes the name of a chosen tile, and then fires `change`."""
    ground = board.ground
    return {
        "svg": board_svg(board),
        "columns": SafeString("".join(COLUMN_HEADS[: ground.width])),
        "rows": SafeString("".join(ROW_HEADS[: ground.height])),
        "terrain": " ".join(ground.rows),
        "terrain_names": TERRAIN_NAMES,
        "pictured": bool(ground.backdrop),
        "pick": pick,
        "name": name,
    }


@register.simple_tag
def swatch(name: str) -> SafeString:
    """A terrain, a look, a tool of the editor, or a thing or cover on clear ground."""
    if whole := TERRAIN.get(name) or LOOK_PICTURES.get(name) or TOOL_PICTURES.get(name):
        return swatch_svg(whole)
    if name in SIGNS:
        return swatch_svg(sign(name))
    return swatch_svg(TERRAIN["clear"] + (THINGS.get(name) or COVERS[name][0]))


@register.simple_tag
def mark_patterns() -> SafeString:
    """For the marks that js/overlay.js draws."""
    return MARK_PATTERNS


@register.inclusion_tag("battles/board_key.html")
def board_key() -> dict[str, Any]:
    return {"terrains": TERRAINS.values(), "others": KEY}
