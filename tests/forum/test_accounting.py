"""Every number and name in a post is used, or kept as prose, or named in a note."""

import random
import re

import pytest

from akkad.rules.document import SheetDocument
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK
from sheets.forum.dialects import Dialect
from sheets.forum.export import export_sheet
from tests.characters import ALICIA, GERICHT, gear
from tests.forum.posts import SAMPLES, STAT_LINES, after_stats, read

POSTS = {path.stem: path.read_text(encoding="utf-8") for path in sorted(SAMPLES.rglob("*.txt"))} | {
    f"exported for {dialect}": "\n".join(export_sheet(SheetDocument.model_validate(ALICIA), BOOK, dialect))
    for dialect in Dialect
}
STRAYS = ["13", "37", "417", "Celerity", "Dire Parry", "Silver Crossbow", "Antitoxin", "kite shield"]
TRIES = 24
# A tag, an entity, an address or a code fence is not text that a player sees.
MARKUP = re.compile(r"\[img\].*?\[/img\]|\[[^\]\n]*\]|<[^>\n]*>|&#?\w+;|```", re.I)


def places(post):
    """Before and after each word and number, and at both ends of each line."""
    hidden = {index for found in MARKUP.finditer(post) for index in range(found.start() + 1, found.end())}
    return [found.start() for found in re.finditer(r"(?m)\b|^|$", post) if found.start() not in hidden]


def is_accounted_for(stray, post, clean):
    try:
        reading = read(post)
    except Refusal:
        return True
    told = " ".join([reading.title, reading.biography, *reading.notes])
    return reading.sheet != clean.sheet or bool(re.search(rf"(?<!line )\b{stray}\b", told, re.I))


@pytest.mark.parametrize("name", POSTS)
def test_a_stray_number_or_name_is_never_lost(name):
    post, dice = POSTS[name], random.Random(name)
    clean, spots = read(post), places(post)
    strays = [stray for stray in STRAYS if stray not in post]
    lost = []
    for _ in range(TRIES):
        stray, at = dice.choice(strays), dice.choice(spots)
        changed = post[:at] + dice.choice([" {} ", " ({}) ", ", {}, ", "\n{}\n"]).format(stray) + post[at:]
        if not is_accounted_for(stray, changed, clean):
            lost.append(changed[max(0, at - 30) : at + 50])
    assert lost == []


@pytest.mark.parametrize("name", POSTS)
def test_a_post_does_not_drown_in_notes(name):
    notes = read(POSTS[name]).notes
    assert len(notes) <= (0 if "exported" in name else 9)


@pytest.mark.parametrize(
    ("lines", "note"),
    [
        ("Traits: Bargain - took it at 17, before Miracle came", "Line 8: “17” and “Miracle” were not used."),
        ("Gear: Flame (Mt 9)", "Line 8: “9” was not used."),
        ("MVT: 9", "Line 8: “9” was not used."),
        ("Total: 31", "Line 8: “31” was not used."),
        ("Aurums: 650 - 400 = 210", "Line 8: “400” was not used."),
        ("Traits: ~~Miracle~~ Smite", "Line 8: “Miracle” is crossed out"),
        ("So " + "very " * 20 + "sorry, I forgot my Torch", "It also has “Torch”."),
    ],
)
def test_what_is_left_over_is_named(lines, note):
    assert note in " ".join(after_stats(lines).notes)


@pytest.mark.parametrize(
    "lines",
    [
        "Gear: Flame (Mt 3, Hit 90) - 220 AU",
        "MVT: 6",
        "Total: 30/30",
        "Aurums: 650 - 440 = 210",
        "Traits: Mounted (+2 MVT, and Rescue)",
    ],
)
def test_a_number_that_agrees_with_the_sheet_or_the_book_needs_no_note(lines):
    assert [note for note in after_stats(f"Mysticism D\n{lines}").notes if "not used" in note] == []


