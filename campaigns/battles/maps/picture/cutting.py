"""From an upload to the picture that players see, which has nothing from outside the grid."""

from io import BytesIO
from typing import IO

from PIL import Image, ImageChops

from akkad.imaging import decoded
from akkad.rules.battle.looks import LONGEST_PICTURE, Tracing
from akkad.rules.refusal import Refusal
from campaigns.battles.artworks import LARGEST, LONGEST_SIDES, MEGABYTE
from campaigns.battles.maps.picture.proposing import enlargement

FINEST_TILE = 64  # in pixels; a larger is reduced
LIGHT = MEGABYTE // 2  # every player fetches the cut picture, so only within this is it kept exactly
FEW_COLOURS, MANY_COLOURS = 2**12, 2**16
NEAREST = Image.Resampling.NEAREST


def _shrunk(picture: Image.Image) -> Image.Image:
    """Coding it whole would take too much memory. Enlarged pixel art loses nothing by this."""
    times = enlargement(picture)
    if times == 1:
        return picture.reduce(2)
    size = max(1, picture.width // times), max(1, picture.height // times)
    return picture.transform(size, Image.Transform.AFFINE, (times, 0, 0, 0, times, 0), NEAREST)


def read_upload(upload: IO[bytes]) -> Image.Image:
    picture = decoded(upload, LONGEST_PICTURE + 1)
    if max(picture.size) > LONGEST_PICTURE:
        raise Refusal(
            f"That picture is more than {LONGEST_PICTURE:,} pixels across. Save it smaller: "
            "pixel art needs no enlarging, and stays crisp."
        )
    if not picture.getbbox():
        raise Refusal("That picture is all transparent. Show its layers, and save it again.")
    picture.info = {}
    return _shrunk(picture) if max(picture.size) > LONGEST_SIDES["upload"] else picture


def _webp(picture: Image.Image, quality: int, lossless: bool = False) -> bytes:
    encoded = BytesIO()
    picture.save(encoded, "WEBP", quality=quality, lossless=lossless, method=1 if lossless else 2)
    return encoded.getvalue()


def encoded(picture: Image.Image, exact_within: int = LARGEST) -> bytes:
    if picture.getcolors(MANY_COLOURS) and len(exact := _webp(picture, 50, lossless=True)) <= exact_within:
        return exact
    for quality in (88, 60):
        if len(data := _webp(picture, quality)) <= LARGEST:
            return data
    raise Refusal(
        f"That picture has too much detail to keep in {LARGEST // MEGABYTE} MB. Save it at half the size."
    )


def _reduced(upload: Image.Image, tracing: Tracing, box: tuple[float, ...]) -> int:
    """The side of a tile before pixel art was enlarged."""
    tile = round(tracing.tile)
    if any(number % 1 for number in (tracing.tile, *box)):
        return tile
    left, top, right, bottom = map(int, box)
    grey = upload.convert("L").crop((left, top, right, bottom))
    for times in range(8, 1, -1):
        if not any(length % times for length in (tile, *grey.size)) and tile >= 8 * times:
            small = grey.resize((grey.width // times, grey.height // times), NEAREST)
            if not ImageChops.difference(grey, small.resize(grey.size, NEAREST)).getbbox():
                return tile // times
    return tile


def cut(upload: Image.Image, tracing: Tracing, height: int, width: int) -> tuple[bytes, bool]:
    """And whether it is pixel art. It is transparent where the grid reaches past the upload."""
    left, top, tile = tracing.left, tracing.top, tracing.tile
    box = (
        max(left, 0),
        max(top, 0),
        min(left + width * tile, upload.width),
        min(top + height * tile, upload.height),
    )
    if box[2] - box[0] < 1 or box[3] - box[1] < 1:
        raise Refusal("That grid misses the picture. Move it back, or take the picture away.")
    own = _reduced(upload, tracing, box)
    side = min(own, FINEST_TILE)
    x, y, right, bottom = (
        round((edge - start) * side / tile) for edge, start in zip(box, (left, top) * 2, strict=True)
    )
    method = NEAREST if side == own and not tile % 1 else Image.Resampling.LANCZOS
    picture = Image.new("RGBA", (width * side, height * side))
    # Compositing drops whatever was painted under full transparency.
    picture.alpha_composite(upload.resize((max(right - x, 1), max(bottom - y, 1)), method, box), (x, y))
    return encoded(picture, LIGHT), side <= FINEST_TILE // 2 or bool(picture.getcolors(FEW_COLOURS))
