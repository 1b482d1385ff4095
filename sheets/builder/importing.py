"""A pasted post or a JSON file becomes a draft."""

import re
from enum import StrEnum
from uuid import UUID

from django.db import transaction
from django.http import HttpRequest
from pydantic import ValidationError

from akkad.rules.character import Character
from akkad.rules.creation.outfit import purse_budget
from akkad.rules.creation.veterans import signs_of_play, without_progress
from akkad.rules.document import why_not_a_sheet
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK, Rulebook
from akkad.rules.wording import listed
from akkad.stored import CHARACTER
from sheets.builder.drafts import start_draft
from sheets.forum.reading.notes import MOST_NOTES, excerpt
from sheets.forum.reading.reader import Reading, read_post
from sheets.forum.sheet import LONGEST_BIOGRAPHY, SheetWithStory
from sheets.models import Party, Sheet
from sheets.models.party import AKKAD
from sheets.prose.literal import for_programs

LOOKS_LIKE_JSON = re.compile(r'\A\s*+\{\s*+"|["“]stats["”]\s*+:', re.IGNORECASE)


class Stage(StrEnum):
    AS_WRITTEN = ""
    NEW = "new"
    IN_PLAY = "in play"


class Upload(SheetWithStory, extra="allow"):
    """Keeps the fields that it does not know, so that they can be named."""


def _complaint(error: ValidationError) -> str:
    if any(fault["loc"] == ("system",) for fault in error.errors()):
        return "That sheet is of another game. Only Akkad's can be brought in, so enter it in the builder."
    return why_not_a_sheet(error)


def _read_json(text: str) -> Reading:
    """A code fence or a remark may stand around it. Its lines keep their numbers."""
    start, end = text.index("{"), text.rfind("}") + 1 or len(text)
    try:
        sheet = Upload.model_validate_json("\n" * text.count("\n", 0, start) + text[start:end])
    except ValidationError as error:
        raise Refusal(_complaint(error)) from None
    notes = [f"The field {excerpt(name)} was not read." for name in [*(sheet.model_extra or ())][:MOST_NOTES]]
    if around := f"{text[:start]} {text[end:]}".split():
        notes.append(f"The text around the JSON was not read: {excerpt(' '.join(around))}")
    if sheet.growths is None:
        notes.append("No growth rates were found.")
    if sheet.aurums is None and (sheet.level > 1 or sheet.xp):
        notes.append("No purse was found, so it holds the change from the starting purse.")
    return Reading(sheet, notes, sheet.title, sheet.biography, sheet.prose)


def _read(text: str, book: Rulebook) -> Reading:
    if "\0" in text or "\\u0000" in text:
        raise Refusal("That holds a NUL character, so it is not plain text. Save it as UTF-8, or paste it.")
    reading = _read_json(text) if "{" in text and LOOKS_LIKE_JSON.search(text) else read_post(text, book)
    if len(for_programs(reading.formatted_biography)[0]) > LONGEST_BIOGRAPHY:
        raise Refusal(f"A biography may have at most {LONGEST_BIOGRAPHY:,} characters. Shorten it.")
    return reading


def _as_new(character: Character, book: Rulebook) -> tuple[Character, list[str]]:
    notes = []
    if signs := signs_of_play(character, book):
        notes.append(f"This is a new character, so these were left out: {listed(signs)}.")
    if character.aurums != (change := max(0, purse_budget(character, book).left)):
        notes.append(
            f"The purse of {character.aurums:,} Aurums was left out: "
            f"a new character keeps the change from shopping, now {change:,}."
        )
    return without_progress(character, book), notes


@transaction.atomic
def import_draft(request: HttpRequest, once: UUID, text: str, party: Party | None, stage: Stage) -> Sheet:
    book = party.book if party else BOOK
    reading = _read(text.lstrip("\ufeff"), book)
    character = reading.sheet.to_character(book)
    notes: list[str] = []
    signs = signs_of_play(character, book)
    veteran = bool(signs) if stage is Stage.AS_WRITTEN else stage is Stage.IN_PLAY
    if not veteran:
        character, notes = _as_new(character, book)
    elif stage is Stage.AS_WRITTEN:
        notes.append(f"It has {listed(signs)}, so it was taken to be in play already.")
    if reading.sheet.vit is not None:
        notes.append("Wounds were left out: everyone joins at full VIT.")
    sheet = start_draft(request, once, AKKAD, CHARACTER.dump(character), party)
    sheet.name, sheet.title = (" ".join(line.split()) for line in (reading.sheet.name, reading.title))
    sheet.biography, sheet.veteran, sheet.import_notes = (
        reading.formatted_biography,
        veteran,
        notes + reading.notes,
    )
    sheet.save(update_fields=["name", "title", "biography", "veteran", "import_notes"])
    return sheet
