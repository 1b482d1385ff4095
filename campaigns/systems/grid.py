"""The chapter's grid, with a column for each entry of a game's result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from akkad.rules.refusal import Refusal
from akkad.systems.changes import Change
from akkad.systems.entries import entries, read
from campaigns.chapters.grid import NOTE, BaseGrid, BaseLine
from campaigns.chapters.lifecycle import require_open
from campaigns.systems.play import changed, sentence_of
from sheets.ledger.writer import Ledger
from sheets.models import Act, Sheet, Status
from sheets.operations import require_in_play
from sheets.systems.display import Display
from sheets.systems.forms import field_for
from sheets.systems.generic import GameSystem


@dataclass
class GameLine(BaseLine):
    display: Display
    result: Change[Any]

    def outcome(self, sheet: Sheet) -> tuple[Any, str]:
        after, told = changed(require_in_play(sheet), self.result)
        return after, sentence_of(sheet, [*told, "falls"] if self.died else told)


class GameGrid(BaseGrid[GameLine]):
    def __init__(self, sheets: Sequence[Sheet], system: GameSystem, sent: Mapping[str, Any]) -> None:
        self._system = system
        columns = {entry.name: (entry.label, field_for(entry)) for entry in entries(system.game.result)}
        super().__init__(sheets, columns | {"note": ("Note", NOTE)}, sent)

    def _line(self, sheet: Sheet) -> GameLine:
        cells, given = self._shared(sheet)
        note, died = given.pop("note") or "", self._died(sheet)
        typed = {name: value for name, value in given.items() if value}
        display, result = self._system.display(sheet, insider=True), read(self._system.game.result, typed)
        line = GameLine(sheet, cells, died, note, display, result)
        line.errors = [f"{sheet}, {cell.error}" for cell in cells.values() if cell.error]
        if not line.errors and (typed or died or note):
            try:
                line.sentence = line.outcome(sheet)[1]
            except Refusal as refusal:
                line.errors.append(str(refusal))
        return line

    def log(self, ledger: Ledger, chapter_number: int) -> list[Act]:
        require_open(ledger, chapter_number)
        acts, sheets = [], ledger.sheets(line.sheet.pk for line in self.filled)
        for sheet, line in zip(sheets, self.filled, strict=True):
            after, sentence = line.outcome(sheet)
            sheet.content, sheet.status = after, Status.DEAD if line.died else Status.ACTIVE
            acts.append(ledger.record(Act.Kind.RESULT, sentence, [sheet], note=line.note))
        return acts
