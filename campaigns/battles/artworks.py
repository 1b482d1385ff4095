"""A campaign's store of pictures: its maps' own, and its enemies' portraits and sprites."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO

from django.contrib.auth.decorators import login_not_required
from django.db.models import Count, Sum
from django.db.models.functions import Length
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe
from PIL import Image

from akkad.rules.battle.ground import Ground
from akkad.rules.refusal import Refusal
from campaigns.battles.models import Artwork
from sheets.pictures import PORTRAIT_SIDE
from sheets.sprites.figures import SPRITE_SIDE

MEGABYTE = 2**20
LARGEST, ROOM = 2 * MEGABYTE, 16 * MEGABYTE  # so that a row, and all of them, fit in a campaign's file
MOST_PICTURES = 2000
LONGEST_SIDES: dict[str, int] = {
    "portrait": PORTRAIT_SIDE,
    "sprite": SPRITE_SIDE,
    "map": 2560,
    "upload": 2560,
}
FOR_GOOD = {"Cache-Control": "private, max-age=31536000, immutable", "X-Robots-Tag": "noindex"}


def key_of(kind: str, data: bytes) -> str:
    return hashlib.sha256(kind.encode() + data).hexdigest()[:32]


def is_sound(kind: str, data: bytes) -> bool:
    """A file may hold any bytes in a picture's place."""
    with (
        suppress(OSError, Image.DecompressionBombError),
        Image.open(BytesIO(data), formats=["WEBP"]) as image,
    ):
        is_small = len(data) <= LARGEST and max(image.size) <= LONGEST_SIDES.get(kind, 0)
        return is_small and image.load() is not None
    return False


def keep(campaign_id: int, kind: str, data: bytes) -> str:
    """Stores a WebP of our own making, or one that `is_sound`, and gives its key."""
    key, held = key_of(kind, data), Artwork.objects.filter(campaign=campaign_id)
    if not held.filter(key=key).exists():
        so_far = held.aggregate(size=Sum(Length("data"), default=0), count=Count("pk"))
        if so_far["size"] + len(data) > ROOM or so_far["count"] >= MOST_PICTURES:
            raise Refusal(
                f"A campaign holds {ROOM // MEGABYTE} MB of map and enemy pictures, "
                f"{MOST_PICTURES:,} at most, and this one has no room for that. "
                "Send a smaller picture, or use “Delete unused pictures” on a map’s Picture tab."
            )
        Artwork.objects.get_or_create(campaign_id=campaign_id, key=key, defaults={"kind": kind, "data": data})
    return key


def fetch(campaign_id: int, keys: Iterable[str]) -> dict[str, bytes]:
    """Those that the campaign has, by key, each safe to decode."""
    rows = Artwork.objects.filter(campaign=campaign_id, key__in=set(keys) - {""})
    return {key: bytes(data) for key, data in rows.values_list("key", "data")}


def opened(data: bytes) -> Image.Image:
    return Image.open(BytesIO(data), formats=["WEBP"]).convert("RGBA")


def backdrop_of(campaign_id: int, ground: Ground) -> bytes | None:
    return fetch(campaign_id, [key := ground.backdrop.picture]).get(key) if ground.backdrop else None


def address(key: str) -> str:
    """Nobody can guess it, so give it only to those who may see the picture."""
    return reverse("battles:artwork", args=[key])


@login_not_required
@require_safe
def artwork(request: HttpRequest, key: str) -> HttpResponse:
    """A map's upload is for its GM alone, since it has all that lies outside the grid."""
    shown = Artwork.objects.filter(key=key).exclude(kind=Artwork.Kind.UPLOAD)
    if (data := shown.values_list("data", flat=True).first()) is None:
        raise Http404
    return HttpResponse(bytes(data), content_type="image/webp", headers=FOR_GOOD)
