"""The board as SVG. A terrain is one pattern and one path, so the size follows the map's variety."""

from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from zlib import crc32

from django.utils.safestring import SafeString

from akkad.rules.battle.ground import Ground
from akkad.rules.battle.looks import Backdrop
from akkad.rules.battle.regions import region, runs_of
from akkad.rules.battle.tiles import LARGEST_SIDE, Tile
from campaigns.battles.artworks import address
from campaigns.battles.drawing.art import COVERS, THINGS, WALL_EDGE
from campaigns.battles.drawing.backdrop import changes, traced
from campaigns.battles.drawing.board import Board, things_on
from campaigns.battles.drawing.land import Layer, land_layers, wall_tiles
from campaigns.battles.drawing.shapes import GOLD, INK, SIDE, Art, Shape, borders, corner
from campaigns.battles.drawing.shapes_svg import art_svg
from campaigns.battles.drawing.tokens_svg import tokens_svg

# As text, which hundreds of runs would each work out.
EDGES = [str(count * SIDE) for count in range(LARGEST_SIDE + 1)]
MIDDLES = [str(count * SIDE + SIDE // 2) for count in range(LARGEST_SIDE)]


def _area(tiles: Iterable[Tile]) -> str:
    return "".join(
        f"M{EDGES[column]} {EDGES[row]}h{EDGES[length]}v{SIDE}h-{EDGES[length]}z"
        for (row, column), length in runs_of(region(tiles))
    )


@cache
def _pattern(name: str, art: Art) -> str:
    size = f'width="{SIDE}" height="{SIDE}"'
    return f'<pattern id="tile-{name}" {size} patternUnits="userSpaceOnUse">{art_svg(art)}</pattern>'


def _region(name: str, art: Art, tiles: Iterable[Tile]) -> str:
    return f'{_pattern(name, art)}<path data-region="{name}" fill="url(#tile-{name})" d="{_area(tiles)}"/>'


def _layers(layers: Iterable[Layer]) -> str:
    """A run of tiles is a line as thick as a tile, which takes half the bytes of a rectangle."""
    patterns, paths = [], []
    for name, art, area in layers:
        line = "".join([f"M{EDGES[x]} {MIDDLES[y]}h{EDGES[length]}" for (y, x), length in runs_of(area)])
        patterns.append(_pattern(name, art))
        paths.append(f'<path data-region="{name}" stroke="url(#tile-{name})" d="{line}"/>')
    return (
        f'{"".join(patterns)}<g fill="none" stroke-width="{SIDE}" stroke-linecap="butt">{"".join(paths)}</g>'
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


def _backdrop(ground: Ground, backdrop: Backdrop) -> str:
    across, down = len(backdrop.rows[0]) * SIDE, len(backdrop.rows) * SIDE
    kind = "pixels" if backdrop.crisp else "painting"
    image = (
        f'<image class="board-{kind}" href="{address(backdrop.picture)}" '
        f'width="{across}" height="{down}" preserveAspectRatio="none"/>'
    )
    borrowed, holes = changes(ground, backdrop)
    whole = image
    if holes:
        kept = f"M0 0h{across}v{down}H0z{_area(holes)}"
        name = f"kept-{crc32(kept.encode())}"  # a page may show several boards
        whole = (
            f'<clipPath id="{name}"><path clip-rule="evenodd" d="{kept}"/></clipPath>'
            f'<g clip-path="url(#{name})">{image}</g>'
        )
    patch = '<svg x="{1}" y="{2}" width="{0}" height="{0}" viewBox="{3} {4} {0} {0}">{5}</svg>'
    return whole + "".join(patch.format(SIDE, *corner(to), *corner(at), image) for to, at in borrowed.items())


@lru_cache(maxsize=64)
def _ground(ground: Ground) -> str:
    backdrop = ground.backdrop
    across, down = ground.width * SIDE, ground.height * SIDE
    rules = [f"M{x} 0v{down}" for x in range(SIDE, across, SIDE)]
    rules += [f"M0 {y}h{across}" for y in range(SIDE, down, SIDE)]
    return "".join(
        [
            _layers(land_layers(ground)),
            "" if backdrop else _outline(wall_tiles(ground), WALL_EDGE),
            f'<rect class="board-dusk" width="{across}" height="{down}"/>',
            _backdrop(ground, backdrop) if backdrop else "",
            f'<path stroke="{INK}" stroke-opacity=".22" stroke-width=".6" d="{"".join(rules)}"/>',
            f'<g class="board-terrain" display="none">{_layers(traced(ground))}</g>' if backdrop else "",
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
