from fractions import Fraction
from math import floor

import pytest

from akkad.rules.refusal import Refusal
from akkad.systems.entries import read
from akkad.systems.roll_under.character import Stat, blank_character
from akkad.systems.roll_under.creation import check
from akkad.systems.roll_under.derived import derived, mana, melee_damage, standing
from akkad.systems.roll_under.results import Result, SetContract, SetPools, SetStat, Wield
from akkad.systems.roll_under.rolls import Aim, Channel, LuckRoll, Melee, Spell, Summon, Task
from tests.characters import Scripted
from tests.systems.cast import Recording, mage, messages


def test_body_4_pushes_the_heavy_object_on_4_or_lower():
    results = [Task(Stat.BODY).make(mage(BODY=4), Scripted(face)).result for face in range(1, 13)]
    assert results == ["Critical success", *["Success"] * 3, *["Failure"] * 7, "Critical failure"]
    assert Task(Stat.BODY).odds(mage(BODY=4)).notes == (
        "On a d12 against Body 4, 1: critical success; 2–4: success; 5–11: failure; 12: critical failure.",
    )


@pytest.mark.parametrize(("combat", "faces"), [(0, 1), (3, 3), (5, 5), (9, 5)])
def test_a_1_always_hits_and_a_6_never_does(combat, faces):
    assert Melee().odds(mage(COMBAT=combat)).of("Critical success", "Success") == Fraction(faces, 6)
    assert derived(mage(COMBAT=combat))["Melee hits on a d6 up to"].value == faces


@pytest.mark.parametrize("body", range(13))
def test_melee_damage_follows_the_books_formula(body):
    assert melee_damage(mage(BODY=body, weapon_damage=3)).value == floor(1 + (body - 2) / 2) + 3


def test_bare_hands_deal_at_least_1():
    assert melee_damage(mage(BODY=1)).value == 1


def test_a_melee_critical_doubles_the_whole_damage():
    fighter = mage(BODY=5, weapon="Axe", weapon_damage=3)
    assert [Melee().make(fighter, Scripted(face)).amount for face in (1, 3, 4, 6)] == [10, 5, 0, 0]
    assert Melee().make(fighter, Scripted(1)).telling[1] == "Damage: Half of Body 2 + Axe 3 = 5, × 2 = 10."


@pytest.mark.parametrize(
    ("aim", "boost", "face", "amount", "cost"),
    [
        (Aim.DAMAGE, 0, 6, 7, 3),
        (Aim.DAMAGE, 5, 6, 12, 8),
        (Aim.HEALING, 0, 2, 10, 3),
        (Aim.HEALING, 5, 2, 20, 8),
        (Aim.DAMAGE, 2, 1, 27, 5),
        (Aim.HEALING, 1, 1, 36, 4),
        (Aim.DAMAGE, 2, 7, 0, 5),
        (Aim.DAMAGE, 2, 12, 0, 10),
    ],
)
def test_a_spell_is_boosted_tripled_and_paid_for(aim, boost, face, amount, cost):
    outcome = Spell(boost, aim).make(mage(), Scripted(face))
    assert (outcome.amount, outcome.after.mana_spent) == (amount, cost)


def test_a_fumble_drains_mana_no_further_than_0():
    outcome = Spell(1).make(mage(max_mana=5), Scripted(12))
    assert outcome.telling[-1] == "Mana: Spell 3 + Boost 1 = 4, × 2 = 8. That leaves 0 of 5."
    assert mana(outcome.after).left == 0


def test_a_spell_needs_its_mana_and_a_boost_of_at_most_5():
    with pytest.raises(Refusal, match=r"costs 6 mana, with 4 left\. Boost by 1 at most"):
        Spell(3).odds(mage(max_mana=4))
    with pytest.raises(Refusal, match="Regain mana first"):
        Channel().make(mage(max_mana=2), Scripted())
    with pytest.raises(Refusal, match="Extra mana: enter 5 or less"):
        read(Spell, {"boost": 6})


