"""Finds the grid of a picture. Its edges repeat a tile apart, and its differences keep to whole tiles."""

from collections.abc import Callable
from functools import cache
from math import ceil, floor, gcd, sqrt
from typing import NamedTuple

from PIL import Image, ImageChops, ImageStat

from akkad.rules.battle.ground import LARGEST_SIDE
from akkad.rules.battle.looks import SMALLEST_TILE

SIZES = range(12, 201)  # that are looked for
USUAL_SIZES, USUAL_COUNT = (16, 24, 32, 48, 64, 70, 96, 100, 128), 20
SAMPLED_ROWS = 160
FAINT = 0.06  # a weaker echo is chance, or the blocks of a JPEG
NOISE = 24  # levels of grey by which a JPEG may be out
BOX, NEAREST = Image.Resampling.BOX, Image.Resampling.NEAREST

Echo = Callable[[int], float]


class Proposal(NamedTuple):
    tile: float
    left: float
    top: float
    height: int  # in tiles, which may be more than a map can have
    width: int
    is_found: bool  # or only guessed, since nothing repeats


def _mean(image: Image.Image) -> float:
    return ImageStat.Stat(image).mean[0]


def _marked(differences: Image.Image) -> Image.Image:
    return differences.point([255 * (level > NOISE) for level in range(256)])


def _apart(image: Image.Image, shift: int) -> tuple[Image.Image, Image.Image]:
    width, height = image.size
    return image.crop((0, 0, width - shift, height)), image.crop((shift, 0, width, height))


def _edges(grey: Image.Image) -> Image.Image:
    sample = grey.resize((grey.width, min(grey.height, SAMPLED_ROWS)), NEAREST)
    return ImageChops.difference(*_apart(sample, 1))


def _enlargement(edges: Image.Image) -> int:
    """Pixel art saved at three times its size changes only at every third pixel."""
    changing = [place for place, changes in enumerate(edges.getprojection()[0]) if changes]
    times = gcd(*(place - changing[0] for place in changing))
    return times if 0 < times <= 8 else 1


def enlargement(picture: Image.Image) -> int:
    return _enlargement(_edges(picture.convert("L")))


def _echo_of(both_ways: list[Image.Image]) -> Echo:
    wholes = [(edges, whole) for edges in both_ways if (whole := _mean(edges))]

    @cache
    def echo(shift: int) -> float:
        """The share of the edges that have another so far along."""
        total = 0.0
        for edges, whole in wholes:
            if (overlap := 1 - shift / edges.width) > 0:  # a sliver counts for little
                total += _mean(ImageChops.darker(*_apart(edges, shift))) / whole * min(1, 3 * overlap)
        return total / 2

    return echo


def _strength(echo: Echo, shift: int, times: int) -> float:
    """How far it stands above its neighbours. A size between two whole numbers echoes at both."""
    base = max(echo(shift + away * side) for away in range(2, max(4, times) + 1) for side in (-1, 1))
    is_peak = echo(shift) >= max(echo(shift - 1), echo(shift + 1))
    return sum(max(0, echo(shift + away) - base) for away in (-1, 0, 1)) * is_peak


def _tile(both_ways: list[Image.Image]) -> float | None:
    edges = [_edges(grey) for grey in both_ways]
    echo, times = _echo_of(edges), min(map(_enlargement, edges))
    strengths = {size: _strength(echo, size, times) for size in SIZES if size >= SIZES[0] * min(times, 4)}
    if (best := max(strengths.values())) < FAINT:
        return None
    tile: float = next(size for size, strength in strengths.items() if strength >= 0.8 * best)
    for count in (2, 4, 8, 16):  # a distant echo measures a fraction of a pixel
        near = round(count * tile)
        shift = max((near + away for away in (0, -1, 1, -2, 2)), key=echo)
        if near <= 0.6 * max(both_ways[0].size) and echo(shift) > 1.2 * echo(near) + FAINT / 4:
            tile = shift / count
    return round(tile) if abs(tile - round(tile)) < 0.07 else round(tile, 2)


def _usual_tile(width: int, height: int) -> float:
    longest = max(width, height)
    fitting = (
        size for size in USUAL_SIZES if gcd(width, height) % size == 0 and longest <= size * LARGEST_SIDE
    )
    otherwise = max(SMALLEST_TILE, round(longest / USUAL_COUNT))
    return min(fitting, key=lambda size: abs(longest / size - USUAL_COUNT), default=otherwise)


def _offset(grey: Image.Image, tile: float, likely: tuple[int, ...]) -> float:
    """The one at which the pixels that differ from those a tile below fall in the fewest tiles."""
    (width, height), side = grey.size, round(tile)
    if height <= side:
        return likely[0]
    differing = _marked(
        ImageChops.difference(grey.crop((0, 0, width, height - side)), grey.crop((0, side, width, height)))
    )
    rows, columns = ceil(differing.height / side), ceil(width / tile) + 1
    bands = differing.resize((width, rows), BOX).crop((-ceil(tile), 0, width + 3 * ceil(tile), rows))
    roots = [round(16 * sqrt(level)) for level in range(256)]

    def spread(offset: float) -> float:
        start = offset % tile + ceil(tile) - tile
        return _mean(
            bands.resize((columns, rows), BOX, (start, 0, start + columns * tile, rows)).point(roots)
        )

    best = min(range(ceil(tile)), key=spread)
    return next((offset for offset in likely if spread(offset) <= 1.02 * spread(best)), best)


def _span(offset: float, tile: float, first: int, last: int) -> tuple[float, int]:
    """The start and number of the tiles that lie nearly whole between two places."""
    start = offset + ceil((first - offset) / tile - 0.25) * tile
    return round(start, 2), max(1, floor((last - start) / tile + 0.25))


def propose(picture: Image.Image) -> Proposal:
    grey = Image.new("L", picture.size, "white")
    grey.paste(picture.convert("L"), mask=picture)
    rim = grey.tobytes()[0]
    whole = (0, 0, *grey.size)
    inner = grey.point([255 * (abs(level - rim) > NOISE) for level in range(256)]).getbbox() or whole
    both_ways = [grey, grey.transpose(Image.Transpose.TRANSPOSE)]
    found = _tile(both_ways) if min(grey.size) >= SIZES[0] else None
    # Only white, black or nothing is surely a margin. Another colour may be a sea, if it is of whole tiles.
    is_blank = not NOISE < rim < 255 - NOISE
    left, top, right, bottom = inner if found or is_blank else whole
    tile = found or _usual_tile(right - left, bottom - top)
    x, y = (
        _offset(way, tile, (0, start)) if found else start
        for way, start in zip(both_ways, (left, top), strict=True)
    )
    if not (is_blank or x % tile or y % tile):
        left, top, right, bottom = whole
    (x, width), (y, height) = _span(x, tile, left, right), _span(y, tile, top, bottom)
    return Proposal(tile, x, y, height, width, found is not None)
