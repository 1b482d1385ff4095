"""A form for anything that a game describes as entries."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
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


def keyed_rows(entry: Entry, rows: Iterable[Mapping[str, Any]]) -> dict[str, Mapping[str, Any]]:
    """A row's key follows from its name, so it stays the same while others come and go."""
    keyed, seen = {}, Counter[str]()
    for row in rows:
        name = repr([row[column.name] for column in entry.columns if column.required])
        seen[name] += 1
        keyed[f"{zlib.crc32(name.encode()):010}{seen[name]:04}"] = row
    return keyed


def cell_name(entry: Entry, key: str, column: Entry) -> str:
    return f"{entry.name}-{key}-{column.name}"


def sent_rows(entry: Entry, names: Iterable[str]) -> list[str]:
    first_column = re.compile(cell_name(entry, "([0-9]{1,15})", entry.columns[0]))
    keys = [found[1] for name in names if (found := first_column.fullmatch(name))]
    if len(keys) > (entry.highest or 0):
        raise Refusal(f"{entry.label}: keep to {entry.highest} rows. Remove some, and it will be saved.")
    return keys


@dataclass
class Group:
    """Fields that stand together: a set of scores, a list of rows, or single entries."""

    entry: Entry | None
    fields: list[forms.BoundField] = field(default_factory=list)
    rows: list[list[forms.BoundField]] = field(default_factory=list)
    new_row: list[forms.BoundField] = field(default_factory=list)


class EntryForm(forms.Form):
    def __init__(
        self,
        asked: Sequence[Entry],
        data: QueryDict | None = None,
        values: Mapping[str, Any] = {},
        row_keys: Mapping[str, list[str]] = {},
    ) -> None:
        """`row_keys` names the rows to read, in place of those that were sent."""
        super().__init__(data)
        self.groups: list[Group] = []
        self.suggestions: dict[str, Sequence[str]] = {}
        self.asked = asked
        self._stored, self._row_keys, self._unstored = values, dict(row_keys), set[str]()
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
        saved = keyed_rows(entry, rows)
        keys = self._row_keys.setdefault(
            entry.name, sent_rows(entry, self.data) if self.is_bound else [*saved]
        )

        def cells(key: str) -> Iterator[forms.BoundField]:
            row, first = saved.get(key, {}), entry.columns[0]
            title = row.get(first.name) or self.data.get(cell_name(entry, key, first)) or entry.label
            for column in entry.columns:
                # A message names the row. On the page, the row speaks for itself.
                name, named = (
                    cell_name(entry, key, column),
                    replace(column, label=f"{title[:80]}, {column.label}"),
                )
                cell = self._add(name, named, row.get(column.name, column.default)).field.get_bound_field(
                    self, name
                )
                cell.label = column.label
                self._unstored |= set() if row else {name}
                yield cell

        new_row = [] if self.is_bound else [*cells(NEW_ROW)]
        return Group(entry, rows=[[*cells(key)] for key in keys], new_row=new_row)

    def visible_fields(self) -> list[forms.BoundField]:
        """Those that show something stored: a new row has nothing to clash with."""
        return [one for one in super().visible_fields() if one.name not in self._unstored]

    def _value(self, name: str, entry: Entry, old: Any) -> Any:
        """A box that was not sent, or cannot be read, keeps its old value."""
        is_given = name in self.cleaned_data and (name in self.data or entry.kind == "flag")
        value = self.cleaned_data[name] if is_given else old
        return blank_of(entry) if value in (None, "") else value

    def _row(self, entry: Entry, key: str) -> dict[str, Any]:
        first = entry.columns[0]
        title = self.cleaned_data.get(cell_name(entry, key, first))
        old: Mapping[str, Any] = next(
            (row for row in self._stored.get(entry.name, ()) if row[first.name] == title), {}
        )
        return {
            column.name: self._value(cell_name(entry, key, column), column, old.get(column.name))
            for column in entry.columns
        }

    def _typed(self, entry: Entry) -> Any:
        if entry.kind == "scores":
            names = {term: f"{entry.name}-{place}" for place, term in enumerate(entry.choices)}
            return {term: self._value(name, entry, self.initial[name]) for term, name in names.items()}
        if entry.kind != "rows":
            return self._value(entry.name, entry, self.initial[entry.name])
        blank = {column.name: blank_of(column) for column in entry.columns}
        return [row for key in self._row_keys[entry.name] if (row := self._row(entry, key)) != blank]

    @property
    def values(self) -> dict[str, Any]:
        self.is_valid()
        return {entry.name: self._typed(entry) for entry in self.asked}

    def built(self, shape: type[Shape]) -> Shape:
        if not self.is_valid():
            raise Refusal(" ".join(complaints(self)))
        return read(shape, self.values)