@pytest.mark.parametrize(
    ("written", "left"),
    [
        ("Iron Short Sword (Condition 12)", 12),
        ("Iron Short Sword (condition: 12)", 12),
        ("Iron Short Sword condition 12", 12),
        ("Iron Short Sword (7 of 20)", 7),
        ("Iron Short Sword, 7 out of 30", 7),
        ("Iron Short Sword - 4 durability", 4),
        ("Iron Short Sword [Dur. 4]", 4),
        ("Vulnerary (3) - Uses 1", 1),
        ("Vulnerary (3), 1 use remaining", 1),
    ],
)
def test_wear_is_read_however_it_is_worded(written, left):
    assert [piece.condition for piece in after_stats(f"Inventory:\n{written}").sheet.gear] == [left]


@pytest.mark.parametrize(
    "lines",
    [
        "Inventory:\nIron Short Sword (28/30)\nBattle Stats: RNG AT HIT QL\nIron Short Sword 1 12 111 28/30",
        "Inventory:\nIron Short Sword (28/30)\n\nCombat stats\nIron Short Sword",
        "Battle stats\nIron Short Sword: Hit 92, Damage 10\nInventory: Iron Short Sword 28/30",
        "Inventory: Iron Short Sword\nWeapons\nIron Short Sword - Mt 6, Hit 75, 28/30",
    ],
)
def test_a_piece_that_is_named_again_in_a_stat_block_is_one_piece(lines):
    sheet = after_stats(lines).sheet
    assert [(piece.name, piece.condition) for piece in sheet.gear] == [("Iron Short Sword", 28)]
    assert sheet.aurums == 650 - 310


def test_a_piece_in_two_lists_is_counted_twice_with_a_note():
    reading = after_stats("Weapons: Bronze Sling\nInventory: Bronze Sling, Torch")
    assert len(reading.sheet.gear) == 3
    assert "Line 9: Bronze Sling is on line 8 too, and was counted as another." in reading.notes


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Gear: Bronze Sling, Whip (currently equipped), Buckler (equipped)", [False, True, True]),
        ("Gear: Bronze Sling (not currently equipped), Whip (in hand)", [False, True]),
        ("Gear: Whip 2/20, Whip 20/20\nEquipped: Whip 20/20", [False, True]),
        ("Gear: Bronze Sling, Sting (Whip)\nEquipped: Sting", [False, True]),
    ],
)
def test_the_piece_that_is_meant_is_the_one_equipped(lines, expected):
    assert [piece.equipped for piece in after_stats(lines).sheet.gear] == expected


@pytest.mark.parametrize(
    "written",
    [
        "Reedcutter (Iron Short Sword)",
        "“Reedcutter” - an Iron Short Sword",
        "Reedcutter [Iron Short Sword, 30/30]",
    ],
)
def test_a_piece_with_a_name_of_its_own_is_read(written):
    reading = after_stats(f"Inventory: {written}")
    assert [piece.name for piece in reading.sheet.gear] == ["Iron Short Sword"]
    assert "Reedcutter" in " ".join(reading.notes)


@pytest.mark.parametrize(
    "lines",
    [
        "Level: 1\nSkills: Bargain (start), Celerity (lvl 5)",
        "Traits\nBargain\nLevel 5: Celerity",
        "Traits: Bargain, Celerity (planned)",
        "Traits: Bargain, Celerity - at level 10\nLevel: 9",
        "Traits: Bargain\nFuture traits:\n- Celerity",
    ],
)
def test_a_trait_for_later_is_left_out_with_a_note(lines):
    reading = after_stats(lines)
    assert reading.sheet.traits == ["Bargain"]
    assert "Celerity" in " ".join(reading.notes)


def test_a_trait_of_a_level_that_is_reached_is_taken():
    assert after_stats("Skills: Celerity (lvl 5), Smite (lvl 10)\nLevel: 5").sheet.traits == ["Celerity"]


@pytest.mark.parametrize("plan", [" (Blades B on promotion)", ", Blades B (later)", " (C at level 5)"])
def test_a_rank_for_later_is_left_out_with_a_note(plan):
    reading = after_stats(f"Weapon ranks: Polearms C, Axes D{plan}")
    assert reading.sheet.ranks == {"polearms": "C", "axes": "D"}
    assert f"Line 8: “{plan.strip(', ')}” is for later, and was left out." in reading.notes


