import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from akkad.rules.catalogue import Gear, Trait
from akkad.rules.document import SheetDocument
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK, rulebook
from akkad.rules.terms import Kind, Mastery, Rank, Stat
from sheets.forum.dialects import Dialect
from sheets.forum.export import document_of, export_sheet
from sheets.forum.reading.reader import LONGEST_POST
from sheets.prose.literal import as_prose
from tests.characters import ALICIA, GERICHT, character
from tests.forum.posts import STAT_LINES, meaning, read, sample

SCRAPS = (
    *"[]()*_`~|\\<>@&:;#-—/%,.\"' 019é🗡",
    *(
        "[b]",
        "[/noparse]",
        "[/PLAIN]",
        "[/hider]",
        "[/quote]",
        "[quote=x]",
        "[row]",
        "[*]",
        "```",
        "@everyone",
    ),
    *(":bow", "&amp;", "VIT 9", "Level: 3", "Traits", "Name: ", "Biography", "Flame", "Sword", "Rally", " C"),
)
scraps = st.lists(st.sampled_from(SCRAPS), max_size=7).map("".join)
printable = st.text(st.characters(categories=("L", "N", "P", "S"), max_codepoint=0x2FF), max_size=20)
names = (scraps | printable).map(lambda text: unicodedata.normalize("NFC", " ".join(text.split())))
counts = st.integers(0, 999)
per_stat = st.fixed_dictionaries(dict.fromkeys(Stat, st.integers(-999, 999) | st.integers(0, 40)))
piece = st.fixed_dictionaries(
    {"name": st.sampled_from(sorted(BOOK.gear))}, optional={"equipped": st.booleans(), "condition": counts}
)
sheets = st.fixed_dictionaries(
    {
        "name": names,
        "stats": per_stat,
        "growths": st.none() | per_stat,
        "ranks": st.dictionaries(st.sampled_from(Mastery), st.none() | st.sampled_from(Rank)),
        "traits": st.lists(
            st.sampled_from([*BOOK.traits, *(f"Rally ({stat})" for stat in Stat)]), max_size=12
        ),
        "gear": st.lists(piece, max_size=12),
        "level": st.integers(1, 200),
        "xp": st.integers(0, 99),
        "weapon_xp": st.dictionaries(st.sampled_from(Mastery), counts),
        "aurums": st.none() | st.integers(0, 9_999_999),
        "vit": st.none() | counts,
        "dismounted": st.booleans(),
    }
)
each_dialect = pytest.mark.parametrize("dialect", Dialect)


def there_and_back(sheet, dialect, book=BOOK, title="", biography=""):
    parts = export_sheet(SheetDocument.model_validate(sheet), book, dialect, title, as_prose(biography))
    return read("\n".join(parts), book)


@each_dialect
@settings(max_examples=40, deadline=None)
@given(sheet=sheets, title=names, story=st.lists(scraps, max_size=5).map("\n".join))
def test_any_sheet_survives_export_and_read(dialect, sheet, title, story):
    reading = there_and_back(sheet, dialect, title=title, biography=story)
    assert (meaning(reading.sheet), reading.title) == (meaning(sheet), title)


@each_dialect
def test_a_sheet_with_every_trait_and_all_the_gear_survives_being_split(dialect):
    every = sorted(BOOK.gear)
    for start in range(0, len(every), 40):
        sheet = GERICHT | {"traits": list(BOOK.traits), "gear": every[start : start + 40]}
        assert meaning(there_and_back(sheet, dialect, biography="MGT: 9\n" * 2000).sheet) == meaning(sheet)


@each_dialect
def test_an_export_reads_back_with_no_notes_and_its_biography(dialect):
    story = "Born [b]loud[/b].\n\nTraits: Miracle\nVIT: 3"
    reading = there_and_back(ALICIA, dialect, title="the *Bold*", biography=story)
    assert (reading.notes, reading.title, reading.biography) == ([], "the *Bold*", story)


