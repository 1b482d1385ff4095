import pytest

from akkad.rules.refusal import Refusal
from akkad.systems.kidou.character import Art, Skill, Stat, blank_character
from akkad.systems.kidou.creation import check
from akkad.systems.kidou.derived import budgets, derived, hp, standing
from akkad.systems.kidou.results import Learn, Pump, RaiseSkill, RaiseStat, Result
from tests.systems.cast import messages, reaper


def left(character):
    return [budget.left for budget in budgets(character).values()]


def test_a_new_character_has_20_lp_for_three_stats_and_1_sp_for_six_skills():
    blank = blank_character()
    assert (left(blank), len(blank.stats), len(blank.skills)) == ([20, 1], 3, 6)


def test_hp_is_four_for_endurance_and_two_for_mind():
    assert derived(reaper(END=7, MND=3))["Max HP"].parts == (("Endurance × 4", 28), ("Mind × 2", 6))


@pytest.mark.parametrize(("mind", "level"), [(0, 1), (14, 1), (15, 2), (29, 2), (30, 3)])
def test_kidou_level_rises_with_each_15_mind(mind, level):
    assert derived(reaper(MND=mind))["Kidou Level"].value == level


@pytest.mark.parametrize(("survive", "turns"), [(0, 12), (1, 12), (3, 11), (29, 3), (30, 2), (40, 2)])
def test_revival_rounds_up_and_takes_at_least_two_turns(survive, turns):
    assert derived(reaper(SRV=survive))["Turns to revive"].value == turns


def test_every_problem_is_listed_with_its_fix():
    assert messages(check(reaper(STR=23, END=0, MND=0, CON=1, DIS=1, xp=5)).problems) == [
        "Take back 3 level points: you have spent 23 of 20.",
        "Take back 1 skill point: you have spent 2 of 1.",
        "You have no HP. Put at least 1 point in Endurance or Mind.",
        "Start at level 1 with no experience, or ask the GM to allow a later start.",
    ]


def test_points_may_be_kept_for_later():
    verdict = check(reaper(STR=5, EVA=1))
    assert verdict.legal
    assert messages(verdict.warnings) == ["You have 3 level points left, to spend now or keep for later."]


def test_each_100_exp_gives_2_lp_and_1_sp_and_the_rest_carries():
    after, told = Result(xp=190).apply(reaper(EVA=1, xp=40))
    assert (after.level, after.xp, left(after)) == (3, 30, [4, 2])
    assert told == ["gains 190 EXP and reaches level 3"]


def test_exp_past_the_highest_level_is_reported_lost():
    after, told = Result(xp=150).apply(reaper(level=200))
    assert (after.level, after.xp, told) == (200, 99, ["gains 150 EXP (51 EXP is lost to the level cap)"])


def test_more_endurance_adds_current_hp_but_wakes_nobody():
    assert hp(RaiseStat(Stat.END, 2).apply(reaper(level=2, wounds=10))[0]).left == 26 + 8
    down = Result(hp=-50).apply(reaper(level=2))[0]
    assert hp(RaiseStat(Stat.END, 2).apply(down)[0]).left == 0


def test_points_that_are_not_there_cannot_be_spent():
    with pytest.raises(Refusal, match="takes 3 level points, with 2 left"):
        RaiseStat(Stat.STR, 3).apply(reaper(level=2))
    skilled = RaiseSkill(Skill.THR).apply(reaper())[0]
    with pytest.raises(Refusal, match="takes 1 skill point, with 0 left"):
        RaiseSkill(Skill.THR).apply(skilled)


def test_spells_and_abilities_cost_the_lp_that_the_gm_sets():
    after, told = Learn("Flash Step", Art.ABILITY, cost=2).apply(reaper(level=4))
    assert told == ["spends 2 LP to learn Flash Step"]
    after, told = Pump("flash step", 3).apply(after)
    assert (left(after)[0], told) == (1, ["spends 3 LP to raise Flash Step to level 2"])


def test_a_spell_is_learned_once_and_is_not_pumpable():
    caster = Learn("Bind").apply(reaper())[0]
    with pytest.raises(Refusal, match="Bind is already known"):
        Learn("BIND").apply(caster)
    with pytest.raises(Refusal, match="Bind is a spell"):
        Pump("Bind", 0).apply(caster)
    with pytest.raises(Refusal, match=r"no ability or special attack called “Blind”\. Choose Bind"):
        Pump("Blind", 0).apply(caster)


def test_a_chapter_can_fell_and_revive():
    down, told = Result(hp=-40).apply(reaper())
    assert told == ["loses 36 HP (0/36)", "falls unconscious"]
    assert standing(down) == ["Level 1", "Unconscious: revives in 12 turns"]
    assert Result(xp=5).apply(down)[0].turns_left == 12
    assert Result(hp=5).apply(down) == (reaper(wounds=31), ["regains 5 HP (5/36)", "revives"])


def test_the_slain_are_awarded_nothing():
    with pytest.raises(Refusal, match="is slain"):
        Result(hp=5).apply(Result(hp=-36).apply(reaper(hollow=True))[0])
