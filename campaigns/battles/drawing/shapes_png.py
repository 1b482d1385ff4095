"""Shapes as pixels."""

from collections.abc import Iterable
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont

from akkad.rules.battle.tiles import Tile
from campaigns.battles.drawing.shapes import SIDE, Art, Shape

PIXELS = 48  # to a tile
SCALE = PIXELS / SIDE
SMOOTHING = 4  # Pillow draws hard edges, so art is drawn this much larger and reduced


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _draw(pen: ImageDraw.ImageDraw, shape: Shape, scale: float) -> None:
    points = [(x * scale, y * scale) for x, y in shape.points]
    width = round(shape.width * scale)
    if shape.kind == "circle":
        radius = shape.radius * scale + (width / 2 if shape.stroke else 0)
        pen.circle(points[0], radius, shape.fill or None, shape.stroke or None, width)
        return
    if shape.kind == "polygon":
        if shape.fill:
            pen.polygon(points, shape.fill)
        points += points[:2]
    if shape.stroke:
        pen.line(points, shape.stroke, width, joint="curve")


@lru_cache(maxsize=512)
def picture_of(art: Art) -> Image.Image:
    large = Image.new("RGBA", (PIXELS * SMOOTHING,) * 2)
    for shape in art:
        # A pen replaces pixels, so a see-through shape would cut a hole in those under it.
        is_sheer = len("#rrggbbaa") in (len(shape.fill), len(shape.stroke))
        layer = Image.new("RGBA", large.size) if is_sheer else large
        _draw(ImageDraw.Draw(layer), shape, SCALE * SMOOTHING)
        if is_sheer:
            large.alpha_composite(layer)
    return large.reduce(SMOOTHING)


def stamp(land: Image.Image, picture: Image.Image, tiles: Iterable[Tile]) -> None:
    for row, column in tiles:
        land.paste(picture, (column * PIXELS, row * PIXELS), picture)
