"""The chapter's grid: what was typed for each character, read into rows.

A company of 22 has some 300 cells, so they are plain values read by shared fields, not a bound form.
"""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django import forms

from akkad.rules.character import Character
from akkad.rules.equipment import carried
from akkad.rules.mastery import proficiencies
from akkad.rules.refusal import Refusal
from akkad.rules.results import Result
from akkad.rules.rulebook import Rulebook
from campaigns.results import Row, preview
from sheets.fields import LineField, WholeNumberField
from sheets.models import Sheet

XP = WholeNumberField(min_value=0, max_value=2000, required=False)
COUNT = WholeNumberField(min_value=0, max_value=999, required=False)
AURUMS = WholeNumberField(min_value=-1_000_000, max_value=1_000_000, required=False)
NOTE = LineField(max_length=500, required=False)
SHARED = {"xp": ("XP", XP), "aurums": ("Aurums", AURUMS), "note": ("Note", NOTE)}


@dataclass(frozen=True)
class Cell:
    name: str
    label: str
    hint: str
    typed: str
    value: Any
    error: str


@dataclass
class Line:
    sheet: Sheet
    character: Character
    shared: dict[str, Cell]
    weapon_xp: list[Cell]
    wear: list[Cell]
    row: Row
    sentence: str = ""
    errors: list[str] = field(default_factory=list)


class Grid:
    def __init__(self, sheets: Sequence[Sheet], book: Rulebook, sent: Mapping[str, Any]) -> None:
        self._sent, self._book = sent, book
        self.everyone = {key: self._cell(f"all-{key}", *kind) for key, kind in SHARED.items()}
        self.lines = [self._line(sheet) for sheet in sheets]

    def _cell(self, name: str, label: str, reader: forms.Field, hint: str = "") -> Cell:
        typed = self._sent.get(name, "")
        try:
            return Cell(name, label, hint, typed, reader.clean(typed) if typed else None, "")
        except forms.ValidationError as error:
            return Cell(name, label, hint, typed, None, f"{label}: {error.messages[0]}")

    def _line(self, sheet: Sheet) -> Line:
        character = sheet.character
        shared = {
            key: self._cell(f"{sheet.pk}-{key}", label, reader, hint=self.everyone[key].typed)
            for key, (label, reader) in SHARED.items()
        }
        weapon_xp = {
            known.mastery: self._cell(
                f"{sheet.pk}-wxp-{known.mastery}", known.mastery.label, COUNT, known.rank
            )
            for known in proficiencies(character, self._book)
            if known.rank
        }
        wear = {
            piece.id: self._cell(
                f"{sheet.pk}-wear-{piece.id}", piece.name, COUNT, f"{piece.condition}/{gear.condition}"
            )
            for piece, gear in carried(character, self._book)
        }
        # A blank cell takes what everyone gets; a 0 does not.
        given = {
            key: self.everyone[key].value if cell.value in (None, "") else cell.value
            for key, cell in shared.items()
        }
        result = Result(
            xp=given["xp"] or 0,
            weapon_xp={mastery: cell.value for mastery, cell in weapon_xp.items() if cell.value},
            wear={piece_id: cell.value for piece_id, cell in wear.items() if cell.value},
            aurums=given["aurums"] or 0,
        )
        row = Row(result, died=f"{sheet.pk}-died" in self._sent, note=given["note"] or "")
        line = Line(sheet, character, shared, list(weapon_xp.values()), list(wear.values()), row)
        line.errors = [
            f"{sheet}, {cell.error}" for cell in (*shared.values(), *line.weapon_xp, *line.wear) if cell.error
        ]
        if not line.errors and not row.is_blank:
            try:
                line.sentence = preview(sheet, self._book, row)
            except Refusal as refusal:
                line.errors.append(str(refusal))
        return line

    @property
    def errors(self) -> list[str]:
        shared = [f"Everyone, {cell.error}" for cell in self.everyone.values() if cell.error]
        return shared + [error for line in self.lines for error in line.errors]

    @property
    def filled(self) -> list[Line]:
        return [line for line in self.lines if line.sentence]

    @property
    def digest(self) -> str:
        """Sent back with Save, so that what is saved is what was previewed."""
        return str(zlib.crc32(repr([(line.sentence, line.row.note) for line in self.filled]).encode()))
