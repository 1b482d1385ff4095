from fractions import Fraction

import pytest

from akkad.rules.refusal import Refusal
from akkad.systems.entries import read
from akkad.systems.highrealm.rolls import Attack, Defend, StartTurn
from tests.characters import Scripted
from tests.systems.cast import Recording, knight

CRITICAL, FUMBLE, LANDING = ["Critical hit"], ["Critical miss"], ["Hit", "Critical hit"]


def attack(edge=0, **entered):
    """Against a foe whose Dodge is `edge` below the Accuracy of `duellist`."""
    return read(Attack, {"dodge": 30 - edge} | entered)


def duellist(**changes):
    return knight(SKL=30, **changes)


def faces(roll, results, **changes):
    attacker = duellist(**changes)
    return [face for face in range(1, 21) if roll.make(attacker, Scripted(face, 1)).result in results]


def chance(roll):
    return roll.odds(duellist()).totals["Hit chance"].value


@pytest.mark.parametrize(("edge", "percent", "lowest", "true"), [(0, 50, 10, 55), (5, 75, 5, 80)])
def test_50_percent_hits_on_10_and_75_on_5_which_is_better_than_the_book_says(edge, percent, lowest, true):
    assert (chance(attack(edge)), faces(attack(edge), LANDING)[0]) == (percent, lowest)
    odds = attack(edge).odds(duellist())
    assert odds.of(*LANDING) == Fraction(true, 100)
    assert odds.notes[0] == f"The book's hit chance is {percent}%; the true chance to land is {true}%."


def test_11_more_dodge_leaves_only_the_sure_20_which_is_no_critical():
    assert (faces(attack(-11), ["Hit"]), faces(attack(-11), CRITICAL)) == ([20], [])
    assert faces(attack(-10), CRITICAL) == [20]
    assert faces(attack(-11, twenty_negated=True), LANDING) == []
    assert "(a 20 always hits)" in attack(-11).make(duellist(), Scripted(20, 1)).telling[1]


@pytest.mark.parametrize(("edge", "criticals"), [(10, [20]), (11, [19, 20]), (12, [18, 19, 20])])
def test_105_percent_crits_on_19_and_110_on_18(edge, criticals):
    assert faces(attack(edge), CRITICAL) == criticals


def test_40_percent_fumbles_on_1_to_3_and_a_1_always_does():
    assert faces(attack(-2), FUMBLE) == [1, 2, 3]
    assert (faces(attack(30), FUMBLE), faces(attack(30), CRITICAL)) == ([1], [*range(2, 21)])


@pytest.mark.parametrize(
    ("luck", "criticals", "fumbles"),
    [(4, [20], [1, 2, 3]), (5, [19, 20], [1, 2]), (15, [17, 18, 19, 20], [1]), (60, [*range(12, 21)], [1])],
)
def test_each_5_luck_adds_a_critical_face_that_hits_and_removes_a_fumble(luck, criticals, fumbles):
    assert (faces(attack(-2), CRITICAL, LCK=luck), faces(attack(-2), FUMBLE, LCK=luck)) == (
        criticals,
        fumbles,
    )


def test_8_less_accuracy_is_100_percent_against_the_unguarded_and_unaware():
    assert chance(attack(-8, guard="Unguarded", unaware=True)) == 100


@pytest.mark.parametrize(
    ("guard", "seen", "unseen"), [("Alert", 0, 20), ("Cautious", 15, 45), ("Unguarded", 30, 90)]
)
def test_the_three_guards(guard, seen, unseen):
    assert [chance(attack(guard=guard, unaware=unaware)) - 50 for unaware in (False, True)] == [seen, unseen]


@pytest.mark.parametrize("senses", ["Dazed", "Unconscious"])
def test_the_senseless_have_no_dodge_and_other_states_still_add(senses):
    assert chance(attack(senses=senses, guard="Cautious")) == 50 + 150 + 15


def test_surrounding_adds_10_for_each_attacker_after_the_first():
    assert [chance(attack(surrounders=count)) - 50 for count in range(5)] == [0, 0, 10, 20, 30]


def test_focusing_on_one_of_three_gives_0_and_30():
    focuses = ("This attacker", "Another attacker")
    assert [chance(attack(surrounders=3, attention=focus)) - 50 for focus in focuses] == [0, 30]
    with pytest.raises(Refusal, match="cannot focus on an attacker that it is unaware of"):
        chance(attack(surrounders=3, attention="This attacker", unaware=True))


@pytest.mark.parametrize(
    ("force", "damage"),
    [("Physical", 30), ("Magical", 22), ("Mixed, by Strength", 34), ("Mixed, by Magical Power", 19)],
)
def test_each_kind_of_attack_has_its_own_power_and_defense(force, damage):
    armed = duellist(assets=[{"name": "Sword", "attack": 8, "magical_attack": 1}])
    assert attack(force=force, defense=15, magical_defense=8).make(armed, Scripted(10, 5)).amount == damage


def test_a_critical_triples_what_gets_past_defense_and_shows_the_arithmetic():
    assert attack(1, defense=15).make(duellist(), Scripted(20, 4)).telling == (
        "Hit chance: Base 50 + Accuracy (30 × 5) 150 − Dodge (29 × 5) 145 = 55%.",
        "The d20 shows 20, for 155% of the 100% needed: critical hit.",
        "Damage: Strength 12 + Base 20 + d10 roll 4 − Defense 15 = 21, × 3 = 63.",
        "It costs 10 stamina, leaving 40.",
    )


def test_defense_can_block_a_hit_and_the_odds_say_how_often():
    assert attack(defense=36).make(duellist(), Scripted(20, 4)).result == "Blocked"
    odds = attack(defense=36).odds(duellist())
    assert odds.of("Blocked") == Fraction(11, 20) * Fraction(4, 10)
    assert odds.notes[-1] == "Counting misses, the attack deals 1.4 on average."  # 2.1 × (10 + 3) / 20


def test_luck_and_chance_add_sides_to_the_damage_die():
    attack().make(duellist(LCK=3, assets=[{"name": "Dagger", "chance": 2}]), dice := Recording())
    assert dice.asked == [(20, "attack/hit"), (15, "attack/damage")]


def test_a_miss_is_paid_for_and_what_cannot_be_paid_is_refused():
    assert attack(essence=5).make(duellist(), Scripted(2)).after == duellist(
        stamina_spent=10, essence_spent=5
    )
    with pytest.raises(Refusal, match="takes 10 stamina, with 9 left"):
        attack().odds(duellist(stamina_spent=41))


def test_a_foes_attack_comes_off_hp_down_to_0():
    ogre = Defend(accuracy=9, strength=20)
    assert ogre.make(knight(), Scripted(10, 5)).after == knight(wounds=30)
    felled = ogre.make(knight(), Scripted(20, 5)).after
    assert felled == knight(wounds=80)
    with pytest.raises(Refusal, match="out of the fight"):
        attack().odds(felled)


def test_a_turn_brings_20_stamina_and_a_space_costs_2():
    assert StartTurn(3, extra=1).resolve(knight(stamina_spent=45)).amount == 5 + 20 - 7
    assert StartTurn().resolve(knight(stamina_spent=5)).amount == 50
    with pytest.raises(Refusal, match="Movement is 5"):
        StartTurn(6).resolve(knight())
