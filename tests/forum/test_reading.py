import re

import pytest

from akkad.rules.refusal import Refusal
from sheets.forum.reading.reader import LONGEST_POST, MOST_LINES
from tests.characters import GERICHT
from tests.forum.posts import STAT_LINES, after_stats, read, sample


def pieces(reading):
    return [(piece.name, piece.condition) for piece in reading.sheet.gear]


def equipped(reading):
    return [piece.name for piece in reading.sheet.gear if piece.equipped]


@pytest.mark.parametrize(
    ("post", "message"),
    [
        ("", "No stats were found"),
        ("Has the game started yet?", "No stats were found"),
        (STAT_LINES.replace("LUK 6 30%", ""), "LUK is missing from lines 1 to 6"),
        (STAT_LINES.replace("LUK 6", "Lukc 6"), "Line 7, “Lukc 6 30%”: LUK is missing. Did you mean"),
        (STAT_LINES.replace("MGT 4 60%", "Might: ??"), "Line 2, .*MGT is missing"),
        (STAT_LINES.replace(" 25%", ""), "SRT growth is missing"),
        (STAT_LINES.replace("SKI 7", "SKI 7.5"), "Line 3, .*whole number"),
        (STAT_LINES.replace("SKI 7", "SKI 7,5"), "Line 3, .*whole number"),
        (STAT_LINES.replace("SKI 7", "SKI 7 or 8"), "Line 3, .*SKI"),
        (STAT_LINES.replace("SKI 7", "SKI 7 8"), "Line 3, .*too many numbers"),
        (STAT_LINES.replace("SKI 7", "SKI 1000"), "Line 3, .*at most 999"),
        (STAT_LINES + "Might: 5", "Line 8, .*MGT is 5 here but 4 on line 2"),
        (sample("gericht.txt") + sample("alicia.txt"), "one character at a time"),
        (STAT_LINES + "Swords C\nBlades D", "Line 9, .*blades is D here but C on line 8"),
        (STAT_LINES + "XP: 140", "Line 8, .*from 0 to 99"),
        (STAT_LINES + "Level: 0", "Line 8, .*from 1 to 200"),
        (STAT_LINES + "Name: " + "a" * 81, "Line 8, .*at most 80"),
        (STAT_LINES + "Gear: Short Sword", "Line 8, .*Bronze Short Sword, Iron Short Sword or Silver Short"),
        (STAT_LINES + "Short Sword", "Line 8, .*Bronze Short Sword, Iron Short Sword or Silver Short"),
        (STAT_LINES + "Gear: Short Sword, Iron Lance", "“Short Sword” could be"),
        (STAT_LINES + "Gear:\n- Flame\n- Iron Sword", "Line 10, .*Iron Short Sword, Iron Sickle Sword or"),
        (STAT_LINES + "Gear:\n- Shield", "Line 9, .*Heater Shield, Kite Shield or Tower Shield"),
        (STAT_LINES + "Gear: Torch x41", "at most 70 traits and 40 pieces"),
        (STAT_LINES + "Gear: " + "zz, " * 201, "more than 200 names are unknown"),
        ("VIT MGT SKI SPD SRT MND LUK\n16 4 7 6 1 5", "Line 2, .*6 numbers for 7 stats"),
        pytest.param("a" * (LONGEST_POST + 1), "at most 200,000 characters", id="too long"),
        pytest.param("a\n" * (MOST_LINES + 1), "at most 5,000 lines", id="too many lines"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_place_and_cause(post, message):
    with pytest.raises(Refusal, match=message):
        read(post)


@pytest.mark.parametrize(
    ("lines", "meant"),
    [
        ("Traits: Quik Lerner", "Quick Learner"),
        ("Gear: Vulnery", "Vulnerary (1)"),
        ("Gear: Iron Shrot Sword", "Iron Short Sword"),
        ("Masteries:\nMistycism - D", "Mysticism"),
        ("Mistycism - D", "Mysticism"),
    ],
)
def test_a_near_miss_is_left_out_with_a_suggestion(lines, meant):
    reading = after_stats(lines)
    assert (reading.sheet.traits, reading.sheet.gear, reading.sheet.ranks) == ([], [], {})
    assert any(note.startswith("Line ") and f"Did you mean {meant}?" in note for note in reading.notes)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Vulnerary", [("Vulnerary (1)", 1)]),
        ("Vulnerary x3", [("Vulnerary (3)", 3)]),
        ("Vulnerary (10 uses)", [("Vulnerary (10)", 10)]),
        ("Vulnerary (3/10)", [("Vulnerary (10)", 3)]),
        ("Vulnerary (2)", [("Vulnerary (3)", 2)]),
        ("Vulnerary (3) x2", [("Vulnerary (3)", 3)] * 2),
        ("2 Vulneraries", [("Vulnerary (1)", 1)] * 2),
        ("Thieves’ Tools 1/10", [("Thief's Tools", 1)]),
        ("Flame x2", [("Flame", 20)] * 2),
        ("Flame (12)", [("Flame", 12)]),
        ("Flame - Mt 2, Cond: 12/20", [("Flame", 12)]),
        ("Flame (225 AU)", [("Flame", 20)]),
        ("Short Sword - Iron", [("Iron Short Sword", 30)]),
        ("Short Sword (iron, 12/30)", [("Iron Short Sword", 12)]),
        ("Leather + Hide", [("Leather & Hide", 10)]),
        ("Flame | E | 2 | 80 | 20", [("Flame", 20)]),
        ("her late father's old rusty dagger, Flame", [("Flame", 20)]),
        ("Flame Sword", []),
        ("none", []),
    ],
)
def test_a_piece_is_read_with_its_size_and_wear(written, expected):
    assert pieces(after_stats(f"Inventory: {written}")) == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Gear: Flame, Iron Lance, Bronze Sling, Buckler", ["Bronze Sling", "Buckler"]),
        ("Gear: Bronze Sling 0/10, Bronze Short Spear", ["Bronze Short Spear"]),
        ("Gear: Bronze Sling, Bronze Short Spear (equipped), Buckler", ["Bronze Short Spear"]),
        ("Gear: Bronze Sling, Bronze Short Spear\nEquipped: spear", ["Bronze Short Spear"]),
        ("Equipped: Bronze Short Spear\nGear: Bronze Sling", ["Bronze Short Spear"]),
        ("Gear: Bronze Sling\nEquipped: none", []),
        ("Gear: Bronze Sling (not equipped), Bronze Short Spear", ["Bronze Short Spear"]),
        ("Gear:\n- Bronze Sling\n- Bronze Lance: looks fine when equipped", ["Bronze Sling"]),
    ],
)
def test_the_first_usable_gear_is_equipped_unless_the_post_says_otherwise(lines, expected):
    assert equipped(after_stats(lines)) == expected


