"""A stored sheet as a post and as JSON. Every page gets each from one function here."""

from dataclasses import replace
from typing import Any

from pydantic import Field

from akkad.rules.character import LevelUp
from akkad.rules.creation.outfit import purse_budget
from akkad.rules.document import Name, SheetDocument
from sheets.forum.dialects import Dialect
from sheets.forum.export import document_of, export_sheet
from sheets.forum.post import Block, Heading, Paragraph, Table
from sheets.forum.rendering import render
from sheets.models import Sheet
from sheets.prose.literal import Format, as_prose, for_programs

LONGEST_BIOGRAPHY = 20_000


class SheetWithStory(SheetDocument):
    title: Name = ""
    biography: str = Field("", max_length=LONGEST_BIOGRAPHY)
    biography_format: Format = Field("plain", description="With prose, Markdown and BBCode are formatting.")

    @property
    def prose(self) -> str:
        return as_prose(self.biography) if self.biography_format == "plain" else self.biography


def story_of(sheet: Sheet) -> dict[str, Any]:
    """For the JSON of any game."""
    biography, written_as = for_programs(sheet.biography)
    return {"title": sheet.title, "biography": biography, "biography_format": written_as}


def _document(sheet: Sheet) -> SheetDocument:
    character, book = sheet.character, sheet.book
    if not sheet.has_progress:
        character = replace(character, aurums=max(0, purse_budget(character, book).left))
    return document_of(character, sheet.name, book)


def sheet_post(sheet: Sheet, dialect: Dialect) -> list[str]:
    return export_sheet(_document(sheet), sheet.book, dialect, sheet.title, sheet.biography)


def sheet_json(sheet: Sheet) -> str:
    whole = SheetWithStory.model_construct(**vars(_document(sheet)), **story_of(sheet))
    return whole.model_dump_json(indent=2, exclude_none=True)


def levels_post(sheet: Sheet, levels: list[LevelUp], dialect: Dialect) -> list[str]:
    blocks: list[Block] = []
    for rolled in levels:
        rows = [(roll.stat, f"{roll.rate}%", str(roll.die), f"+{roll.gain}") for roll in rolled.rolls]
        blocks += [
            Heading(f"{sheet} reaches level {rolled.level}"),
            Paragraph([f"{rolled.gains[0].upper()}{rolled.gains[1:]}."]),
            Table(("Stat", "Growth", "d100", "Gain"), rows),
        ]
    return render(blocks, dialect)
