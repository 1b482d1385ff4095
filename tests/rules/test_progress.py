from dataclasses import replace
from fractions import Fraction
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

from akkad.rules.dice import BlankDice
from akkad.rules.house_rules import HouseRules
from akkad.rules.levels import gain_xp
from akkad.rules.mastery import gain_weapon_xp, rank_in
from akkad.rules.outlook import expected_gains, outlooks
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK, rulebook
from akkad.rules.terms import Mastery
from tests.characters import ALICIA, GERICHT, Scripted, character, seven


def test_alicias_second_level_gives_vit_ski_and_luk():
    alicia = gain_xp(character(ALICIA, xp=52), BOOK, 48, Scripted(12, 71, 40, 88, 29, 63, 45))
    assert (alicia.level, alicia.xp, alicia.stats) == (2, 0, seven(21, 6, 7, 10, 0, 0, 4))


def test_99_xp_rolls_nothing_and_250_rolls_two_levels():
    assert gain_xp(character(ALICIA), BOOK, 99, Scripted()).level == 1
    alicia = gain_xp(character(ALICIA), BOOK, 250, Scripted(*[100] * 14))
    assert (alicia.level, alicia.xp, alicia.stats) == (3, 50, ALICIA["stats"])


@pytest.mark.parametrize(("rate", "die", "gain"), [(130, 30, 2), (130, 31, 1), (100, 1, 1), (200, 100, 2)])
def test_growth_past_100_is_a_sure_point_and_a_roll(rate, die, gain):
    alicia = gain_xp(character(ALICIA, growths={"VIT": rate}), BOOK, 100, Scripted(die, *[100] * 6))
    assert alicia.stats["VIT"] == 20 + gain


def test_a_level_cap_stops_xp_short_of_the_next_level():
    alicia = gain_xp(character(ALICIA), rulebook(house=HouseRules(level_cap=2)), 350, BlankDice())
    assert (alicia.level, alicia.xp) == (2, 99)


@pytest.mark.parametrize(
    ("amount", "rank", "left"),
    [(29, "E", 29), (30, "D", 0), (75, "C", 5), (294, "A", 99), (295, "S", 0), (400, "S", 0)],
)
def test_weapon_xp_carries_over_from_rank_to_rank(amount, rank, left):
    who = gain_weapon_xp(character(GERICHT), BOOK, Mastery.AXES, amount)
    assert (who.ranks["axes"], who.weapon_xp["axes"]) == (rank, left)


def test_an_unranked_school_gains_nothing():
    with pytest.raises(Refusal, match="Theurgy has no rank"):
        gain_weapon_xp(character(GERICHT), BOOK, Mastery.THEURGY, 1)


def test_a_school_that_a_trait_opened_lapses_without_it_and_keeps_its_progress():
    speaker = gain_weapon_xp(character(GERICHT, traits=["Divine Speaker"]), BOOK, Mastery.THEURGY, 33)
    assert rank_in(speaker, BOOK, Mastery.THEURGY) == "D"
    assert rank_in(replace(speaker, traits=()), BOOK, Mastery.THEURGY) is None
    assert speaker.weapon_xp["theurgy"] == 3


def test_gericht_expects_25_and_a_half_vit_at_level_20():
    vit = outlooks(character(GERICHT), BOOK)[0]
    # Of 19 fair coins, 6 or fewer come up 8.4% of the time and 7 or fewer 18%.
    assert (vit.start, vit.expected[-1].mean, vit.expected[-1].low, vit.expected[-1].high) == (16, 9.5, 7, 12)


@given(rate=st.integers(0, 250), levels=st.integers(1, 19))
def test_the_likely_range_is_the_binomials_tenth_and_ninetieth_percentile(rate, levels):
    chance, sure = Fraction(rate % 100, 100), rate // 100 * levels

    def at_most(gain):
        return sum(comb(levels, k) * chance**k * (1 - chance) ** (levels - k) for k in range(gain - sure + 1))

    last = expected_gains((rate,) * levels)[-1]
    assert at_most(last.low - 1) < Fraction(1, 10) <= at_most(last.low)
    assert at_most(last.high - 1) < Fraction(9, 10) <= at_most(last.high)


def test_the_curve_starts_from_the_first_level_however_the_dice_fell():
    alicia = gain_xp(character(ALICIA), BOOK, 100, Scripted(12, 71, 40, 88, 29, 63, 45))
    vit = outlooks(alicia, BOOK)[0]
    assert (vit.start, vit.rolled, len(vit.expected)) == (20, (0, 1), 20)
