"""The board as SVG. A terrain is one pattern and one path, so the size follows the map's variety."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import groupby

from django.utils.safestring import SafeString

from akkad.rules.battle.ground import Ground
from akkad.rules.battle.tiles import Tile
from campaigns.battles.drawing.art import COVERS, SHORES, TERRAIN, THINGS
from campaigns.battles.drawing.board import Board, things_on
from campaigns.battles.drawing.shapes import GOLD, INK, SIDE, Art, Shape, borders, corner
from campaigns.battles.drawing.shapes_svg import art_svg
from campaigns.battles.drawing.tokens_svg import tokens_svg


def _region(name: str, art: Art, tiles: Iterable[Tile]) -> str:
    runs = []
    for _, run in groupby(enumerate(sorted(tiles)), lambda each: (each[1].row, each[1].column - each[0])):
        (_, first), *others = run
        across = (len(others) + 1) * SIDE
        runs.append("M{} {}".format(*corner(first)) + f"h{across}v{SIDE}h-{across}z")
    return (
        f'<pattern id="tile-{name}" width="{SIDE}" height="{SIDE}" patternUnits="userSpaceOnUse">'
        f'{art_svg(art)}</pattern><path data-region="{name}" fill="url(#tile-{name})" d="{"".join(runs)}"/>'
    )


def _outline(tiles: Collection[Tile], colour: str) -> str:
    if not (tiles and colour):
        return ""
    edges = "".join(
        f"M{x} {y}h{across}" if across else f"M{x} {y}v{down}" for x, y, across, down in borders(tiles)
    )
    return f'<path stroke="{colour}" stroke-width="1.5" d="{edges}"/>'


def _things(things: Iterable[tuple[str, Tile]]) -> str:
    placed = list(things)
    names = dict.fromkeys(name for name, _ in placed)
    pictures = "".join(f'<g id="thing-{name}">{art_svg(THINGS[name])}</g>' for name in names)
    uses = "".join(
        '<use href="#thing-{}" x="{}" y="{}"/>'.format(name, *corner(tile)) for name, tile in placed
    )
    return f"<defs>{pictures}</defs>{uses}"


@lru_cache(maxsize=64)
def _ground(ground: Ground) -> str:
    regions = defaultdict(list)
    for tile, terrain in ground.terrain.items():
        regions[terrain.key].append(tile)
    across, down = ground.width * SIDE, ground.height * SIDE
    rules = [f"M{x} 0v{down}" for x in range(SIDE, across, SIDE)]
    rules += [f"M0 {y}h{across}" for y in range(SIDE, down, SIDE)]
    return "".join(
        [
            *(_region(key, TERRAIN[key], tiles) for key, tiles in regions.items()),
            f'<path stroke="{INK}" stroke-opacity=".22" stroke-width=".6" d="{"".join(rules)}"/>',
            *(_outline([tile for key in keys for tile in regions[key]], ink) for keys, ink in SHORES.items()),
            f'<rect class="board-dusk" width="{across}" height="{down}"/>',
            _things(things_on(ground)),
        ]
    )


def _path(path: tuple[Tile, ...]) -> str:
    if len(path) < 2:
        return ""
    centres = tuple((x + SIDE / 2, y + SIDE / 2) for x, y in map(corner, path))
    line = (Shape("polyline", centres, "", INK, 6), Shape("polyline", centres, "", GOLD, 3.5))
    return art_svg((*line, Shape("circle", centres[-1:], GOLD, INK, 1.3, 6)))


def board_svg(board: Board) -> SafeString:
    ground = board.ground
    across, down = ground.width * SIDE, ground.height * SIDE
    covers = (
        _region(name, COVERS[name][0], tiles) + _outline(tiles, COVERS[name][1])
        for name, tiles in board.covers()
    )
    return SafeString(
        f'<svg class="board-art" viewBox="0 0 {across} {down}" aria-hidden="true">'
        f"<g>{_ground(ground)}</g><g>{_things(('glyph', tile) for tile in board.glyphs)}</g>"
        f"<g>{''.join(covers)}{_path(board.path)}</g><g>{tokens_svg(board.tokens, board.factions)}</g>"
        f'<rect class="board-cursor" height="{SIDE}"/></svg>'
    )


def swatch_svg(art: Art) -> SafeString:
    """One picture alone, for a key or a palette."""
    return SafeString(
        f'<svg class="swatch" viewBox="0 0 {SIDE} {SIDE}" aria-hidden="true">{art_svg(art)}</svg>'
    )
