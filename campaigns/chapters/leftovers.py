"""What was typed into a grid for someone or something that has since gone from it."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from pydantic import TypeAdapter, ValidationError

from akkad.rules.refusal import Refusal

LABELS = TypeAdapter(dict[str, str])  # of lines by their sheets' ids, and of cells by their names' ends


class Leftovers:
    def __init__(self, sent: Mapping[str, Any], lines: Collection[str], cells: Collection[str]) -> None:
        try:
            self._labels = LABELS.validate_json(sent.get("labels", "{}"))
        except ValidationError:
            raise Refusal("That form is incomplete. Reload the page and send it again.") from None
        self._lines = lines
        # The page keeps these, so that they count again if their line or piece comes back.
        self.typed: dict[str, str] = {
            name: typed
            for name, typed in sent.items()
            if name.partition("-")[0].isdecimal() and name not in cells and typed.strip()
        }

    def labels_with(self, current: Mapping[str, str]) -> str:
        return LABELS.dump_json({**self._labels, **current}).decode()

    def _entries(self) -> dict[str, list[str]]:
        entries: dict[str, list[str]] = {}
        for name, typed in self.typed.items():
            line, _, cell = name.partition("-")
            label = self._labels.get(cell, "An entry")
            if typed.strip() != "0":
                entries.setdefault(line, []).append("Died" if cell == "died" else f"{label}: {typed[:40]}")
        return entries

    def warnings(self, everyone_gets_something: bool) -> Iterator[str]:
        entries = self._entries()
        gone = [line for line in self._labels if line.isdecimal() and line not in self._lines]
        for line in dict.fromkeys([*entries, *(gone if everyone_gets_something else ())]):
            who, what = self._labels.get(line, "A character"), "; ".join(entries.get(line, ()))
            if line in self._lines:
                yield f"Left out, because {who} no longer has it: {what}."
            else:
                yield f"Left out, because {who} is no longer in play: {what or 'what everyone gets'}."
