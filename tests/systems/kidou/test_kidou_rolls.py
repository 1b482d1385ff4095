from fractions import Fraction

import pytest

from akkad.rules.refusal import Refusal
from akkad.systems.kidou.derived import hp
from akkad.systems.kidou.health import CoupDeGrace, FaceCoupDeGrace, Heal, PassTurns, TakeWounds
from akkad.systems.kidou.rolls import (
    Concentrate,
    Disarm,
    Dodge,
    KeepWeapon,
    Missile,
    RecoverWeapon,
    Resist,
    Source,
    SuggestWounds,
    Throw,
)
from tests.characters import Scripted
from tests.systems.cast import Recording, reaper


def test_dodge_dice_count_8_9_and_10():
    outcome = Dodge(effective_def=6).make(reaper(EVA=4), Scripted(7, 8, 10, 1))
    assert outcome.telling == ("4d10 (7, 8, 10, 1): 2 at 8 or more.", "Effective DEF 6 + Dodge 2 = 8.")


def test_each_dodge_die_has_a_30_percent_chance_and_its_own_purpose():
    shares = [chance.share for chance in Dodge().odds(reaper(EVA=2)).chances]
    assert shares == [Fraction(49, 100), Fraction(42, 100), Fraction(9, 100)]
    Dodge().make(reaper(EVA=2), dice := Recording())
    assert dice.asked == [(10, "dodge/die 1"), (10, "dodge/die 2")]


def test_there_is_no_dodge_without_evade():
    with pytest.raises(Refusal, match="Spend a skill point on Evade"):
        Dodge().odds(reaper())


@pytest.mark.parametrize(
    ("level", "wounds", "result"),
    [(7, 99, "Spell holds"), (8, 10, "Spell holds"), (8, 11, "Spell fails"), (8, 0, "Spell holds")],
)
def test_a_spell_at_con_plus_mind_or_above_needs_concentration_to_beat_the_wounds(level, wounds, result):
    assert Concentrate(level, wounds, effective_mind=9).resolve(reaper(CON=2)).result == result


@pytest.mark.parametrize(
    ("att_roll", "level", "on_purpose", "disarmed"),
    [
        (8, 1, True, False),
        (11, 3, False, True),
        (11, 4, False, False),
        (11, 4, True, True),
        (11, 5, True, False),
    ],
)
def test_disarming_needs_a_margin_of_the_foes_level(att_roll, level, on_purpose, disarmed):
    outcome = Disarm(att_roll, 1, 9, level, on_purpose).resolve(reaper(DIS=2))
    assert (outcome.result == "Foe disarmed") is disarmed


def test_a_disarming_attack_shows_its_arithmetic():
    assert Disarm(11, 1, 9, 4, on_purpose=True).resolve(reaper(DIS=2)).telling == (
        "Disarm 2 + ATT roll 11 = 13 against Disarm 1 + DEF roll 9 = 10.",
        "A disarming attack deals no damage.",
        "The margin of 3 × 1.5 = 4 (rounded down) reaches the defender's level of 4.",
    )


def test_a_dropped_weapon_stays_down_until_it_is_recovered():
    assert not KeepWeapon(5, 0, 7).resolve(reaper(DIS=1, level=2)).after.disarmed
    bare = KeepWeapon(5, 0, 8).resolve(reaper(DIS=1, level=2)).after
    with pytest.raises(Refusal, match="already disarmed"):
        Throw(0, Missile.MELEE).resolve(bare)
    assert not RecoverWeapon().resolve(bare).after.disarmed


def test_resist_must_beat_the_foes_score():
    assert Resist(7, 8).resolve(reaper(RES=2)).result == "Resisted"
    tie = Resist(7, 9, Source.SPELL).resolve(reaper(RES=2))
    assert tie.result == "Afflicted"
    assert tie.telling[0] == "Resist 2 + DEF roll 7 = 9 does not beat the foe's Mind 9."


