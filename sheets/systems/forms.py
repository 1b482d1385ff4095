"""A form for anything that a game describes as entries."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django import forms
from django.http import QueryDict

from akkad.rules.refusal import Refusal
from akkad.systems.entries import Entry, Shape, read
from sheets.fields import LineField, WholeNumberField, complaints

NEW_ROW = "new-row"  # the browser puts a number in its place
LONG_TEXT = 100


def field_for(entry: Entry, required: bool = False) -> forms.Field:
    words: dict[str, Any] = {"label": entry.label, "help_text": entry.hint, "required": required}
    if entry.kind == "flag":
        return forms.BooleanField(**words)
    if entry.kind == "choice":
        return forms.ChoiceField(choices=[(term, term or "Nobody") for term in entry.choices], **words)
    if entry.kind == "text":
        box = forms.Textarea({"rows": 2}) if (entry.highest or 0) > LONG_TEXT else forms.TextInput()
        return LineField(max_length=entry.highest, widget=box, **words)
    # A phone's number pad has no minus sign.
    keys = forms.TextInput() if (entry.lowest or 0) < 0 else None
    return WholeNumberField(min_value=entry.lowest, max_value=entry.highest, widget=keys, **words)


def blank_of(entry: Entry) -> Any:
    """What an empty box means."""
    if entry.kind == "text":
        return ""
    return 0 if entry.kind == "scores" else entry.default


@dataclass
class Group:
    """Fields that stand together: a set of scores, a list of rows, or single entries."""

    entry: Entry | None
    fields: list[forms.BoundField] = field(default_factory=list)
    rows: list[list[forms.BoundField]] = field(default_factory=list)
    new_row: list[forms.BoundField] = field(default_factory=list)


class EntryForm(forms.Form):
    def __init__(
        self, asked: Sequence[Entry], data: QueryDict | None = None, values: Mapping[str, Any] = {}
    ) -> None:
        super().__init__(data)
        self.groups: list[Group] = []
        self.suggestions: dict[str, Sequence[str]] = {}
        self.asked = asked
        self._row_numbers: dict[str, list[str]] = {}
        singles = Group(None)
        for entry in asked:
            value = values.get(entry.name, entry.default)
            if entry.kind == "scores":
                self.groups.append(self._scores(entry, value or {}))
            elif entry.kind == "rows":
                self.groups.append(self._rows(entry, value or ()))
            else:
                if not singles.fields:
                    self.groups.append(singles)
                singles.fields.append(self._add(entry.name, entry, value))

    def _add(self, name: str, entry: Entry, initial: Any) -> forms.BoundField:
        is_needed = entry.required and entry.kind in ("number", "choice")
        self.fields[name], self.initial[name] = field_for(entry, is_needed), initial
        if entry.kind == "text" and entry.choices:
            self.suggestions[f"{name}-options"] = entry.choices
            self.fields[name].widget.attrs["list"] = f"{name}-options"
        return self[name]

    def _scores(self, entry: Entry, values: Mapping[str, int]) -> Group:
        scores = (
            self._add(f"{entry.name}-{place}", replace(entry, label=term, hint=""), values.get(term, 0))
            for place, term in enumerate(entry.choices)
        )
        return Group(entry, fields=[*scores])

    def _rows(self, entry: Entry, rows: Iterable[Mapping[str, Any]]) -> Group:
        saved = {str(number): row for number, row in enumerate(rows)}
        first_column = re.compile(rf"{entry.name}-([0-9]{{1,15}})-{entry.columns[0].name}")
        sent = [found[1] for name in self.data if (found := first_column.fullmatch(name))]
        if len(sent) > (entry.highest or 0):
            raise Refusal(f"{entry.label}: keep to {entry.highest} rows. Remove some, and it will be saved.")
        numbers = self._row_numbers[entry.name] = sent if self.is_bound else [*saved]

        def cells(number: str) -> list[forms.BoundField]:
            row = saved.get(number, {})
            return [
                self._add(
                    f"{entry.name}-{number}-{column.name}", column, row.get(column.name, column.default)
                )
                for column in entry.columns
            ]

        return Group(entry, rows=[*map(cells, numbers)], new_row=[] if self.is_bound else cells(NEW_ROW))

    def _value(self, name: str, entry: Entry) -> Any:
        value = self.cleaned_data[name]
        return blank_of(entry) if value in (None, "") else value

    def _typed(self, entry: Entry) -> Any:
        if entry.kind == "scores":
            names = {term: f"{entry.name}-{place}" for place, term in enumerate(entry.choices)}
            return {
                term: self.initial[name] if name in self.errors else self._value(name, entry)
                for term, name in names.items()
            }
        if entry.kind != "rows":
            return self._value(entry.name, entry)
        blank = {column.name: blank_of(column) for column in entry.columns}
        rows = (
            {
                column.name: self._value(f"{entry.name}-{row}-{column.name}", column)
                for column in entry.columns
            }
            for row in self._row_numbers[entry.name]
        )
        return [row for row in rows if row != blank]

    @property
    def values(self) -> dict[str, Any]:
        """The entries that could be read. A score that could not keeps its old value."""
        unread = {name.partition("-")[0] for name in self.errors}
        return {
            entry.name: self._typed(entry)
            for entry in self.asked
            if entry.kind == "scores" or entry.name not in unread
        }

    def built(self, shape: type[Shape]) -> Shape:
        if not self.is_valid():
            raise Refusal(" ".join(complaints(self)))
        return read(shape, self.values)
