"""The faces of a campaign's people. It gives one for whoever it is asked about: take units from a vantage."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from akkad.rules.battle.state import Unit
from akkad.rules.bestiary import Enemy
from akkad.rules.combat.fighter import Fighter
from sheets.faces import Face, portrait_address
from sheets.models import Party, Picture
from sheets.sprites.costume import Costume, data_address


@dataclass(frozen=True)
class Faces:
    sheets: Mapping[str, Face] = field(default_factory=dict)

    def of_sheet(self, uid: str) -> Face | None:
        return self.sheets.get(uid)

    def of(self, someone: Unit | Fighter | Enemy) -> Face:
        known = None if isinstance(someone, Enemy) else self.of_sheet(someone.id)
        return known or Face(Costume.by_lot("commoner", someone.name).address)


def faces_of(party: Party, portraits: bool = True) -> Faces:
    """Only members can fetch portraits, so a page for anyone else goes without them."""
    rows = Picture.objects.filter(sheet__party=party, kind="sprite")
    return Faces(
        {
            uid: Face(data_address(bytes(data), "webp"), portrait_address(pk, digest) if portraits else "")
            for pk, uid, digest, data in rows.values_list("sheet", "sheet__uid", "sheet__portrait", "data")
        }
    )