def test_a_veterans_vit_may_count_indomitable_unless_the_total_is_given_apart():
    post = STAT_LINES.replace("VIT 16", "Vitality: 30") + "Level 6\nTraits: Indomitable\n"
    note = "VIT 30 seems to include Indomitable. If so, lower it to 23."
    assert note in read(post).notes
    assert note not in read(post + "In battle: VIT 37").notes


@pytest.mark.parametrize(
    "line",
    [
        "Experience: 10 years",
        "Level 3 guard.",
        "Gold: 2 teeth",
        "Appearance: Tall.",
        "Personality: Dry.",
        "- She keeps goats.",
        "1. Never lend a knife.",
        "— Never again, she said.",
        "Weapons: she never cared for them.",
        "Skills: cooking, mostly",
        "Magic - it frightens her.",
        "Art: https://art.example/_ur_?size=1&copy=2",
    ],
)
def test_a_line_of_the_story_stays_in_the_biography(line):
    reading = after_stats(f"Background: Born in Ur.\n{line}\nThen she left.\nItems: Torch")
    assert [each for each in reading.biography.splitlines() if each] == [
        "Born in Ur.",
        line,
        "Then she left.",
    ]
    assert (reading.sheet.level, reading.sheet.xp, len(reading.sheet.gear)) == (1, 0, 1)


def test_years_of_experience_are_not_xp_outside_a_story_either():
    reading = after_stats("Experience: 10 years")
    assert (reading.sheet.xp, reading.notes[-1]) == (0, "Line 8 was not read: “Experience: 10 years”")


@pytest.mark.parametrize(
    ("table", "level"),
    [
        ("VIT MGT SKI SPD SRT MND LUK MVT\n16 4 7 6 1 5 6 6\n50% 60% 45% 30% 25% 60% 30%", 1),
        ("Lv | HP | Str | Skl | Spd | Spr | Mnd | Lck\n3|16|4|7|6|1|5|6\nGrowth|50|60|45|30|25|60|30", 3),
        (
            "Name Lv VIT MGT SKI SPD DEF RES SRT MND LUK Mov\nUr 2 16 4 7 6 0 2 1 5 6 6\n"
            "Growths 50 60 45 30 0 0 25 60 30",
            2,
        ),
    ],
)
def test_a_table_may_have_other_columns(table, level):
    sheet = read(table).sheet
    assert (sheet.stats, sheet.growths, sheet.level) == (GERICHT["stats"], GERICHT["growths"], level)


@pytest.mark.parametrize("growth", ["(45+5)%", "(45 + 5%)", "(45%+5%)"])
def test_a_growth_may_be_a_sum(growth):
    sheet = read(STAT_LINES.replace("VIT 16 50%", f"VIT: 16 {growth}")).sheet
    assert (sheet.stats["VIT"], sheet.growths["VIT"]) == (16, 50)


def test_xp_may_follow_the_level_in_brackets():
    sheet = after_stats("Level: 5 (45/100)").sheet
    assert (sheet.level, sheet.xp) == (5, 45)


@pytest.mark.parametrize("joint", [" ", ", ", "; ", ". ", " | ", " / "])
def test_a_whole_sheet_may_be_on_one_line(joint):
    fields = ["Name: Gericht", "Level: 1", *STAT_LINES.splitlines(), "Blades D", "Mysticism D"]
    fields += [
        "Traits: Quick Learner, Mystical Musing",
        "Starting gear: Seep, Flame, Leather & Hide",
        "Gold: 25",
    ]
    sheet = read(joint.join(fields)).sheet
    assert sheet.model_dump(include={*GERICHT} - {"gear"}) | {"gear": GERICHT["gear"]} == GERICHT
    assert [piece.model_dump(exclude={"condition"}) for piece in sheet.gear] == gear(
        "Seep*", "Flame", "Leather & Hide*"
    )
