"""The chapter's grid: what was typed for each character, read into rows.

A company of 22 has some 300 cells, so they are plain values read by shared fields, not a bound form.
"""

import zlib
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from django import forms

from akkad.rules.character import Character
from akkad.rules.equipment import carried
from akkad.rules.mastery import proficiencies
from akkad.rules.refusal import Refusal
from akkad.rules.results import Result
from akkad.rules.rulebook import Rulebook
from campaigns.chapters.leftovers import Leftovers
from campaigns.chapters.results import Row, log_results, preview
from sheets.fields import LineField, WholeNumberField
from sheets.ledger.writer import Ledger
from sheets.models import Act, Sheet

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
class BaseLine:
    sheet: Sheet
    shared: dict[str, Cell]
    died: bool
    note: str
    sentence: str = field(default="", kw_only=True)
    errors: list[str] = field(default_factory=list, kw_only=True)


AnyLine = TypeVar("AnyLine", bound=BaseLine)


class BaseGrid(ABC, Generic[AnyLine]):
    """What the grids of all game systems share."""

    def __init__(
        self, sheets: Sequence[Sheet], columns: Mapping[str, tuple[str, forms.Field]], sent: Mapping[str, Any]
    ) -> None:
        self._sent, self._columns = sent, columns
        self._cell_labels: dict[str, str] = {}
        self.everyone = {key: self._cell(f"all-{key}", *kind) for key, kind in columns.items()}
        self.lines = [self._line(sheet) for sheet in sheets]
        names = {str(sheet.pk): str(sheet) for sheet in sheets}
        self.leftovers = Leftovers(sent, names, {*self._cell_labels, *(f"{pk}-died" for pk in names)})
        self.left_out = list(self.leftovers.warnings(any(cell.value for cell in self.everyone.values())))
        cell_labels = {name.partition("-")[2]: label for name, label in self._cell_labels.items()}
        self.labels = self.leftovers.labels_with(names | cell_labels)

    @abstractmethod
    def _line(self, sheet: Sheet) -> AnyLine: ...

    @abstractmethod
    def log(self, ledger: Ledger, chapter_number: int) -> list[Act]: ...

    def _cell(self, name: str, label: str, reader: forms.Field, hint: str = "") -> Cell:
        typed, self._cell_labels[name] = self._sent.get(name, ""), label
        try:
            return Cell(name, label, hint, typed, reader.clean(typed) if typed else None, "")
        except forms.ValidationError as error:
            return Cell(name, label, hint, typed, None, f"{label}: {error.messages[0]}")

    def _shared(self, sheet: Sheet) -> tuple[dict[str, Cell], dict[str, Any]]:
        """A character's cells, and their values. A blank cell takes what everyone gets; a 0 does not."""
        cells = {
            key: self._cell(f"{sheet.pk}-{key}", label, reader, hint=self.everyone[key].typed)
            for key, (label, reader) in self._columns.items()
        }
        given = {
            key: self.everyone[key].value if cell.value in (None, "") else cell.value
            for key, cell in cells.items()
        }
        return cells, given | ({"note": ""} if given["note"] == "0" else {})

    def _died(self, sheet: Sheet) -> bool:
        return f"{sheet.pk}-died" in self._sent

    @property
    def errors(self) -> list[str]:
        shared = [f"Everyone, {cell.error}" for cell in self.everyone.values() if cell.error]
        return shared + [error for line in self.lines for error in line.errors]

    @property
    def filled(self) -> list[AnyLine]:
        return [line for line in self.lines if line.sentence]

    @property
    def digest(self) -> str:
        """Sent back with Save, so that what is saved is what was previewed."""
        previewed = [*((line.sentence, line.note) for line in self.filled), *self.left_out]
        return str(zlib.crc32(repr(previewed).encode()))


@dataclass
class Line(BaseLine):
    character: Character
    weapon_xp: list[Cell]
    wear: list[Cell]
    row: Row


class Grid(BaseGrid[Line]):
    def __init__(self, sheets: Sequence[Sheet], book: Rulebook, sent: Mapping[str, Any]) -> None:
        self._book = book
        super().__init__(sheets, SHARED, sent)

    def _line(self, sheet: Sheet) -> Line:
        character = sheet.character
        shared, given = self._shared(sheet)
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
        result = Result(
            xp=given["xp"] or 0,
            weapon_xp={mastery: cell.value for mastery, cell in weapon_xp.items() if cell.value},
            wear={piece_id: cell.value for piece_id, cell in wear.items() if cell.value},
            aurums=given["aurums"] or 0,
        )
        row = Row(result, died=self._died(sheet), note=given["note"] or "")
        line = Line(
            sheet, shared, row.died, row.note, character, list(weapon_xp.values()), list(wear.values()), row
        )
        line.errors = [
            f"{sheet}, {cell.error}" for cell in (*shared.values(), *line.weapon_xp, *line.wear) if cell.error
        ]
        if not line.errors and not row.is_blank:
            try:
                line.sentence = preview(sheet, self._book, row)
            except Refusal as refusal:
                line.errors.append(str(refusal))
        return line

    def log(self, ledger: Ledger, chapter_number: int) -> list[Act]:
        return log_results(ledger, chapter_number, {line.sheet.pk: line.row for line in self.filled})
