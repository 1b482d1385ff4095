from collections import Counter

import pytest

from akkad.rules.catalogue import GEAR, RANK_TABLES, TERRAINS, TRAITS
from akkad.rules.terms import Kind, Mastery, Rank, Stat, name_key

PIECES = {piece.name: piece for piece in GEAR}
NAMED_TRAITS = {trait.name: trait for trait in TRAITS}


def test_the_book_holds_110_pieces_of_gear():
    assert Counter(piece.kind for piece in GEAR) == {
        "weapon": 50,
        "armor": 3,
        "shield": 4,
        "item": 15,
        "spell": 38,
    }
    assert len({piece.family for piece in GEAR if piece.kind is Kind.WEAPON}) == 18


def test_twenty_spells_are_theurgy_and_eighteen_mysticism_each_with_its_own_sign():
    spells = [piece for piece in GEAR if piece.kind is Kind.SPELL]
    assert Counter(spell.mastery for spell in spells) == {"theurgy": 20, "mysticism": 18}
    assert len({spell.glyph for spell in spells}) == 38
    assert PIECES["Flame"].glyph == "𒉓"


def test_the_book_holds_34_utility_and_35_battle_traits():
    assert Counter(trait.section for trait in TRAITS) == {"utility": 34, "battle": 35}


@pytest.mark.parametrize("rows", [GEAR, TRAITS], ids=["gear", "traits"])
def test_no_two_spellings_fold_to_the_same_name(rows):
    keys = Counter(name_key(spelling) for row in rows for spelling in (row.name, *row.aliases))
    assert [key for key, count in keys.items() if count > 1] == []


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("Bronze Short Sword", ("blades", "E", 4, 80, 3, 25, "1", 135)),
        ("Silver Throwing Knife", ("blades", "B", 6, 70, 4, 15, "1–3", 470)),
        ("Whip", ("blades", "D", 1, 70, 3, 25, "2", 150)),
        ("Iron Longspear", ("polearms", "C", 10, 55, 10, 35, "1–2", 690)),
        ("Silver Greataxe", ("axes", "A", 17, 55, 13, 25, "1", 1650)),
        ("Silver Ballista", ("bows", "A", 15, 60, 15, 15, "3–10", 8000)),
        ("Shine", ("theurgy", None, 1, 75, 4, 20, "1–2", 260)),
        ("Slicing Wind", ("mysticism", None, -1, 92, 1, 35, "1–3", 130)),
        ("Slumber", ("mysticism", None, None, None, 3, 8, "1–5", 450)),
    ],
)
def test_weapons_and_spells_have_their_printed_numbers(name, printed):
    piece = PIECES[name]
    numbers = (piece.might, piece.accuracy, piece.weight, piece.condition, piece.range_text, piece.cost)
    assert (piece.mastery, piece.rank, *numbers) == printed


def test_a_tower_shield_guards_against_arrows_and_slows_its_bearer():
    shield = PIECES["Tower Shield"]
    assert (shield.defense, shield.condition, shield.weight, shield.cost) == (5, 12, 6, 490)
    assert (shield.avoidance_against_ranged, shield.movement, shield.not_mounted) == (20, -1, True)


def test_only_the_largest_vulnerary_is_not_sold():
    assert [piece.name for piece in GEAR if piece.cost is None] == ["Vulnerary (10)"]


@pytest.mark.parametrize(
    ("name", "spirit", "nearest", "farthest"),
    [
        ("Physic", 9, 1, 4),
        ("Physic", 0, 1, 1),
        ("Dimension Door", 9, 1, 3),
        ("Word of Zuzu", 9, 1, 4),
        ("Scatter", 9, 3, 18),
    ],
)
def test_some_spells_reach_farther_with_spirit(name, spirit, nearest, farthest):
    assert PIECES[name].reach({Stat.SRT: spirit}) == range(nearest, farthest + 1)


def test_a_spells_power_rounds_down():
    assert PIECES["Mend"].power.of({Stat.SRT: 5}) == 25
    assert PIECES["Blade Wind"].power.of({Stat.MND: 7}) == 4


def test_only_unconditional_traits_carry_modifiers():
    assert {trait.name: trait.modifiers for trait in TRAITS if trait.modifiers} == {
        "Celerity": {"MVT": 2},
        "Clean Getaway": {"MVT": 1},
        "Deep Pockets": {"slots": 3},
        "Untapped Potential": {"growth": 20},
        "Indomitable": {"VIT": 7},
    }


def test_graceful_savior_needs_a_trait_that_can_rescue():
    assert NAMED_TRAITS["Graceful Savior"].requires_one_of == ("Mounted", "Selfless Shield")


def test_terrain_has_its_printed_defense_avoidance_healing_and_cost():
    assert {key: (t.defense, t.avoidance, t.heal, t.move, t.move_mounted) for key, t in TERRAINS.items()} == {
        "clear": (0, 0, 0, 1, 1),
        "forest": (1, 10, 0, 2, 3),
        "desert": (0, 5, 0, 2, 3),
        "mountain": (2, 10, 0, 4, None),
        "peak": (2, 15, 0, 4, None),
        "river": (0, -10, 0, 4, None),
        "lake": (0, 10, 0, 3, None),
        "village": (0, 10, 10, 1, 1),
        "fort": (2, 20, 20, 2, 2),
        "obstacle": (0, 0, 0, None, None),
        "wall": (0, 0, 0, None, None),
    }


def test_every_mastery_has_a_bonus_for_every_rank():
    assert list(RANK_TABLES) == list(Mastery)
    assert all(list(table.accuracy) == list(table.might) == list(Rank) for table in RANK_TABLES.values())
    assert list(RANK_TABLES[Mastery.MYSTICISM].accuracy.values()) == [-15, -10, -5, 10, 15, 25]
    assert list(RANK_TABLES[Mastery.BOWS].might.values()) == [-2, -1, 0, 1, 2, 3]


def test_blades_beat_axes_beat_polearms_beat_blades():
    triangle = {mastery: table.beats for mastery, table in RANK_TABLES.items() if table.beats}
    assert triangle == {"blades": "axes", "axes": "polearms", "polearms": "blades"}
