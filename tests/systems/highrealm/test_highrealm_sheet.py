import pytest

from akkad.rules.refusal import Refusal
from akkad.systems.entries import read
from akkad.systems.highrealm.character import Approach, Stat
from akkad.systems.highrealm.creation import check
from akkad.systems.highrealm.derived import budgets, derived, meters, standing
from akkad.systems.highrealm.results import (
    Discard,
    GainStats,
    Grant,
    Ready,
    Refocus,
    Result,
    SetStat,
    Specialise,
    TrainClass,
    TrainSkill,
)
from akkad.systems.highrealm.training import CLASSES, SKILLS
from tests.systems.cast import knight, messages


def after(character, *changes):
    for change in changes:
        character = change.apply(character)[0]
    return character


def gains(**risen):
    return read(GainStats, {"gains": dict.fromkeys(Stat.__members__, 0) | risen})


@pytest.mark.parametrize(("level", "needed"), [(1, 10), (2, 20), (3, 30), (99, 990)])
def test_a_level_takes_ten_times_its_number_in_xp(level, needed):
    assert after(knight(level=level), Result(xp=needed - 1)).level == level
    assert after(knight(level=level), Result(xp=needed)).level == level + 1


def test_surplus_xp_carries_and_49500_reaches_the_cap():
    assert meters(after(knight(), Result(xp=35)))["XP"].left == 5
    assert after(knight(), Result(xp=49_499)).level == 99
    top, told = Result(xp=49_507).apply(knight())
    assert (top.level, top.xp, top.gains_owed) == (100, 0, 99)
    assert told == ["gains 49,507 XP and reaches level 100 (7 XP is lost to the level cap)"]


@pytest.mark.parametrize(
    ("tier", "class_points", "skill_points"),
    [
        ("Beginner", (0, 9), (0, 4)),
        ("Trained", (10, 19), (5, 9)),
        ("Skilled", (20, 29), (10, 14)),
        ("Expert", (30, 39), (15, 19)),
        ("Master", (40,), (20,)),
    ],
)
def test_the_two_tier_charts(tier, class_points, skill_points):
    assert {*map(CLASSES.tier, class_points), *map(SKILLS.tier, skill_points)} == {tier}


def test_level_100_masters_two_classes_and_is_skilled_in_a_third():
    hero = after(knight(level=100), TrainClass("Knight", 40), TrainClass("Mage", 40), TrainClass("Bard", 20))
    assert standing(hero)[1:] == ["Knight: Master class", "Mage: Master class", "Bard: Skilled class"]
    assert [budget.left for budget in budgets(hero).values()] == [0, 200]


def test_points_go_to_the_row_of_that_name_within_the_budget_and_the_cap():
    fencer, told = TrainSkill("SWORDS", 2).apply(knight(level=3, skills=[{"name": "Sword", "points": 3}]))
    assert told == ["puts 2 skill points into Sword (5, Trained)"]
    with pytest.raises(Refusal, match="takes 2 skill points, with 1 left"):
        TrainSkill("Bow", 2).apply(fencer)
    with pytest.raises(Refusal, match="A class holds 40 points"):
        TrainClass("Knight", 41).apply(knight(level=50))


@pytest.mark.parametrize(("points", "allowed"), [(4, 0), (5, 1), (10, 2), (15, 3), (20, 4)])
def test_each_tier_of_a_skill_allows_one_more_specialisation(points, allowed):
    chosen = [Specialise("fire", aspect) for aspect in ("range", "speed", "power", "area")[:allowed]]
    caster = after(knight(level=10), TrainSkill("Fire", points), *chosen)
    with pytest.raises(Refusal, match=f"allows {allowed} specialisation"):
        Specialise("Fire", "cost").apply(caster)


def test_an_aspect_is_chosen_once():
    caster = after(knight(level=10), TrainSkill("Fire", 10), Specialise("Fire", "range"))
    assert standing(caster)[-1] == "Fire: Skilled skill (range)"
    with pytest.raises(Refusal, match="not chosen yet"):
        Specialise("Fire", "Range").apply(caster)


def test_stat_gains_are_given_once_for_each_level():
    grown, told = gains(HP=3, STR=2).apply(after(knight(), Result(xp=10)))
    assert grown == knight(level=2, HP=83, STR=14)
    assert told == ["gains Health Points +3 and Strength +2 for 1 level"]
    with pytest.raises(Refusal, match="owed for 0 levels"):
        gains(HP=1).apply(grown)


@pytest.mark.parametrize("stat", ["INIT", "MOV", "CHA", "LCK"])
def test_four_stats_rise_only_outside_levelling(stat):
    with pytest.raises(Refusal, match="Levels never raise"):
        gains(**{stat: 1}).apply(knight(gains_owed=1))
    assert after(knight(), SetStat(Stat[stat], 11)) == knight(**{stat: 11})


def test_charisma_is_moved_between_its_three_uses_but_never_added_to():
    bully = after(knight(), Refocus(dict(zip(Approach, (-1, 4, -3), strict=True))))
    assert [derived(bully)[which].value for which in Approach] == [2, 7, 0]
    with pytest.raises(Refusal, match="Charm comes to -1"):
        SetStat(Stat.CHA, 2).apply(bully)
    with pytest.raises(Refusal, match="add up to \\+1"):
        Refocus(dict(zip(Approach, (0, 1, 0), strict=True))).apply(bully)


def test_equipment_counts_only_while_in_use():
    armed = after(knight(LCK=3), Grant("Sword", attack=6, chance=2), Grant("Mail", defense=4))
    numbers = derived(armed)
    assert numbers["Physical attack"].parts == (("Strength", 12), ("Base", 20), ("Sword", 6))
    assert [numbers[name].value for name in ("Magical attack", "Sides on the damage die")] == [24, 15]
    assert numbers["Mixed defense"].value == 13
    assert derived(after(armed, Ready("sword", False), Discard("Mail"))) == derived(knight(LCK=3))


def test_every_problem_is_listed_with_its_fix():
    draft = knight(
        HP=0,
        focus={"Persuasion": -4, "Intimidation": 0, "Charm": 0},
        classes=[{"name": "Knight", "points": 41}],
        skills=[{"name": "Sword", "points": 2}],
        specialisations=[{"skill": "Sword", "aspect": "reach"}, {"skill": "Bow", "aspect": "range"}],
    )
    assert messages(check(draft).problems) == [
        "You have no HP. Enter at least 1; a humanoid has about 80.",
        "The changes of focus add up to -4. Add 4 to make them add up to 0.",
        "Persuasion comes to -1. Raise its focus by 1.",
        "Take back 40 class points: you have spent 41 of 1.",
        "Knight has 41 points. Lower it to 40 or fewer.",
        "“Bow” is not one of your skills. Add it, or remove its specialisation.",
        "Sword is at Beginner, which allows 0 specialisations. Remove 1.",
    ]


def test_a_race_outside_the_book_is_only_a_warning():
    verdict = check(knight(race="Ninja cats"))
    assert verdict.legal
    assert "not among the book's races" in verdict.warnings[0].message
    assert "Race" not in {found.rule for found in check(knight(race="elhde")).warnings}
