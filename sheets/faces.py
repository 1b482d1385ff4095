"""What someone looks like: their portrait, else their sprite, else a sprite that suits their weapon."""

from typing import NamedTuple

from django.urls import reverse

from sheets.models import Sheet
from sheets.sprites.costume import Costume


class Face(NamedTuple):
    """Each is an address. A sprite's holds the picture itself, so whoever has the page can see it."""

    sprite: str
    portrait: str = ""

    @property
    def src(self) -> str:
        return self.portrait or self.sprite


def portrait_address(pk: int, digest: str) -> str:
    return digest and f"{reverse('sheets:portrait', args=[pk])}?v={digest}"


def face_of(sheet: Sheet) -> Face:
    return Face(Costume.by_lot("commoner", sheet.uid).address, portrait_address(sheet.pk, sheet.portrait))
