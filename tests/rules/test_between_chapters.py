from dataclasses import replace

import pytest

from akkad.rules import commerce, levels, milestones, perks
from akkad.rules.character import Piece
from akkad.rules.derived import derive
from akkad.rules.fitting import try_on
from akkad.rules.homebrew import require_new_name
from akkad.rules.house_rules import HouseRules
from akkad.rules.mastery import gain_weapon_xp, rank_in
from akkad.rules.milestones import Choice
from akkad.rules.rebuild import rebuilt
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK, rulebook
from akkad.rules.terms import Mastery, Stat
from akkad.rules.throws import throw
from tests.characters import ALICIA, ENHEDU, GERICHT, Scripted, character, gear, seven


def test_a_purse_is_shown_in_the_largest_coins():
    assert commerce.coins(457) == {"gold": 4, "silver": 1, "bronze": 1, "copper": 2}


@pytest.mark.parametrize(
    ("name", "condition", "list_price", "cost"),
    [("Heal", 18, 250, 25), ("Seep", 8, 220, 44), ("Iron Short Sword", 29, 310, 11)],
)
def test_a_repair_costs_the_worn_share_rounded_up(name, condition, list_price, cost):
    assert commerce.repair_price(Piece("1", name, condition), BOOK, list_price) == cost


@pytest.mark.parametrize(
    ("condition", "paid", "pays"), [(10, 185, 92), (9, None, 83), (10, 60, 60), (0, 185, 0)]
)
def test_a_sale_pays_half_of_what_is_left_and_never_more_than_was_paid(condition, paid, pays):
    assert commerce.selling_price(Piece("1", "Leather & Hide", condition, paid=paid), BOOK, 185) == pays


def test_house_rates_scale_repairs_and_sales():
    book, half_worn = rulebook(house=HouseRules(repair_rate=50, sell_rate=100)), Piece("1", "Seep", 5)
    assert (commerce.repair_price(half_worn, book, 220), commerce.selling_price(half_worn, book, 220)) == (
        55,
        110,
    )


def test_a_consumable_is_never_repaired():
    hurt = character(ALICIA, gear=[{"name": "Vulnerary (3)", "condition": 1}])
    with pytest.raises(Refusal, match="cannot be repaired"):
        commerce.repair(hurt, BOOK, "1", 300)


def test_trying_on_heavy_armor_shows_its_price_in_speed():
    shifts = {
        shift.label: (shift.before, shift.after)
        for shift in try_on(character(ALICIA), BOOK, BOOK.gear["Heavy Armor"])
    }
    assert (shifts["DEF"], shifts["MVT"], shifts["Damage"]) == ((4, 10), (6, 5), (12, 12))


def test_a_perk_is_used_once_a_chapter():
    used = perks.use(character(ALICIA), perks.BARGAIN, 1)
    with pytest.raises(Refusal, match="used already"):
        perks.use(used, perks.BARGAIN, 1)
    assert perks.is_unused(used, perks.BARGAIN, 2)


def test_a_tome_of_15_takes_three_sessions_at_6_and_the_surplus_is_lost():
    writer, progress = character(GERICHT), []
    for _ in range(3):
        writer, finished = perks.muse(writer, BOOK, BOOK.gear["Bolt"])
        progress.append((writer.tomes, finished))
    assert progress == [({"Bolt": 6}, False), ({"Bolt": 12}, False), ({}, True)]


@pytest.mark.parametrize(
    ("who", "spell", "why"), [(ALICIA, "Bolt", "needs a rank"), (GERICHT, "Heal", "not a Mysticism")]
)
def test_a_tome_needs_a_mystic_and_a_mysticism_spell(who, spell, why):
    with pytest.raises(Refusal, match=why):
        perks.muse(character(who), BOOK, BOOK.gear[spell])


@pytest.mark.parametrize(
    ("dice", "found"), [((10,), None), ((9, 1), 100), ((9, 2), "Bronze "), ((1, 3), "Vulnerary (1)")]
)
def test_a_scavenger_with_3_luck_finds_something_on_9_or_less(dice, found):
    _, turned_up = perks.scavenge(character(ALICIA), BOOK, perks.Finds(), 1, Scripted(*dice))
    assert turned_up.name.startswith(found) if isinstance(found, str) else turned_up == found


def test_level_15_owes_three_picks_and_one_swap():
    veteran = character(ALICIA, level=15)
    assert (milestones.picks_owed(veteran), milestones.swaps_owed(veteran)) == ([5, 10, 15], [10])


def test_picking_mounted_puts_the_short_sword_away():
    rider, _ = milestones.pick(character(ALICIA, level=5), BOOK, 5, Choice("Mounted"))
    assert [piece.name for piece in rider.gear if piece.equipped] == ["Leather & Hide"]
    assert milestones.picks_owed(rider) == []


def test_untapped_potential_adds_its_20_growth():
    choice = Choice("Untapped Potential", growths={Stat.SPD: 15, Stat.LUK: 5})
    grown, _ = milestones.pick(character(GERICHT, level=5), BOOK, 5, choice)
    assert grown.growths == seven(50, 60, 45, 45, 25, 60, 35)


