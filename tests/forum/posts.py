"""Sample posts, and sheets in a form that is easy to compare."""

import json
from pathlib import Path

from akkad.rules.document import SheetDocument
from akkad.rules.rulebook import BOOK
from sheets.forum.reading.reader import read_post

SAMPLES = Path(__file__).parent / "samples"
STAT_LINES = "VIT 16 50%\nMGT 4 60%\nSKI 7 45%\nSPD 6 30%\nSRT 1 25%\nMND 5 60%\nLUK 6 30%\n"


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def read(post, book=BOOK):
    return read_post(post, book)


def after_stats(lines, book=BOOK):
    """The given lines start at line 8."""
    return read(STAT_LINES + lines, book)


def meaning(sheet, book=BOOK):
    """The sheet with every default spelled out."""
    document = sheet if isinstance(sheet, SheetDocument) else SheetDocument.model_validate(sheet)
    character = document.to_character(book)
    ranks = dict.fromkeys(("blades", "polearms", "axes", "bows"), "E") | character.ranks
    return vars(character) | {
        "name": document.name,
        "vit": document.vit,
        "growths": document.growths,
        "ranks": ranks,
        "weapon_xp": {mastery: xp for mastery, xp in character.weapon_xp.items() if xp},
    }


def sample_json(text):
    return meaning(json.loads(text.encode()))
