"""A character of any game, in words and numbers for a page or a post."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from akkad.rules.creation.findings import Budget
from akkad.rules.totals import Total
from akkad.rules.wording import counted
from akkad.systems.entries import Entry, entries
from akkad.systems.game import Game


def worded(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value) or "none"


def row_words(entry: Entry, row: Mapping[str, Any]) -> tuple[str, str]:
    """A row's name, and whatever else in it is not blank or zero."""
    first, *rest = entry.columns
    facts = (
        str(value) if column.kind in ("text", "choice") else f"{column.label}: {worded(value)}"
        for column in rest
        if (value := row[column.name]) or column.kind == "flag"
    )
    return str(row[first.name]) or "Unnamed", " · ".join(facts)


def _row_lines(entry: Entry, rows: Iterable[Mapping[str, Any]]) -> list[str]:
    words = (row_words(entry, row) for row in rows)
    return [f"{name} ({facts})" if facts else name for name, facts in words]


def differences(
    known: Iterable[Entry], before: Mapping[str, Any], after: Mapping[str, Any]
) -> Iterator[tuple[str, str]]:
    """A line for each change, with the label of the entry that it is in."""
    for entry in known:
        was, now = before[entry.name], after[entry.name]
        if entry.kind == "scores":
            lines = [f"{term}: {was[term]} → {now[term]}" for term in entry.choices if was[term] != now[term]]
        elif entry.kind == "rows":
            old, new = _row_lines(entry, was), _row_lines(entry, now)
            lines = [f"{entry.label}, removed: {line}" for line in old if line not in new]
            lines += [f"{entry.label}, added: {line}" for line in new if line not in old]
        else:
            lines = [f"{entry.label}: {worded(was)} → {worded(now)}"] if was != now else []
        yield from ((entry.label, line) for line in lines)


@dataclass(frozen=True)
class Display:
    game: Game[Any]
    character: Any
    hidden: Collection[str] = ()

    def _of_kind(self, *kinds: str) -> list[tuple[Entry, Any]]:
        shape: type = self.game.character
        values = asdict(self.character)
        return [(entry, values[entry.name]) for entry in entries(shape) if entry.kind in kinds]

    def cells(self, known: Iterable[Entry]) -> dict[str, object]:
        """For a spreadsheet, by the heading of each column."""
        values, cells = asdict(self.character), dict[str, object]()
        for entry in known:
            value = values[entry.name]
            if entry.kind == "scores":
                cells |= value
            elif entry.kind == "rows":
                cells[entry.label] = "; ".join(_row_lines(entry, value))
            else:
                cells[entry.label] = worded(value) if entry.kind == "flag" else value
        return cells

    @property
    def standing(self) -> list[str]:
        return self.game.standing(self.character)

    @property
    def troubles(self) -> list[str]:
        return self.game.troubles(self.character)

    @property
    def meters(self) -> dict[str, Budget]:
        meters = self.game.meters(self.character)
        return {label: meter for label, meter in meters.items() if label not in self.hidden}

    @property
    def budgets(self) -> dict[str, Budget]:
        return self.game.budgets(self.character)

    @property
    def unspent(self) -> list[str]:
        left = {label.lower().removesuffix("s"): budget.left for label, budget in self.budgets.items()}
        return [counted(points, noun) for noun, points in left.items() if points > 0]

    @property
    def derived(self) -> dict[str, Total]:
        return self.game.derived(self.character)

    @property
    def scores(self) -> list[tuple[str, dict[str, int]]]:
        """The first group is the stats."""
        return [(entry.label, scores) for entry, scores in self._of_kind("scores")]

    @property
    def entered(self) -> list[tuple[str, str]]:
        """What the builder asks for, beside scores and lists."""
        singles = self._of_kind("number", "text", "choice", "flag")
        return [
            (entry.label, worded(value)) for entry, value in singles if entry.name in self.game.built_from
        ]

    @property
    def lists(self) -> list[tuple[str, list[tuple[str, str]]]]:
        filled = ((entry, rows) for entry, rows in self._of_kind("rows") if rows)
        return [(entry.label, [row_words(entry, row) for row in rows]) for entry, rows in filled]