def test_summons_roll_against_spirit_and_extra_mana_brings_more():
    assert [Summon().make(mage(), Scripted(face)).amount for face in (5, 6)] == [1, 0]
    outcome = Summon(4, mana_each=2).make(mage(), Scripted(5))
    assert (outcome.amount, outcome.after.mana_spent) == (3, 7)
    with pytest.raises(Refusal, match="Boost by 2 or 4"):
        Summon(3, mana_each=2).odds(mage())


def test_only_a_contract_lets_a_critical_bring_a_king_spirit():
    assert Summon().make(mage(), Scripted(1)).telling[1] == "Summoned: 1, in a stronger form."
    assert "king spirit" in Summon().make(SetContract(True).apply(mage())[0], Scripted(1)).telling[1]


def test_channelling_rolls_against_spirit_and_a_critical_adds_to_it():
    assert Channel().odds(mage()).of("Success") == Fraction(4, 12)
    assert "one more save roll" in Channel().make(mage(), Scripted(1)).telling[1]
    assert Channel().make(mage(), Scripted(12)).after.mana_spent == 6


@pytest.mark.parametrize(
    ("luck", "faces"),
    [
        (0, []),
        (1, [1, 20]),
        (2, [1, 2, 19, 20]),
        (3, [1, 2, 3, 18, 19, 20]),
        (4, [1, 2, 3, 4, 17, 18, 19, 20]),
        (12, [*range(1, 21)]),
    ],
)
def test_the_luck_table(luck, faces):
    victor = mage(LUCK=luck, luck_rolls=1)
    assert [
        face for face in range(1, 21) if LuckRoll().make(victor, Scripted(face)).result == "Lucky"
    ] == faces
    assert derived(victor)["Luck roll, % chance"].value == len(faces) * 5


def test_each_victory_gives_one_luck_roll():
    victor, told = Result(victories=1).apply(mage())
    assert (told, standing(victor)[-1]) == (["earns 1 luck roll"], "1 luck roll to make")
    with pytest.raises(Refusal, match="once after each victory"):
        LuckRoll().odds(LuckRoll().make(victor, Scripted(7)).after)


def test_each_roll_names_its_die():
    dice = Recording()
    for roll in (Task(), Melee(), Spell(), Summon(), Channel(), LuckRoll()):
        roll.make(mage(luck_rolls=1), dice)
    assert dice.asked == [
        (12, "task"),
        (6, "melee"),
        (12, "spell"),
        (12, "summon"),
        (12, "channel"),
        (20, "luck"),
    ]


def test_a_chapter_moves_hp_and_mana_within_their_pools():
    after, told = Result(hp=-25, mana=9).apply(mage(mana_spent=4))
    assert (after, told) == (mage(wounds=20), ["loses 20 HP (0/20)", "regains 4 mana (20/20)"])


def test_growth_is_whatever_the_gm_gives():
    after = mage(wounds=15)
    for change in (SetStat(Stat.MIND, 7), SetPools(10, 25), Wield("Axe", 3)):
        after = change.apply(after)[0]
    assert after == mage(MIND=7, max_hp=10, wounds=10, max_mana=25, weapon="Axe", weapon_damage=3)


def test_the_check_asks_for_stats_and_hp_and_warns_of_wasted_points():
    assert messages(check(blank_character()).problems) == [
        "Every stat is 0. Enter the scores that you agreed with the GM.",
        "You have no HP. Enter a max HP of at least 1.",
    ]
    assert messages(check(mage(COMBAT=6, MIND=11, BODY=20)).warnings) == [
        "Combat above 5 adds no chance to melee. You could lower it to 5."
    ]


@pytest.mark.parametrize(
    ("most", "cost"),
    [(20, "3 mana, or 6 on a 12"), (4, "3 mana, or 4 on a 12"), (3, "3 mana, all that is left")],
)
def test_the_odds_name_a_fumbles_cost_only_where_it_is_more(most, cost):
    assert Spell().odds(mage(max_mana=most)).notes[-1] == f"It costs {cost}."


def test_an_award_to_a_full_or_empty_pool_says_that_it_stays():
    assert Result(hp=-3, mana=5).apply(mage(wounds=20))[1] == ["stays at 0/20 HP", "stays at 20/20 mana"]
