"""Uploads are decoded and written again small, so nothing that was uploaded is ever served."""

import hashlib
from contextlib import suppress
from io import BytesIO
from typing import IO, Literal

from django.db import transaction
from PIL import Image, ImageOps

from akkad.imaging import decoded
from akkad.rules.refusal import Refusal
from sheets.models import Picture, Sheet
from sheets.sprites.figures import SPRITE_SIDE

PORTRAIT_SIDE = 256
LARGEST_SPRITE_UPLOAD = 512

PictureKind = Literal["portrait", "sprite"]
KINDS: tuple[PictureKind, ...] = ("portrait", "sprite")


def shrink_portrait(upload: IO[bytes]) -> bytes:
    image = decoded(upload, PORTRAIT_SIDE * 4)
    # Pixel art is enlarged without blurring.
    method = Image.Resampling.NEAREST if min(image.size) < PORTRAIT_SIDE else Image.Resampling.LANCZOS
    square = ImageOps.fit(image, (PORTRAIT_SIDE, PORTRAIT_SIDE), method, centering=(0.5, 0.25))
    encoded = BytesIO()
    square.save(encoded, "WEBP", quality=88)
    return encoded.getvalue()


def shrink_sprite(upload: IO[bytes]) -> bytes:
    """Every pixel is kept, even of a sprite that was saved enlarged. A smaller one stands in the middle."""
    figure = decoded(upload, LARGEST_SPRITE_UPLOAD + 1)
    if max(figure.size) > LARGEST_SPRITE_UPLOAD:
        raise Refusal(
            f"That picture is more than {LARGEST_SPRITE_UPLOAD} pixels across. "
            f"A sprite is {SPRITE_SIDE} by {SPRITE_SIDE}: send one of that size, or a plain enlargement."
        )
    figure.thumbnail((SPRITE_SIDE, SPRITE_SIDE), Image.Resampling.NEAREST, reducing_gap=None)
    square, encoded = Image.new("RGBA", (SPRITE_SIDE, SPRITE_SIDE)), BytesIO()
    square.paste(figure, ((SPRITE_SIDE - figure.width) // 2, (SPRITE_SIDE - figure.height) // 2))
    square.save(encoded, "WEBP", lossless=True)
    return encoded.getvalue()


SHRINK = {"portrait": shrink_portrait, "sprite": shrink_sprite}


@transaction.atomic
def set_picture(sheet: Sheet, kind: PictureKind, data: bytes | None) -> None:
    setattr(sheet, kind, hashlib.sha256(data).hexdigest()[:16] if data else "")
    sheet.save(update_fields=[kind])
    sheet.pictures.filter(kind=kind).delete()
    if data:
        Picture.objects.create(sheet=sheet, kind=kind, data=data)


def is_sprite(data: bytes) -> bool:
    """A campaign's file may hold any bytes in a sprite's place."""
    with (
        suppress(OSError, Image.DecompressionBombError),
        Image.open(BytesIO(data), formats=["WEBP", "PNG"]) as image,
    ):
        return image.size == (SPRITE_SIDE, SPRITE_SIDE) and image.load() is not None
    return False
