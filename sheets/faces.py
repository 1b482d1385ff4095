"""What someone looks like: their portrait, else their sprite, else a sprite that suits their weapon."""

from typing import NamedTuple

from akkad.web.addresses import address
from sheets.models import Sheet
from sheets.models.party import AKKAD
from sheets.sprites.casting import NOBODY, calling, figure_for
from sheets.sprites.costume import Costume


class Face(NamedTuple):
    """Each is the address of a picture."""

    sprite: str
    portrait: str = ""

    @property
    def src(self) -> str:
        return self.portrait or self.sprite


def portrait_address(pk: int, digest: str) -> str:
    return digest and f"{address('sheets:portrait', pk)}?v={digest}"


def _figure(sheet: Sheet) -> str:
    """From its JSON, since a list is quicker for not reading each character whole."""
    if sheet.system != AKKAD or not sheet.is_character:
        return NOBODY
    state = sheet.json
    riding = not state["dismounted"] and any(trait["name"] == "Mounted" for trait in state["traits"])
    return figure_for(calling(state["ranks"], (piece["name"] for piece in state["gear"])), riding)


def costume_of(sheet: Sheet) -> Costume:
    return Costume.read(sheet.costume) or Costume.by_lot(_figure(sheet), sheet.uid)


def face_of(sheet: Sheet, shared_at: str = "") -> Face:
    """Only members can fetch its uploads, unless `shared_at` is where a read-only link serves them."""
    if shared_at and sheet.portrait:
        return Face(costume_of(sheet).address, f"{shared_at}?v={sheet.portrait}")
    uploaded = f"{shared_at}?v={sheet.sprite}" if shared_at and sheet.sprite else sheet.sprite_url
    return Face(uploaded or costume_of(sheet).address, portrait_address(sheet.pk, sheet.portrait))
