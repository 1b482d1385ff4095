"""Each trait on the map: the same fight with it and without. The combat tests hold the finer cases."""

from dataclasses import replace

import pytest

from akkad.rules.battle.orders import Order
from akkad.rules.battle.phases import resolve_phase
from akkad.rules.battle.tactics import suggest
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK
from tests.rules.battle.field import Field, Loaded, attack, cast, covers, go, who

SWORD = "Bronze Short Sword*"  # Might 4, Accuracy 80, weight 3; against another, it hits on 83

# Trait, map, the holder A's particulars, dice, then the VIT of A and of foe 1 with the trait and without.
ATTACKING = [
    ("Kink in the Armor", "A 1o", {}, Loaded(21), [26, 26], [26, 28]),
    ("Silencer", "A 1", {}, Loaded(10), [30, 0], [26, 26]),
    ("Focused Strike", "A 1", {}, Loaded(26, hit=99), [30, 26], [30, 30]),
    ("Battle Fury", "A 1", {"vit": 14, "MGT": 3}, Loaded(), [13, 22], [10, 23]),
    ("Alacrity", "A 1", {}, Loaded(6), [26, 22], [26, 26]),
    ("The Black Word", "A 1", {"vit": 20}, Loaded(11), [18, 26], [16, 26]),
    ("Riposte", "A 1", {}, Loaded(20), [26, 24], [26, 26]),
    ("Dire Parry", "A 1", {}, Loaded(5), [30, 26], [26, 26]),
    ("Miracle", "A 1", {"vit": 3, "LUK": 10}, Loaded(30), [1, 26], [0, 26]),
    ("Pairity", "A 1o", {}, Loaded(), [26, 26], [26, 28]),
    ("Hurricane", "A 1", {"vit": 4, "SPD": 5}, Loaded(), [0, 22], [0, 26]),
    ("Chivalry", "A 1", {"MGT": 4}, Loaded(), [26, 21], [26, 22]),
    ("Feint", "A 1", {}, Loaded(10), [30, 26], [26, 26]),
    ("Slayer", "A 1", {}, Loaded(), [26, 22], [26, 26]),
    ("Indomitable", "A 1", {}, Loaded(), [33, 26], [26, 26]),
    ("Weapon Familiarity", "A 1", {"SPD": 3}, Loaded(), [26, 22], [26, 26]),
    ("Shield Wall", "B A 1 / . C D", {}, Loaded(), [28, 26], [26, 26]),
    ("Phalanx", "B A 1 / . C D", {}, Loaded(), [26, 24], [26, 26]),
    ("Bodyguard", "B A 1", {}, Loaded(), [28, 24], [26, 26]),
    ("Last Man Standing", "A 1", {}, Loaded(), [30, 26], [26, 26]),
    ("Hunter's Upbringing", "A 1f", {}, Loaded(), [26, 25], [26, 27]),
]
# As above, when foe 1 attacks after A has waited.
DEFENDING = [
    ("Final Gambit", "A 1", {"vit": 4}, Loaded(), [0, 26], [0, 30]),
    ("Unyielding", "A 1", {}, Loaded(), [30, 26], [26, 26]),
    ("Slippery", "A 1", {}, Loaded(69), [30, 26], [26, 26]),
    ("Desert Guardian", "As 1", {}, Loaded(59), [30, 26], [26, 26]),
    ("Altitude Conditioning", "Am 1", {}, Loaded(), [30, 26], [28, 26]),
    ("Untethered", "A 1", {"holds": "Torch"}, Loaded(66), [30, 30], [26, 30]),
    ("Close Encounter", "A 1", {"holds": "Bronze Sling*"}, Loaded(), [26, 29], [26, 30]),
    ("Mystic Vigor", "A 1", {"vit": 10, "rounds": 1}, Loaded(), [9, 26], [6, 26]),
]
COLUMNS = ("trait", "drawing", "particulars", "dice", "with_it", "without")


def duel(drawing, traits, holds=SWORD, rounds=0, **particulars):
    foe = who(SWORD, flags={"monster": True})
    return Field(drawing, A=who(holds, traits=traits, **particulars), foe1=foe).next_phase(2 * rounds)


@covers(*(row[0] for row in ATTACKING))
@pytest.mark.parametrize(COLUMNS, ATTACKING, ids=[row[0] for row in ATTACKING])
def test_a_trait_changes_its_holders_attack(trait, drawing, particulars, dice, with_it, without):
    fights = [
        duel(drawing, traits, **particulars).do("A", attack("1"), dice=dice) for traits in ([trait], [])
    ]
    assert [field.vit("A1") for field in fights] == [with_it, without]


@covers(*(row[0] for row in DEFENDING))
@pytest.mark.parametrize(COLUMNS, DEFENDING, ids=[row[0] for row in DEFENDING])
def test_a_trait_changes_its_holders_defence(trait, drawing, particulars, dice, with_it, without):
    fields = [duel(drawing, traits, **particulars).next_phase() for traits in ([trait], [])]
    assert [field.do("1", attack("A"), dice=dice).vit("A1") for field in fields] == [with_it, without]


@pytest.mark.parametrize(
    ("trait", "drawing", "ally"),
    [("Last Man Standing", "B . A 1", who()), ("Bodyguard", "B A 1", who(ranks={"theurgy": "D"}))],
)
def test_a_trait_that_needs_the_right_company_does_nothing_in_the_wrong(trait, drawing, ally):
    field = Field(drawing, A=who(SWORD, traits=[trait]), B=ally, foe1=who(SWORD))
    assert field.do("A", attack("1")).vit("A1") == [26, 26]


