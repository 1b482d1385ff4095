"""The faces on a page. Each picture is written once, and every passage points at it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from html import escape

from django.utils.safestring import SafeString

from akkad.rules.bestiary import BESTIARY
from campaigns.battles.bestiary.faces import READY, Faces, faces_of
from campaigns.chronicle.tale import Line
from sheets.faces import Face, face_of
from sheets.models import Party, Sheet


class Cast:
    def __init__(
        self,
        party: Party,
        sheets: Iterable[Sheet],
        face: Callable[[Sheet], Face] = face_of,
        is_member: bool = True,
    ) -> None:
        self.party, self.sheets = party, {sheet.uid: sheet for sheet in sheets}
        self._face, self._is_member = face, is_member
        self._drawn: dict[tuple[str, str, str], str] = {}
        self._numbers: dict[Face, int] = {}

    @cached_property
    def _foes(self) -> Faces:
        return faces_of(self.party, portraits=self._is_member)

    def of(self, line: Line) -> str:
        who = line.unit, line.name, line.breed
        if who not in self._drawn:
            self._drawn[who] = self._drawing(*who)
        return self._drawn[who]

    def _drawing(self, unit: str, name: str, breed: str) -> str:
        if sheet := self.sheets.get(unit):
            face = self._face(sheet)
        elif breed:
            like = BESTIARY[READY.get(breed) or next(iter(BESTIARY))]
            face = self._foes.of(replace(like, name=breed), called=name)
        else:
            return f'<span class="visage" aria-hidden="true">{escape(name[:1]) if unit else "?"}</span>'
        number = self._numbers.setdefault(face, len(self._numbers))
        return f'<svg class="visage" viewBox="0 0 1 1" aria-hidden="true"><use href="#face-{number}"/></svg>'

    def pictures(self, address: Callable[[str], str] = str) -> SafeString:
        """Call it once the passages are set."""
        images = "".join(
            f'<image id="face-{number}" class="{"" if face.portrait else "pixels"}" width="1" height="1" '
            f'href="{escape(address(face.src))}" preserveAspectRatio="xMidYMid slice"/>'
            for face, number in self._numbers.items()
        )
        return SafeString(f'<svg class="visages" aria-hidden="true"><defs>{images}</defs></svg>')
