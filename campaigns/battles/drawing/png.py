"""The board as a labelled PNG, for a forum post."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, lru_cache
from io import BytesIO
from math import ceil

from PIL import Image, ImageDraw, ImageEnhance, ImageFont

from akkad.rules.battle.tiles import Tile, row_name
from campaigns.battles.drawing.art import COVERS, GOLD, SHORES, SIGNS, TERRAIN, THINGS, sign
from campaigns.battles.drawing.board import Board, Token, figure, things_on, trimmings
from campaigns.battles.drawing.shapes import INK, SIDE, Art, Shape, borders

PIXELS = 48  # to a tile
SCALE = PIXELS / SIDE
MARGIN = 30
SMOOTHING = 4  # Pillow draws hard edges, so art is drawn this much larger and reduced
KEY_WIDTH, KEY_HEIGHT = 150, 32  # of an entry in the key under the map
CLAY = "#eadbbd"


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _draw(pen: ImageDraw.ImageDraw, shape: Shape, scale: float) -> None:
    points = [(x * scale, y * scale) for x, y in shape.points]
    width = round(shape.width * scale)
    if shape.kind == "circle":
        radius = shape.radius * scale + (width / 2 if shape.stroke else 0)
        pen.circle(points[0], radius, shape.fill or None, shape.stroke or None, width)
        return
    if shape.kind == "polygon":
        pen.polygon(points, shape.fill)
        points += points[:2]
    if shape.stroke:
        pen.line(points, shape.stroke, width, joint="curve")


@lru_cache(maxsize=512)
def _picture(art: Art) -> Image.Image:
    large = Image.new("RGBA", (PIXELS * SMOOTHING,) * 2)
    pen = ImageDraw.Draw(large)
    for shape in art:
        _draw(pen, shape, SCALE * SMOOTHING)
    return large.reduce(SMOOTHING)


def _stamp(land: Image.Image, picture: Image.Image, tiles: Collection[Tile]) -> None:
    for tile in tiles:
        land.paste(picture, (tile.column * PIXELS, tile.row * PIXELS), picture)


def _outline(pen: ImageDraw.ImageDraw, tiles: Collection[Tile], colour: str) -> None:
    for x, y, across, down in borders(tiles if colour else ()):
        pen.line([x * SCALE, y * SCALE, (x + across) * SCALE, (y + down) * SCALE], colour, 2)


def _token(board: Board, token: Token, sprites: Mapping[str, bytes]) -> Image.Image:
    picture = _picture(sum(figure(board, token).values(), ())).copy()
    if token.sprite in sprites:
        with Image.open(BytesIO(sprites[token.sprite])) as sprite:
            picture.alpha_composite(sprite.convert("RGBA").resize((32, 32), Image.Resampling.NEAREST), (8, 5))
    if token.acted or token.is_awaited:
        picture = ImageEnhance.Color(picture).enhance(0.25)
    shapes, words = trimmings(token)
    picture.alpha_composite(_picture(shapes))
    pen = ImageDraw.Draw(picture)
    for word in words:
        pen.text((word.x * SCALE, word.y * SCALE), word.text, word.colour, _font(11), "mm")
    return picture


def _land(board: Board) -> Image.Image:
    ground = board.ground
    land = Image.new("RGB", (ground.width * PIXELS, ground.height * PIXELS))
    pen = ImageDraw.Draw(land, "RGBA")
    regions = {key: [tile for tile, at in ground.terrain.items() if at.key == key] for key in TERRAIN}
    for key, tiles in regions.items():
        _stamp(land, _picture(TERRAIN[key]), tiles)
    for x in range(PIXELS, land.width, PIXELS):
        pen.line([x, 0, x, land.height], f"{INK}38")
    for y in range(PIXELS, land.height, PIXELS):
        pen.line([0, y, land.width, y], f"{INK}38")
    for keys, colour in SHORES.items():
        _outline(pen, [tile for key in keys for tile in regions[key]], colour)
    for name, tile in (*things_on(ground), *(("glyph", tile) for tile in board.glyphs)):
        _stamp(land, _picture(THINGS[name]), [tile])
    for name, covered in board.covers():
        art, colour = COVERS[name]
        _stamp(land, _picture(art), covered)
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
        picture = Image.alpha_composite(_picture((ground,)), _picture(tuple(shapes)))
        keyed.paste(picture.reduce(2), (x, y))
        pen.text((x + PIXELS / 2 + 6, y + PIXELS / 4), SIGNS[name], INK, _font(15), "lm")
    return keyed


def board_png(board: Board, sprites: Mapping[str, bytes] | None = None) -> bytes:
    """`sprites` holds the picture at each address that a token names."""
    land = _land(board)
    for token in board.tokens:
        _stamp(land, _token(board, token, sprites or {}), [token.tile])
    page = Image.new("RGB", (land.width + 2 * MARGIN, land.height + 2 * MARGIN), CLAY)
    page.paste(land, (MARGIN, MARGIN))
    pen = ImageDraw.Draw(page)
    for column in range(board.ground.width):
        for y in (MARGIN / 2, page.height - MARGIN / 2):
            pen.text((MARGIN + (column + 0.5) * PIXELS, y), str(column + 1), INK, _font(17), "mm")
    for row in range(board.ground.height):
        for x in (MARGIN / 2, page.width - MARGIN / 2):
            pen.text((x, MARGIN + (row + 0.5) * PIXELS), row_name(row), INK, _font(17), "mm")
    page = _with_key(page, board.signs) if board.signs else page
    encoded = BytesIO()
    page.save(encoded, "PNG", compress_level=3)
    return encoded.getvalue()