@covers("Daunt")
@pytest.mark.parametrize(("drawing", "vit"), [("A 1 . 2", 30), ("A 1 . . 2", 26)])
def test_daunt_reaches_three_tiles_whoever_is_attacked(drawing, vit):
    field = Field(drawing, A=who(SWORD), foe2=who(traits=["Daunt"]))
    assert field.do("A", attack("1"), dice=Loaded(71))["1"].vit == vit


@covers("Inspirational")
@pytest.mark.parametrize(("drawing", "vit"), [("B . . A 1", 26), ("B . . . A 1", 30)])
def test_an_inspirational_wait_comes_first_and_reaches_three_tiles(drawing, vit):
    field = Field(drawing, A=who(SWORD), B=who(traits=["Inspirational"]))
    step = resolve_phase(field.battle, BOOK, [Order("A", (attack("1"),))], Loaded(90))
    assert field.take(step)["1"].vit == vit


@covers("Momentum")
@pytest.mark.parametrize(
    ("drawing", "tile", "vit"), [("A . . . . 1", "A-5", 24), ("A 1 . / . . .", "A-3", 26)]
)
def test_momentum_counts_the_distance_closed_and_not_the_tiles_walked(drawing, tile, vit):
    assert Field(drawing, A=who(SWORD, traits=["Momentum"])).do("A", go(tile), attack("1"))["1"].vit == vit


@covers("Proper Incentive")
@pytest.mark.parametrize(("die", "vit"), [(5, 18), (6, 26)])
def test_proper_incentive_counts_every_purse_and_the_chest(die, vit):
    field = Field("B A 1", A=who(SWORD, traits=["Proper Incentive"], aurums=300), B=who(aurums=500))
    field.battle = replace(field.battle, chest=250)
    assert field.do("A", attack("1"), dice=Loaded(crit=die))["1"].vit == vit


@covers("Revenge")
def test_revenge_rouses_only_an_adjacent_ally_for_one_turn():
    avenger = who(traits=["Revenge"])
    field = (
        Field("C B A 1", A=who(vit=1), B=avenger, C=avenger, foe1=who(SWORD))
        .next_phase()
        .do("1", attack("A"))
    )
    assert [field.next_phase().numbers("B").stats["MGT"], field.numbers("C").stats["MGT"]] == [2, 0]
    assert field.next_phase()["B"].statuses == ()


@covers("Fear of the Gods")
@pytest.mark.parametrize(("die", "movement"), [(5, [0, 0, 6]), (6, [6, 6, 6])])
def test_a_spells_crit_roots_the_foes_within_three(die, movement):
    field = Field("A 1 . . 2 3", A=who("Flame", traits=["Fear of the Gods"], SKI=10))
    field.do("A", attack("1"), dice=Loaded(crit=die)).next_phase()
    assert [field.numbers(mark).movement.value for mark in "123"] == movement


@covers("Dangerous Sorcery")
def test_dangerous_sorcery_splashes_everyone_beside_the_target_once():
    field = Field("A 1 2 / . B 3", A=who("Flame", traits=["Dangerous Sorcery"], SPD=9))
    assert field.do("A", attack("1")).vit("1A2B3") == [24, 28, 28, 28, 30]


@covers("Hastened Spell")
@pytest.mark.parametrize(("die", "vit"), [(70, 24), (71, 30)])
def test_a_hastened_spell_is_quicker_and_less_sure(die, vit):
    field = Field("A 1", A=who("Flame", traits=["Hastened Spell"], SPD=4))
    assert field.do("A", attack("1"), dice=Loaded(die))["1"].vit == vit


@covers("Quick Learner")
@pytest.mark.parametrize(("die", "points"), [(25, 2), (26, 1)])
def test_a_quick_learner_may_gain_two_weapon_xp_by_a_cast(die, points):
    field = Field("A", A=who("Phase", traits=["Quick Learner"])).do("A", cast(), dice=Loaded(die))
    assert field["A"].character.weapon_xp == {"mysticism": points}


@covers("Communal Healing")
def test_communal_healing_returns_a_quarter():
    field = Field("A B", A=who("Heal", traits=["Communal Healing"], SRT=5, vit=9), B=who(vit=1))
    assert field.do("A", cast("B")).vit("AB") == [12, 13]


@covers("Divine Speaker", "Arcane Wordsmith")
@pytest.mark.parametrize(("trait", "spell"), [("Divine Speaker", "Shine"), ("Arcane Wordsmith", "Flame")])
def test_a_trait_opens_a_school_at_rank_e(trait, spell):
    with pytest.raises(Refusal, match="needs a rank"):
        Field("A 1", A=who(spell, ranks={})).do("A", attack("1"))
    field = Field("A 1", A=who(spell, ranks={}, traits=[trait], SRT=6, MND=5))
    assert field.do("A", attack("1"))["1"].vit == 25


@covers("Provoke", "Shade")
@pytest.mark.parametrize(
    ("trait", "holder", "target"),
    [("Provoke", "A", "A"), ("Provoke", "B", "B"), ("Shade", "A", "B"), ("Shade", "B", "A")],
)
def test_suggested_orders_mind_provoke_and_shade(trait, holder, target):
    field = Field("A 1 B", foe1=who(SWORD), **{holder: who(traits=[trait])}).next_phase()
    assert suggest(field.battle, BOOK)[0].actions == (attack(target),)