@each_dialect
@pytest.mark.parametrize(
    "name",
    ["Tiamat's Fang", "Salt, Ash and Bone", "Flame - Greater", "Blade [+1] (2/3)", "Pack", "7 Winds", "@*"],
)
def test_homebrew_survives_whatever_its_name(dialect, name):
    gear = Gear(name, Kind.WEAPON, 20, mastery=Mastery.BLADES, might=5, accuracy=70)
    book = rulebook([gear], [Trait(name, "battle", "Like Miracle, Bargain: equipped.")])
    sheet = GERICHT | {"traits": [name, "Smite"], "gear": [{"name": name, "condition": 3}, {"name": "Flame"}]}
    assert meaning(there_and_back(sheet, dialect, book).sheet, book) == meaning(sheet, book)


@each_dialect
def test_a_drafts_unknown_names_survive_as_written(dialect):
    sheet = GERICHT | {"traits": ["Quik, Lerner"], "gear": [{"name": "Short Sword", "equipped": True}]}
    assert meaning(there_and_back(sheet, dialect).sheet) == meaning(sheet)


@each_dialect
@pytest.mark.parametrize("ranks", [{}, {"theurgy": "E"}])
def test_a_rank_from_a_trait_stays_apart_from_ones_own(dialect, ranks):
    sheet = ALICIA | {"traits": ["Divine Speaker"], "ranks": ranks}
    assert there_and_back(sheet, dialect).sheet.ranks == ranks


@each_dialect
@pytest.mark.parametrize("name", [">VIT 9", "Traits", "Biography", "x] [b", "a | Level: 3", ""])
def test_a_name_that_looks_like_part_of_a_sheet_survives(dialect, name):
    sheet = GERICHT | {"name": name}
    assert meaning(there_and_back(sheet, dialect).sheet) == meaning(sheet)


def test_a_character_becomes_the_document_that_it_came_from():
    sheet = ALICIA | {"level": 4, "xp": 7, "aurums": 12, "weapon_xp": {"blades": 3}, "dismounted": True}
    assert meaning(document_of(character(sheet), "Alicia", BOOK)) == meaning(sheet)


def test_a_rank_that_lapsed_with_its_trait_is_not_exported():
    lapsed = replace(character(GERICHT), schools_by_trait=(Mastery.MYSTICISM,))
    assert document_of(lapsed, "Gericht", BOOK).ranks == {"blades": "D"}


def answer(post):
    try:
        return read(post).sheet.model_dump_json()
    except Refusal as refusal:
        return str(refusal)


@settings(max_examples=150, deadline=None)
@given(
    base=st.sampled_from(["", STAT_LINES, sample("alicia.txt"), sample("players/veteran.txt")]),
    edits=st.lists(st.tuples(st.integers(0, 600), scraps | st.text(max_size=9) | st.just("\n")), max_size=8),
)
def test_any_text_is_answered_with_a_sheet_or_a_message(base, edits):
    for place, scrap in edits:
        base = base[:place] + scrap + base[place:]
    assert answer(base).encode()


@pytest.mark.parametrize("heading", ["Stats\n", "Equipment: "])
@pytest.mark.parametrize("scrap", ["[", "[b ", "(", " ", "1", "_", "a-", "~~a", "Seep - a, ", "1+", "zz, "])
def test_a_post_of_the_greatest_length_is_answered_however_it_repeats(heading, scrap):
    assert answer((STAT_LINES + heading + scrap * LONGEST_POST)[:LONGEST_POST])


@pytest.mark.parametrize("dialect", Dialect)
def test_no_description_of_a_trait_is_mistaken_for_another_trait(dialect):
    traits = [f"{name} (SPD)" if trait.chooses_stat else name for name, trait in BOOK.traits.items()]
    sheet = SheetDocument.model_validate(GERICHT | {"traits": traits})
    reading = read("\n".join(export_sheet(sheet, BOOK, dialect)))
    assert (reading.sheet.traits, reading.notes) == (traits, [])


def test_nothing_that_an_export_says_of_a_piece_is_taken_for_a_remark():
    every, ranks = sorted(BOOK.gear), dict.fromkeys(Mastery, "A")
    for start in range(0, len(every), 40):
        sheet = GERICHT | {"ranks": ranks, "gear": every[start : start + 40]}
        assert not [note for note in there_and_back(sheet, next(iter(Dialect))).notes if "beside" in note]