def test_throw_replaces_strength_even_when_lower_and_costs_the_weapon():
    knife = Throw(3).resolve(reaper(THR=1))
    assert (knife.result, knife.amount, knife.after.disarmed) == ("Weapon lost", 1, False)
    assert knife.telling[-1] == "Hit or miss, the weapon is lost."
    sword = Throw(3, Missile.MELEE).resolve(reaper())
    assert (sword.after.disarmed, "the thrower is disarmed" in sword.telling[-1]) == (True, True)


def test_suggested_wounds_are_never_negative():
    assert [SuggestWounds(att, 9).resolve(reaper()).amount for att in (14, 4)] == [5, 0]


@pytest.mark.parametrize(
    ("before", "wounds", "def_roll", "result", "after", "turns"),
    [
        (36, 35, 0, "Wounded", 1, 0),
        (10, 12, 10, "Survives", 1, 0),
        (10, 12, 9, "Unconscious", 0, 11),
        (1, 1, 50, "Unconscious", 0, 11),
        (10, 17, 0, "Unconscious", 0, 11),
        (10, 18, 0, "Mortally wounded", 0, 5),
        (10, 18, 16, "Survives", 1, 0),
    ],
)
def test_wounds_test_survive_and_then_the_mortal_wound(before, wounds, def_roll, result, after, turns):
    outcome = TakeWounds(wounds, def_roll).resolve(reaper(SRV=3, wounds=36 - before))
    assert (outcome.result, hp(outcome.after).left, outcome.after.turns_left) == (result, after, turns)


def test_a_mortal_wound_must_come_from_one_attack():
    assert TakeWounds(40, 0, last_blow=17).resolve(reaper()).result == "Unconscious"
    with pytest.raises(Refusal, match="cannot deal more than the turn's 40"):
        TakeWounds(40, 0, last_blow=41).resolve(reaper())


def test_a_hollow_is_slain_at_0_hp():
    assert TakeWounds(5, 0).resolve(reaper(hollow=True, wounds=33)).result == "Slain"


def test_the_unconscious_cannot_act_and_revive_with_1_hp_after_their_turns():
    down = PassTurns(11).resolve(TakeWounds(5, 0).resolve(reaper(wounds=33)).after).after
    with pytest.raises(Refusal, match="is unconscious"):
        Throw(0).resolve(down)
    assert PassTurns().resolve(down).after == reaper(wounds=35)


def test_a_mortal_wound_slays_even_when_revival_would_come_first_unless_healed():
    dying = TakeWounds(36, 0).resolve(reaper(SRV=12)).after
    assert PassTurns(13).resolve(dying).result == "Mortally wounded"
    assert PassTurns(14).resolve(dying).result == "Slain"
    assert Heal(4).resolve(dying).after == reaper(SRV=12, wounds=32)


def test_healing_stops_at_full():
    assert Heal(99).resolve(reaper(wounds=3)).after == reaper()


def test_a_coup_de_grace_must_beat_survive_and_the_def_roll():
    assert [CoupDeGrace(att, 2, 7).resolve(reaper()).result for att in (9, 10)] == ["Foe lives", "Foe slain"]
    down = TakeWounds(36, 0).resolve(reaper(SRV=2)).after
    assert [FaceCoupDeGrace(att, 7).resolve(down).result for att in (9, 10)] == ["Lives", "Slain"]
    with pytest.raises(Refusal, match="needs an unconscious target"):
        FaceCoupDeGrace(99, 0).resolve(reaper())


def test_the_mortally_wounded_are_not_advised_to_wait():
    dying = TakeWounds(36, 0).resolve(reaper(EVA=1)).after
    with pytest.raises(Refusal, match=r"mortally wounded\. Heal them within 2 turns\.$"):  # 2 + Survive 0
        Dodge().odds(dying)


def test_one_dodge_die_averages_three_tenths():
    assert Dodge().odds(reaper(EVA=1)).notes == ("The average of 1d10 is +0.3.",)
