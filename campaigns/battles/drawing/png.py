"""The board as a labelled PNG, for a forum post."""

from collections.abc import Collection, Sequence
from io import BytesIO
from math import ceil

from PIL import Image, ImageDraw

from akkad.rules.battle.ground import Ground
from akkad.rules.battle.looks import Backdrop
from akkad.rules.battle.regions import tiles_of
from akkad.rules.battle.tiles import Tile, row_name
from campaigns.battles.artworks import opened
from campaigns.battles.drawing.art import COVERS, SIGNS, THINGS, WALL_EDGE, sign
from campaigns.battles.drawing.backdrop import changes
from campaigns.battles.drawing.board import Board, things_on
from campaigns.battles.drawing.land import land_layers, wall_tiles
from campaigns.battles.drawing.shapes import GOLD, INK, borders
from campaigns.battles.drawing.shapes_png import PIXELS, SCALE, font, picture_of, stamp
from campaigns.battles.drawing.traces_png import draw_play, with_legend

MARGIN = 30
KEY_WIDTH, KEY_HEIGHT = 150, 32  # of an entry in the key under the map
HEAVY = 2 * 2**20  # a painted map can weigh more, and is then given fewer colours
CLAY = "#eadbbd"


def _outline(pen: ImageDraw.ImageDraw, tiles: Collection[Tile], colour: str) -> None:
    for x, y, across, down in borders(tiles if colour else ()):
        pen.line([x * SCALE, y * SCALE, (x + across) * SCALE, (y + down) * SCALE], colour, 2)


def _backdrop(ground: Ground, backdrop: Backdrop, data: bytes) -> Image.Image:
    size = len(backdrop.rows[0]) * PIXELS, len(backdrop.rows) * PIXELS
    method = Image.Resampling.NEAREST if backdrop.crisp else Image.Resampling.LANCZOS
    picture = opened(data).resize(size, method)

    def square(tile: Tile) -> tuple[int, int, int, int]:
        return tile.column * PIXELS, tile.row * PIXELS, (tile.column + 1) * PIXELS, (tile.row + 1) * PIXELS

    borrowed, holes = changes(ground, backdrop)
    for tile, lender in borrowed.items():
        picture.paste(picture.crop(square(lender)), square(tile))
    for tile in holes:
        picture.paste((0, 0, 0, 0), square(tile))
    return picture


def _land(board: Board, backdrop: bytes | None) -> Image.Image:
    ground = board.ground
    land = Image.new("RGB", (ground.width * PIXELS, ground.height * PIXELS))
    pen = ImageDraw.Draw(land, "RGBA")
    for layer in land_layers(ground):
        stamp(land, picture_of(layer.art), tiles_of(layer.area))
    if ground.backdrop and backdrop:
        picture = _backdrop(ground, ground.backdrop, backdrop)
        land.paste(picture, (0, 0), picture)
    else:
        _outline(pen, wall_tiles(ground), WALL_EDGE)
    for x in range(PIXELS, land.width, PIXELS):
        pen.line([x, 0, x, land.height], f"{INK}38")
    for y in range(PIXELS, land.height, PIXELS):
        pen.line([0, y, land.width, y], f"{INK}38")
    for name, tile in (*things_on(ground), *(("glyph", tile) for tile in board.glyphs)):
        stamp(land, picture_of(THINGS[name]), [tile])
    for name, covered in board.covers():
        art, colour = COVERS[name]
        stamp(land, picture_of(art), covered)
        _outline(pen, covered, colour)
    centres = [((tile.column + 0.5) * PIXELS, (tile.row + 0.5) * PIXELS) for tile in board.path]
    if len(centres) > 1:
        pen.line(centres, INK, 9, joint="curve")
        pen.line(centres, GOLD, 5, joint="curve")
        pen.circle(centres[-1], 10, GOLD, INK, 2)
    return land


def _with_key(page: Image.Image, signs: Sequence[str]) -> Image.Image:
    """A reader of the thread has no other key to the scenario's marks."""
    across = max(1, (page.width - MARGIN) // KEY_WIDTH)
    size = max(page.width, MARGIN + KEY_WIDTH), page.height + ceil(len(signs) / across) * KEY_HEIGHT
    keyed = Image.new("RGB", size, CLAY)
    keyed.paste(page)
    pen = ImageDraw.Draw(keyed)
    for place, name in enumerate(signs):
        x, y = MARGIN + place % across * KEY_WIDTH, page.height + place // across * KEY_HEIGHT
        ground, *shapes = sign(name)
        picture = Image.alpha_composite(picture_of((ground,)), picture_of(tuple(shapes)))
        keyed.paste(picture.reduce(2), (x, y))
        pen.text((x + PIXELS / 2 + 6, y + PIXELS / 4), SIGNS[name], INK, font(15), "lm")
    return keyed


def _encoded(page: Image.Image) -> bytes:
    encoded = BytesIO()
    page.save(encoded, "PNG", compress_level=3)
    return encoded.getvalue()


def board_png(board: Board, backdrop: bytes | None = None) -> bytes:
    """`backdrop` is the picture that its ground names, if any."""
    land = _land(board, backdrop)
    draw_play(land, board.tokens, board.factions, board.traces)
    page = Image.new("RGB", (land.width + 2 * MARGIN, land.height + 2 * MARGIN), CLAY)
    page.paste(land, (MARGIN, MARGIN))
    pen = ImageDraw.Draw(page)
    for column in range(board.ground.width):
        for y in (MARGIN / 2, page.height - MARGIN / 2):
            pen.text((MARGIN + (column + 0.5) * PIXELS, y), str(column + 1), INK, font(17), "mm")
    for row in range(board.ground.height):
        for x in (MARGIN / 2, page.width - MARGIN / 2):
            pen.text((x, MARGIN + (row + 0.5) * PIXELS), row_name(row), INK, font(17), "mm")
    page = with_legend(page, board.traces, MARGIN)
    page = _with_key(page, board.signs) if board.signs else page
    whole = _encoded(page)
    return whole if len(whole) <= HEAVY else _encoded(page.quantize(method=Image.Quantize.FASTOCTREE))
