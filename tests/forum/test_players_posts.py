"""Whole posts in many hands. Each is named for the character that it holds."""

import re
import unicodedata

import pytest

from tests.characters import ALICIA, ENHEDU, GERICHT, seven
from tests.forum.posts import SAMPLES, meaning, read, sample, sample_json

CAST = {"alicia": ALICIA, "enhedu": ENHEDU, "gericht": GERICHT}
POSTS = sorted(str(path.relative_to(SAMPLES)) for path in SAMPLES.rglob("*.txt") if path.stem != "veteran")
RETYPED = {
    "windows line ends": lambda text: text.replace("\n", "\r\n"),
    "a byte order mark": lambda text: "\ufeff" + text,
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
    "upper case": str.upper,
    "lower case": str.lower,
    "blank lines": lambda text: text.replace("\n", "\n\n"),
    "indented": lambda text: re.sub("(?m)^", "  ", text),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
}
RETYPED_POSTS = RETYPED | {
    "curly quotes": lambda text: text.replace("'", "’").replace('"', "”"),
    "long dashes": lambda text: re.sub(" -+ ", " — ", text),
    "Discord's colour codes": lambda text: re.sub("(?m)^.+$", "\x1b[1;33m\\g<0>\x1b[0m", text),
    "old Mac line ends": lambda text: text.replace("\n", "\r"),
}


def nameless(sheet):
    return sheet | {"name": sheet["name"].casefold()}


@pytest.mark.parametrize("name", POSTS)
@pytest.mark.parametrize("retype", [str, *RETYPED_POSTS.values()], ids=["as posted", *RETYPED_POSTS])
def test_a_post_gives_its_character_however_it_is_saved(name, retype):
    expected = CAST[re.search("|".join(CAST), name)[0]]
    assert nameless(meaning(read(retype(sample(name))).sheet)) == nameless(meaning(expected))


@pytest.mark.parametrize("way", ["windows line ends", "a byte order mark", "lower case"])
def test_the_json_sheet_reads_the_same_however_it_is_saved(way):
    assert nameless(sample_json(RETYPED[way](sample("gericht.json")))) == nameless(meaning(GERICHT))


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(("post", "name"), [("gericht.txt", "Gericht"), ("alicia.txt", "Alicia")])
def test_accents_in_a_name_are_kept(post, name, form):
    accented = sample(post).replace(name, unicodedata.normalize(form, "Šāriel d’Éa"))
    assert meaning(read(accented).sheet) == meaning(CAST[name.lower()] | {"name": "Šāriel d’Éa"})


def test_the_notes_on_alicia_say_all_that_was_assumed_or_passed_over():
    assert read(sample("alicia.txt")).notes == [
        "Nothing is marked as equipped, so the first usable gear is: Iron Short Sword and Leather & Hide.",
        "Line 6: the biography was taken to start here and end on line 6.",
        "Line 30: “Vulnerary” was read as Vulnerary (1), the smallest size.",
        "Line 1 was not read: “Here she is at last. Shout if I've added anything wrong!”",
        "Line 5 was not read: “Age: 24”",
    ]


def test_a_character_in_play_comes_with_her_progress_wear_and_purse():
    assert meaning(read(sample("players/veteran.txt")).sheet) == meaning(
        ALICIA
        | {
            "stats": seven(22, 8, 8, 12, 0, 0, 4),
            "level": 5,
            "xp": 40,
            "vit": 14,
            "aurums": 1457,
            "dismounted": True,
            "weapon_xp": {"blades": 23, "polearms": 4},
            "traits": ["Nose to the Grindstone", "Bargain", "Mounted", "Rally (SPD)"],
            "gear": [
                {"name": "Iron Short Sword", "condition": 12},
                {"name": "Bronze Javelin", "condition": 0},
                {"name": "Breastplate", "condition": 7, "equipped": True},
                {"name": "Vulnerary (3)", "condition": 2},
                {"name": "Bronze Lance", "equipped": True},
            ],
        }
    )