@pytest.mark.parametrize("written", ["Rally (SPD)", "Rally: Speed", "rally spd", "Rally [SPD] - a war cry"])
def test_a_traits_choice_is_read(written):
    assert after_stats(f"Traits: {written}").sheet.traits == ["Rally (SPD)"]


def test_traits_in_forms_of_their_own_are_read():
    forms = "Name: Ur\nTraits\nName: Smite\nDescription: shoves\nName: Miracle\nDescription: lives"
    sheet = after_stats(forms).sheet
    assert (sheet.name, sheet.traits) == ("Ur", ["Smite", "Miracle"])


@pytest.mark.parametrize(
    "pattern",
    [
        r"\1-\2-\3%",
        r"\1,\2,\3",
        r"\1 -\2 -\3%",
        r"\1: \2 +\3%",
        r"\1 (\3%): \2",
        r"\1: \2 | Growth: \3 %",
        r"\1: \2\nGrowth: \3%",
        r"\1: \2\n\1 growth: \3",
        r"\1 -> \2 -> \3%",
        r"\1: \2 pts, \3%",
        r"\1: \2 ████░░ \3％",
    ],
)
def test_any_separator_may_part_a_stat_from_its_growth(pattern):
    sheet = read(re.sub(r"(\w+) (\d+) (\d+)%", pattern, STAT_LINES)).sheet
    assert (sheet.stats, sheet.growths) == (GERICHT["stats"], GERICHT["growths"])


@pytest.mark.parametrize(
    "line",
    ["She likes a sword, a lance, anything", "Sword - a family art", "Gear: Iron Short Sword (D), a Torch"],
)
def test_prose_or_gear_after_the_masteries_gives_no_rank(line):
    assert after_stats(f"Masteries\nMagic (Theurgy): D\n{line}").sheet.ranks == {"theurgy": "D"}


def test_a_description_that_mentions_gear_adds_none():
    assert pieces(after_stats("Gear:\nFlame - burns doors, torches, mines")) == [("Flame", 20)]


@pytest.mark.parametrize(
    ("lines", "note"),
    [
        ("Traits: Grindstone", "Line 8: “Grindstone” was read as Nose to the Grindstone."),
        ("Traits: Rally", "Line 8: Rally needs a stat, as in “Rally (SPD)”."),
        ("Traits: Divine Speaker\nTheurgy E", "Line 9: rank E in Theurgy was taken as the one that a trait"),
        ("Gear: Flame 12/25", "Line 8: a new Flame has 20, not 25."),
        ("Masteries\nSwords: F", "a rank is one of E, D, C, B, A or S"),
        ("Aurums: 625/650", "give one number"),
        ("Gear: Bronze Sling (E)", "was read as “equipped”, not as its rank"),
        ("HP 9/16", "VIT was read as 9 left out of 16"),
        ("Name:\nAge: 24", "No name was found"),
        ("Level: 4", "No purse was found"),
        ("- Miracle", "though no heading says so"),
        ("blah\n" * 80, "Further notes left out"),
    ],
)
def test_what_is_assumed_gets_a_note(lines, note):
    assert note in " ".join(after_stats(lines).notes)


