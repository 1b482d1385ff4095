"""Logging a chapter for the whole company. Each row is an act of its own, so one can be undone alone."""

from collections.abc import Mapping
from dataclasses import dataclass

from akkad.rules.character import Character
from akkad.rules.dice import BlankDice, Dice
from akkad.rules.refusal import Refusal
from akkad.rules.results import Result, apply_result
from akkad.rules.rulebook import Rulebook
from campaigns.chapters.lifecycle import require_open
from sheets.ledger.writer import Ledger
from sheets.models import Act, Sheet
from sheets.operations import fall, level_lines, require_in_play


@dataclass(frozen=True)
class Row:
    result: Result
    died: bool = False
    note: str = ""

    @property
    def is_blank(self) -> bool:
        return self == Row(Result())


def _outcome(sheet: Sheet, book: Rulebook, row: Row, dice: Dice) -> tuple[Character, str]:
    try:
        after, told = apply_result(require_in_play(sheet).character, book, row.result, dice)
    except Refusal as refusal:
        raise Refusal(f"{sheet}: {refusal}") from None
    if row.died:
        told.append("falls, leaving all gear to the company store" if after.gear else "falls")
    return after, f"{sheet} {'; '.join(told) or 'is noted'}."


def preview(sheet: Sheet, book: Rulebook, row: Row) -> str:
    """The sentence that saving would write."""
    return _outcome(sheet, book, row, BlankDice())[1]


def log_results(ledger: Ledger, chapter_number: int, rows: Mapping[int, Row]) -> list[Act]:
    require_open(ledger, chapter_number)
    acts = []
    for sheet in ledger.sheets(rows):
        row, before = rows[sheet.pk], sheet.character
        after, sentence = _outcome(sheet, ledger.book, row, ledger.dice(sheet))
        sheet.character = after
        if row.died:
            fall(ledger, sheet)
        acts.append(ledger.record(Act.Kind.RESULT, sentence, [sheet], level_lines(before, after), row.note))
    return acts
