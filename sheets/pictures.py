"""Uploads are decoded and written again small, so nothing that was uploaded is ever served."""

import hashlib
from io import BytesIO
from typing import IO

from django.db import transaction
from PIL import Image, ImageOps

from akkad.rules.refusal import Refusal
from sheets.models import Picture, Sheet

PORTRAIT_SIDE = 256
MOST_MEGAPIXELS = 25
FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")


def shrink_portrait(upload: IO[bytes]) -> bytes:
    too_large = Refusal(f"That picture has more than {MOST_MEGAPIXELS} million pixels. Send a smaller one.")
    try:
        with Image.open(upload, formats=FORMATS) as image:
            image.draft("RGB", (PORTRAIT_SIDE * 2, PORTRAIT_SIDE * 2))
            if image.width * image.height > MOST_MEGAPIXELS * 1_000_000:
                raise too_large
            # Pixel art is enlarged without blurring.
            method = Image.Resampling.NEAREST if min(image.size) < PORTRAIT_SIDE else Image.Resampling.LANCZOS
            image.thumbnail((PORTRAIT_SIDE * 4, PORTRAIT_SIDE * 4))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
            square = ImageOps.fit(upright, (PORTRAIT_SIDE, PORTRAIT_SIDE), method, centering=(0.5, 0.25))
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("That file is not a picture that can be read. Send a PNG, JPEG, GIF or WebP.") from None
    encoded = BytesIO()
    square.save(encoded, "WEBP", quality=88)
    return encoded.getvalue()


@transaction.atomic
def set_portrait(sheet: Sheet, data: bytes | None) -> None:
    sheet.portrait = hashlib.sha256(data).hexdigest()[:16] if data else ""
    sheet.save(update_fields=["portrait"])
    sheet.pictures.filter(kind="portrait").delete()
    if data:
        Picture.objects.create(sheet=sheet, kind="portrait", data=data)