def test_vit_that_seems_to_count_indomitable_is_kept_and_questioned():
    reading = read(STAT_LINES.replace("VIT 16", "VIT 23") + "Traits: Indomitable")
    assert reading.sheet.stats["VIT"] == 23
    assert "VIT 23 seems to include Indomitable. If so, lower it to 16." in reading.notes


def test_vit_that_seems_to_lack_its_base_is_kept_and_questioned():
    reading = read(STAT_LINES.replace("VIT 16", "VIT 1"))
    assert reading.sheet.stats["VIT"] == 1
    assert "VIT was read as 1. If that leaves out the base of 15, add it." in reading.notes


def test_a_sheet_that_is_all_in_a_quote_is_read():
    assert read(f"[quote=Ur]{STAT_LINES}[/quote]\nStill good?").sheet.stats["LUK"] == 6


def test_a_slash_parts_two_names():
    sheet = after_stats("Traits: Bargain/Gamble\nEquipment: Iron Lance/Buckler").sheet
    assert sheet.traits == ["Bargain", "Gamble"]
    assert [piece.name for piece in sheet.gear] == ["Iron Lance", "Buckler"]


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("Traits: Bargain. Gamble.", "only Bargain was taken, not Gamble."),
        ("Traits\n1) Bargain 2) Gamble", "only Bargain was taken, not Gamble."),
        ("Gear: Iron Lance 30/35 Buckler 20/20 Torch", "only Iron Lance was taken, not Buckler or Torch."),
        ("Gear: Iron Lance (equipped) - Buckler", "only Iron Lance was taken, not Buckler."),
        (
            "Traits: Bargain - cheap, Gambel - crits",
            "“Gambel” was taken as a remark on Bargain. Did you mean",
        ),
        ("Traits: BARGAIN: CHEAP, MIRCALE: SURVIVE", "Did you mean Miracle?"),
        ("Gear: Iron Lance - pointy, Bukler - round", "Did you mean Buckler?"),
        ("Gear: Iron Lance, 345 Aurums", "the 345 Aurums after Iron Lance were not counted."),
        ("Gear: Steel Lance", "Did you mean Bronze Lance, Iron Lance or Silver Lance?"),
    ],
)
def test_a_name_that_is_not_taken_gets_a_note(line, note):
    assert note in " ".join(after_stats(line).notes)


@pytest.mark.parametrize(
    ("mark", "unused"),
    [
        ("(sold)", ""),
        ("- SOLD", ""),
        ("[sold for 200]", " “200” was not used."),
        ("12/35 (Sold)", " “12” and “35” were not used."),
    ],
)
def test_what_is_marked_as_gone_is_left_out_with_a_note(mark, unused):
    reading = after_stats(f"Gear:\n- Iron Lance {mark}\n- Buckler (lost its shine years ago)")
    assert [piece.name for piece in reading.sheet.gear] == ["Buckler"]
    assert f"Line 9: Iron Lance is marked “sold”, and was left out.{unused}" in reading.notes


@pytest.mark.parametrize("line", ["Blades: E -> D", "Sword E→D", "Primary: Swords (D)"])
def test_a_rank_is_read_after_an_arrow_or_a_label(line):
    assert after_stats(line).sheet.ranks == {"blades": "D"}


@pytest.mark.parametrize(
    ("lines", "aurums"),
    [("Money: 3 gold 2 silver", 400), ("1,250 Aurums\n12 gold, 1 silver", 1250), ("Purse: 340 gold", 340)],
)
def test_a_purse_may_be_given_in_the_books_coins(lines, aurums):
    assert after_stats(lines).sheet.aurums == aurums


def test_a_post_with_one_stat_for_magic_is_told_of_the_two():
    with pytest.raises(Refusal, match="Spirit for Theurgy and Mind for Mysticism"):
        read("HP 20\nStr 6\nMag 1\nSkl 6\nSpd 7\nLck 4\nRes 3")


@pytest.mark.parametrize(
    ("lines", "remark"),
    [
        ("Gear: Iron Short Sword (half worn)", "half worn"),
        ("Gear:\n- Bronze Javelin (lent to Kessa)", "lent to Kessa"),
        ("Gear:\n- Bronze Javelin (equipped) - nearly broken", "nearly broken"),
        ("Gear: Bronze Javelin\nEquipped: Bronze Javelin [cracked]", "cracked"),
    ],
)
def test_a_remark_on_a_piece_that_is_not_understood_is_quoted(lines, remark):
    reading = after_stats(lines)
    assert len(reading.sheet.gear) == 1
    assert sum(f"“{remark}” beside" in note for note in reading.notes) == 1


@pytest.mark.parametrize(
    "wear", [", down to 9 uses", " down to 9 uses", " (down to 9)", ", only 9 uses left", " with 9 uses left"]
)
def test_wear_may_be_told_in_words(wear):
    reading = after_stats(f"Gear: Bronze Hand Axe{wear}")
    assert pieces(reading) == [("Bronze Hand Axe", 9)]
    assert not [note for note in reading.notes if note.startswith("Line ")]
