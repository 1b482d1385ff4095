import pytest

from akkad.rules.builds import BUILDS
from akkad.rules.creation.verdict import begin_play, blank_character, check
from akkad.rules.rulebook import BOOK
from tests.characters import ALICIA, ENHEDU, GERICHT, character, gear


def judge(base=GERICHT, **changes):
    return check(character(base, **changes), BOOK)


def codes(base=GERICHT, **changes):
    return [problem.code for problem in judge(base, **changes).problems]


@pytest.mark.parametrize(("base", "change"), [(GERICHT, 25), (ALICIA, 210), (ENHEDU, 80)])
def test_the_companions_are_legal_and_keep_their_change(base, change):
    verdict = judge(base)
    assert (verdict.problems, verdict.warnings, verdict.aurums.left) == ([], [], change)


def test_the_twelve_ready_builds_are_legal_with_nothing_to_warn_of():
    assert len(BUILDS) == 12
    assert list(BUILDS)[:5] == ["swordsman", "rider", "archer", "theurg", "mystic"]
    for build in BUILDS.values():
        verdict = check(build.character, BOOK)
        assert verdict.problems + verdict.warnings + verdict.tips == []


def test_a_blank_sheet_has_26_points_and_250_growth_left_after_the_floors():
    verdict = check(blank_character(), BOOK)
    assert (verdict.points.left, verdict.growth.left) == (26, 250)


@pytest.mark.parametrize(
    ("stats", "message"),
    [
        ({"MGT": 3}, "Spend 1 more stat point"),
        ({"MGT": 6}, "Take back 2 stat points"),
        ({"MGT": 0, "SKI": 11}, "MGT is 0. Raise it to at least 1."),
        ({"VIT": 14, "SKI": 9}, "VIT is 14. Raise it to at least 15."),
        ({"SKI": 16, "SPD": 1, "LUK": 2}, "SKI is 16. Lower it to 15"),
        ({"VIT": 31, "SKI": 1, "SPD": 1, "LUK": 2}, "VIT is 31. Lower it to 30"),
    ],
)
def test_each_stat_limit_says_how_to_meet_it(stats, message):
    [problem] = judge(stats=stats).problems
    assert problem.code == "stats"
    assert message in problem.message


def test_fifteen_points_in_vit_and_none_in_spirit_or_mind_is_legal():
    assert codes(stats={"VIT": 30, "SRT": 0, "MND": 0, "SKI": 1, "SPD": 4}) == []


def test_growths_have_floors_and_no_ceiling():
    assert codes(growths={"VIT": 19, "MGT": 91}) == ["growths"]
    assert codes(growths={"SRT": 4, "MGT": 81}) == ["growths"]
    assert codes(growths={"VIT": 20, "MGT": 255, "SKI": 5, "SPD": 5, "SRT": 5, "MND": 5, "LUK": 5}) == []


def test_untapped_potential_makes_the_pool_320():
    traits = ["Untapped Potential", "Miracle"]
    assert codes(traits=traits) == ["growths"]
    assert codes(traits=traits, growths={"VIT": 70}) == []


def test_indomitable_lies_outside_the_points_and_the_cap():
    stats = {"VIT": 30, "SRT": 0, "MND": 0, "SKI": 1, "SPD": 4}
    assert codes(stats=stats, traits=["Indomitable", "Miracle"]) == []


@pytest.mark.parametrize(
    ("ranks", "legal"),
    [
        ({"axes": "C", "bows": "D"}, True),
        ({"theurgy": "D", "axes": "D", "bows": "E"}, True),
        ({"theurgy": "E", "mysticism": "D"}, True),
        ({}, False),
        ({"axes": "C", "bows": "C"}, False),
        ({"axes": "D", "bows": "D"}, False),
        ({"axes": "B", "bows": "D"}, False),
        ({"axes": "C", "mysticism": "D"}, False),
        ({"axes": "D", "mysticism": "C"}, False),
        ({"theurgy": "D", "mysticism": "D"}, False),
        ({"theurgy": "E", "mysticism": "D", "blades": "D"}, False),
        ({"axes": "C", "bows": "D", "theurgy": "E"}, False),
    ],
)
def test_only_three_shapes_of_rank_picks_are_legal(ranks, legal):
    assert codes(ranks=ranks, gear=[]) == ([] if legal else ["ranks"])


