import random
from collections import Counter

import pytest

from akkad.rules.catalogue import TRAITS
from akkad.rules.combat.forecast import forecast
from akkad.rules.combat.luck import two_dice_probability
from akkad.rules.combat.play import fight
from akkad.rules.combat.situation import Position
from akkad.rules.house_rules import HouseRules
from akkad.rules.rulebook import rulebook
from tests.rules.combat.arena import engage, unit

CHANCE_TRAITS = (
    "Alacrity",
    "Kink in the Armor",
    "The Black Word",
    "Riposte",
    "Focused Strike",
    "Dire Parry",
    "Silencer",
    "Miracle",
    "Feint",
)
WEAPONS = ("Bronze Sickle Sword", "Bronze Hand Axe", "Mancatcher", "Shine", "Seep", "Nosferatu", "Mend")


class Fair:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def roll(self, sides, purpose):
        return self.random.randint(1, sides)


def test_one_exchange_is_forecast_as_worked_by_hand():
    seen = forecast(engage(unit(vit=10), unit()))
    crit = 0.93 * 0.05
    assert seen.exact
    assert seen.defender.vit_left == pytest.approx({0: crit, 20: 0.93 - crit, 30: 0.07})
    assert seen.attacker.death == pytest.approx((1 - crit) * 0.93)
    assert seen.attacker.xp == pytest.approx(crit * 60 + (0.93 - crit) * 0.07 * 10 + 0.07 * 0.07 * 1)


def test_the_two_dice_chance_is_the_share_of_all_pairs():
    for chance in (1, 31, 49, 50, 51, 99):
        pairs = sum((a + b) // 2 <= chance for a in range(1, 101) for b in range(1, 101))
        assert two_dice_probability(chance) == pytest.approx(pairs / 10_000)


def random_unit(pick):
    weapon, others = pick.choice(WEAPONS), [trait.name for trait in TRAITS if trait.section == "battle"]
    stats = {stat: pick.randint(0, 14) for stat in ("MGT", "SKI", "SPD", "SRT", "MND", "LUK")}
    return unit(
        *{*pick.sample(CHANCE_TRAITS, 3), *pick.sample(others, 2)},
        holds=weapon,
        wears=["Leather & Hide"],
        left={weapon: pick.randint(1, 6), "Leather & Hide": pick.randint(1, 3)},
        vit=pick.randint(2, 30),
        level=pick.randint(1, 30),
        **stats,
    )


@pytest.mark.parametrize("seed", range(16))
def test_rolled_fights_agree_with_the_forecast(seed):
    pick, fights = random.Random(seed), 500
    book = rulebook(house=HouseRules(two_dice_hit=seed % 4 == 0))
    engagement = engage(random_unit(pick), random_unit(pick), book=book, defender=Position("forest"))
    seen, dice = forecast(engagement), Fair(seed)
    outcomes = [fight(engagement, dice).sides for _ in range(fights)]
    for prospect, rolled in zip((seen.attacker, seen.defender), zip(*outcomes, strict=True), strict=True):
        counts = Counter(side.fighter.vit for side in rolled)
        assert set(counts) <= set(prospect.vit_left)
        assert sum(prospect.vit_left.values()) == pytest.approx(1)
        for vit, chance in prospect.vit_left.items():
            assert abs(counts[vit] - fights * chance) <= 4 * abs(fights * chance * (1 - chance)) ** 0.5 + 1
        assert sum(side.earned.xp for side in rolled) / fights == pytest.approx(prospect.xp, abs=4)


def test_past_its_budget_the_forecast_is_a_close_estimate_and_says_so():
    brawler = {"level": 20, "VIT": 40, "wears": ["Leather & Hide"]}
    engagement = engage(unit(*CHANCE_TRAITS[:4], SPD=16, **brawler), unit(*CHANCE_TRAITS[:4], **brawler))
    exact, rough = forecast(engagement, with_xp=False), forecast(engagement, with_xp=False, budget=1000)
    assert (exact.exact, rough.exact) == (True, False)
    assert rough.defender.death == pytest.approx(exact.defender.death, abs=0.02)
    assert sum(rough.defender.vit_left.values()) == pytest.approx(1)