@pytest.mark.parametrize(
    ("choice", "why"),
    [
        (Choice("Hurricane"), "battle trait"),
        (Choice("Bargain"), "held already"),
        (Choice("Rally"), "seven stats"),
        (Choice("Graceful Savior"), "needs Mounted or Selfless Shield"),
        (Choice("Untapped Potential", growths={Stat.SPD: 25}), "not 25%"),
    ],
)
def test_a_pick_that_breaks_a_rule_says_which(choice, why):
    with pytest.raises(Refusal, match=why):
        milestones.pick(character(ALICIA, level=5), BOOK, 5, choice)


@pytest.mark.parametrize(
    ("given_up", "why"), [("Quick Learner", "never be swapped"), ("Mounted", "Graceful Savior needs")]
)
def test_a_swap_keeps_permanent_traits_and_prerequisites(given_up, why):
    veteran = character(GERICHT, level=10, traits=["Quick Learner", "Mounted", "Graceful Savior"])
    with pytest.raises(Refusal, match=why):
        milestones.swap(veteran, BOOK, 10, given_up, Choice("Hurricane"))


def test_one_prerequisite_can_be_swapped_for_the_other():
    veteran = character(GERICHT, level=10, traits=["Mounted", "Graceful Savior"])
    assert milestones.swap(veteran, BOOK, 10, "Mounted", Choice("Selfless Shield"))[0].has("Selfless Shield")


def test_swapping_out_deep_pockets_with_8_pieces_asks_which_3_go_to_the_store():
    laden = character(ALICIA, level=10, traits=["Deep Pockets"], gear=gear(*["Torch"] * 8))
    with pytest.raises(Refusal, match="Choose 3 pieces"):
        milestones.swap(laden, BOOK, 10, "Deep Pockets", Choice("Hurricane", to_store=["1", "1", "2"]))
    lighter, stored = milestones.swap(
        laden, BOOK, 10, "Deep Pockets", Choice("Hurricane", to_store=["1", "2", "8"])
    )
    assert (len(lighter.gear), [piece.id for piece in stored]) == (5, ["1", "2", "8"])


def test_swapped_out_traits_take_their_vit_and_their_school_but_not_its_weapon_xp():
    veteran = character(ALICIA, level=20, traits=["Indomitable", "Divine Speaker"])
    veteran = gain_weapon_xp(veteran, BOOK, Mastery.THEURGY, 12)
    veteran, _ = milestones.swap(veteran, BOOK, 10, "Indomitable", Choice("Hurricane"))
    veteran, _ = milestones.swap(veteran, BOOK, 20, "Divine Speaker", Choice("Feint"))
    assert derive(veteran, BOOK).vitality.value == 20
    assert (rank_in(veteran, BOOK, Mastery.THEURGY), veteran.weapon_xp["theurgy"]) == (None, 12)


def test_a_reroll_replaces_one_levels_gains():
    second = levels.level_up(character(ALICIA), Scripted(12, 71, 40, 88, 29, 63, 45))
    again = levels.reroll(second, 2, Scripted(99, 1, 99, 1, 99, 99, 99))
    assert again.stats == seven(20, 7, 6, 11, 0, 0, 3)


def test_a_rebuild_reads_the_same_dice_against_new_growths_and_keeps_what_was_earned():
    first = character(ALICIA)
    now = levels.gain_xp(first, BOOK, 130, Scripted(12, 71, 40, 88, 29, 63, 45))
    now = gain_weapon_xp(replace(now, aurums=77), BOOK, Mastery.BLADES, 60)
    after = rebuilt(now, first, character(ENHEDU), BOOK, Scripted())
    # Against 50/10/45/50/80/20/45 those dice raise VIT, SKI, SRT and LUK; 60 weapon XP from E is D and 30.
    assert after.stats == seven(19, 1, 6, 6, 12, 0, 5)
    assert (after.level, after.xp, after.aurums, after.ranks["blades"], after.weapon_xp["blades"]) == (
        2,
        30,
        77,
        "D",
        30,
    )
    assert [piece.name for piece in after.gear] == [piece.name for piece in first.gear]


@pytest.mark.parametrize("typed", ["2d6+1", " 2D6 + 1 ", "2 d 6+1", "1+2d6", "d6+d6+1", "２ｄ６＋１"])
def test_dice_are_read_as_people_write_them(typed):
    assert throw(typed, Scripted(3, 5)).total == 9


def test_a_throw_shows_its_working():
    assert throw("3d8−1d4", Scripted(8, 2, 5, 4)).working == "[8, 2, 5] − [4]"


@pytest.mark.parametrize("typed", ["", "six", "7", "2d", "2d6+", "2d6 1", "51d6", "0d6", "d1", "d1001"])
def test_what_is_not_a_roll_is_refused(typed):
    with pytest.raises(Refusal, match=r"(?i)roll"):
        throw(typed, Scripted(1, 1))


@pytest.mark.parametrize("name", ["flames", "IRON short-sword", "Short Sword", "bargain", "?!"])
def test_homebrew_cannot_take_a_name_that_reads_as_another(name):
    with pytest.raises(Refusal):
        require_new_name(BOOK, name)