@pytest.mark.parametrize(
    ("traits", "legal"),
    [
        (["Miracle"], False),
        (["Miracle", "Daunt", "Feint"], False),
        (["Miracle", "miracle"], False),
        (["Graceful Savior", "Miracle"], False),
        (["Graceful Savior", "Mounted"], True),
        (["Graceful Savior", "Selfless Shield"], True),
        (["Rally", "Miracle"], False),
        (["Rally (SPD)", "Miracle"], True),
        (["rally: speed", "Miracle"], True),
        (["Rally (SPD)", "Rally (MGT)"], False),
    ],
)
def test_two_different_traits_with_their_prerequisites_and_choices(traits, legal):
    assert codes(traits=traits) == ([] if legal else ["traits"])


@pytest.mark.parametrize("trait", ["Mystical Musing", "Unspeakable Act", "Divine Speaker"])
def test_a_trait_that_would_do_nothing_is_only_a_warning(trait):
    verdict = judge(ENHEDU, traits=[trait, "Miracle"])
    assert verdict.legal
    assert [trait in warning.message for warning in verdict.warnings] == [True]


def test_a_school_opened_by_a_trait_is_no_pick_and_casts_its_spells():
    verdict = judge(ALICIA, traits=["Arcane Wordsmith", "Mystical Musing"], gear=gear("Flame*"))
    assert verdict.problems + verdict.warnings == []


def test_overspending_leaves_a_negative_purse():
    verdict = judge(gear=gear("Seep*", "Flame", "Bolt"))
    assert ([problem.code for problem in verdict.problems], verdict.aurums.left) == (["aurums"], 650 - 785)


def test_bargain_halves_only_the_dearest_piece_rounding_up():
    assert judge(ALICIA, gear=gear("Vulnerary (1)", "Iron Sickle Sword*")).aurums.left == 650 - 100 - 338


def test_loot_cannot_be_bought():
    assert codes(gear=gear("Vulnerary (10)")) == ["aurums"]


def test_deep_pockets_makes_five_slots_eight():
    knives = gear(*["Bronze Throwing Knife"] * 9)
    assert codes(gear=knives[:5]) == []
    assert codes(gear=knives[:6]) == ["slots"]
    assert codes(gear=knives[:8], traits=["Deep Pockets", "Miracle"]) == []
    assert codes(gear=knives, traits=["Deep Pockets", "Miracle"]) == ["slots"]


def test_unusable_gear_is_a_warning_until_it_is_equipped():
    assert [warning.code for warning in judge(gear=gear("Heal")).warnings] == ["equip"]
    assert codes(gear=gear("Heal")) == []
    assert codes(gear=gear("Heal*")) == ["equip"]


@pytest.mark.parametrize(
    "pieces",
    [
        ("Seep*", "Flame*"),
        ("Leather & Hide*", "Buckler*"),
        ("Buckler*", "Bronze Short Bow*"),
        ("Torch*",),
        ("Bronze Lance*",),
    ],
)
def test_what_cannot_be_equipped(pieces):
    assert codes(gear=gear(*pieces)) == ["equip"]


def test_a_rider_cannot_equip_a_short_sword_until_dismounted():
    assert codes(ALICIA, traits=["Mounted", "Bargain"]) == ["equip"]
    assert codes(ALICIA, traits=["Mounted", "Bargain"], dismounted=True) == []


def test_an_unknown_name_gets_a_suggestion():
    misspelt, metalless = judge(traits=["Miracel", "Daunt"], gear=gear("Short Sword")).problems
    assert "Did you mean Miracle?" in misspelt.message
    assert "Bronze Short Sword, Iron Short Sword or Silver Short Sword" in metalless.message


def test_beginning_play_records_what_each_piece_cost():
    alicia = begin_play(character(ALICIA), BOOK, "a")
    assert [(piece.id, piece.paid) for piece in alicia.gear] == [("a-1", 155), ("a-2", 185), ("a-3", 100)]
    assert alicia.aurums == 210
