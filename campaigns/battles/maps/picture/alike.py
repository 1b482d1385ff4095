"""Which tiles of a picture look the same, allowing for what a JPEG does to them."""

from collections.abc import Iterable

from PIL import Image, ImageChops

from akkad.rules.battle.tiles import Tile

SHADES, HUES = 8, 4  # samples along a tile's side: a JPEG keeps colour more coarsely than brightness
# In levels out of 255: brightness on average, brightness anywhere, and colour on average.
SHADE_OUT, SPOT_OUT, HUE_OUT = 5, 28, 6
BOX = Image.Resampling.BOX


def _samples(bands: Iterable[Image.Image], height: int, width: int, side: int) -> Image.Image:
    """A row for each tile, so that one tile is compared with them all in a few calls."""
    small = [band.resize((width * side, height * side), BOX) for band in bands]
    corners = ((column * side, row * side) for row in range(height) for column in range(width))
    data = b"".join(band.crop((x, y, x + side, y + side)).tobytes() for x, y in corners for band in small)
    return Image.frombytes("L", (len(small) * side**2, height * width), data)


def _differences(samples: Image.Image, place: int) -> Image.Image:
    one = samples.crop((0, place, samples.width, place + 1))
    return ImageChops.difference(samples, one.resize(samples.size, Image.Resampling.NEAREST))


def _means(rows: Image.Image) -> bytes:
    return rows.resize((1, rows.height), BOX).tobytes()


def alike(picture: Image.Image, height: int, width: int, tiles: Iterable[Tile]) -> set[Tile]:
    """These tiles, and all that look like any of them."""
    solid = Image.alpha_composite(Image.new("RGBA", picture.size, "magenta"), picture)
    brightness, *colours = solid.convert("YCbCr").split()
    shades, hues = _samples([brightness], height, width, SHADES), _samples(colours, height, width, HUES)
    glaring = [255 * (level > SPOT_OUT) for level in range(256)]
    found: set[int] = set()
    for row, column in sorted(tiles):
        if (place := row * width + column) not in found:
            shade = _differences(shades, place)
            apart = zip(
                _means(shade), _means(shade.point(glaring)), _means(_differences(hues, place)), strict=True
            )
            found.update(
                other
                for other, (mean, spots, hue) in enumerate(apart)
                if mean <= SHADE_OUT and hue <= HUE_OUT and not spots
            )
    return {Tile(*divmod(place, width)) for place in found}
