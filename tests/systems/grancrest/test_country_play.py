import pytest

from akkad.rules.refusal import Refusal
from akkad.systems.grancrest import play
from akkad.systems.grancrest.country import Holding
from akkad.systems.grancrest.forces import muster, supply
from akkad.systems.grancrest.holdings import with_artifacts
from akkad.systems.grancrest.tables import FORCES, Resource
from tests.systems.grancrest.countries import altirk, founded

FOOD, HORSES, FINANCES = Resource.FOOD, Resource.HORSES, Resource.FINANCES
CAVALRY = "Level 1 Cavalry"


def supplied(force, **held):
    return supply(FORCES[force], {name: held.get(name.lower(), 0) for name in Resource})


@pytest.mark.parametrize(
    ("force", "held", "is_enough"),
    [
        ("Level 1 Militia", {"food": -3, "finances": -1}, True),
        (CAVALRY, {"horses": 2, "food": 1, "finances": -1}, True),
        (CAVALRY, {"horses": 1, "food": 1, "finances": 2}, False),
        (CAVALRY, {"horses": 1, "food": 1, "finances": 3}, True),
        (CAVALRY, {"horses": 2, "food": -1, "finances": 5}, False),
        (CAVALRY, {"horses": 2, "food": -1, "finances": 6}, True),
        ("Level 1 Military Band", {"finances": 3}, False),
        ("Level 1 Military Band", {"finances": 4}, True),
        ("Level 2 Infantry", {"food": 9, "horses": 1, "mineral": 1}, False),
        ("Level 2 Infantry", {"food": 3, "mineral": 2}, True),
        ("Level 2 Infantry", {"food": 3, "finances": 2}, True),
        ("Level 2 Infantry", {"food": 2, "finances": 4}, False),
        ("Level 2 Infantry", {"food": 2, "finances": 5}, True),
    ],
)
def test_three_finances_stand_in_for_a_missing_point_and_cannot_count_twice(force, held, is_enough):
    assert supplied(force, **held).is_enough == is_enough


def test_a_force_says_how_it_is_supplied_or_why_it_is_not():
    assert supplied(CAVALRY, horses=1, food=1, finances=4).explanation == "3 Finances stand in for 1 Horses."
    assert (
        supplied("Level 1 Mercenaries", finances=1).explanation
        == "It takes 2 Finances, and the country has 1."
    )
    assert supplied(CAVALRY, finances=8).explanation == (
        "Short of 2 Horses and 1 Food. To make do would take 9 Finances, and the country has 8."
    )


def test_each_force_is_tested_alone_and_nothing_is_spent():
    assert [name for name, force in muster(altirk()).items() if not force.is_available] == [
        "Level 2 Shieldbearers",
        "Level 2 Armored Infantry",
        "Level 2 Archers",
        "Level 2 Military Band",
    ]


def test_an_elite_force_gains_hp_power_and_every_defence_but_internal():
    forces = muster(founded(elite=(CAVALRY,)))
    elite = forces[CAVALRY]
    assert (elite.hp.value, elite.power.value) == (20 + 5, 5 + 2)
    assert [amount.value for amount in elite.defense.values()] == [3 + 2, 1 + 2, 1 + 2, 0]
    assert forces["Level 2 Cavalry"].hp.value == 30


def test_an_ability_costs_morale_until_there_is_too_little():
    charged = play.use_ability(play.command(founded(), CAVALRY, "Theo", 3), CAVALRY)
    assert (muster(charged)[CAVALRY].leader, muster(charged)[CAVALRY].morale) == ("Theo", 1)
    with pytest.raises(Refusal, match="costs 2 morale"):
        play.use_ability(charged, CAVALRY)


def test_a_support_has_a_use_a_level_and_only_a_new_scenario_brings_them_back():
    country = founded(supports={"Symbol of Trust": 2})
    spent = play.use_support(play.use_support(country, "Symbol of Trust"), "Symbol of Trust")
    with pytest.raises(Refusal, match="no use left"):
        play.use_support(play.new_session(spent), "Symbol of Trust")
    assert play.in_chapter(spent, 1) == spent
    assert play.in_chapter(spent, 2).uses_left("Symbol of Trust") == 2


def test_a_carrier_drinks_their_own_potion_and_has_it_back_next_session():
    country = founded(artifacts=(Holding("Mana Potion", "Theo"), Holding("Mana Potion", "Siluca")))
    drunk = play.use_artifact(country, "Mana Potion", "Siluca")
    assert [held.used for held in drunk.artifacts] == [False, True]
    with pytest.raises(Refusal, match="Siluca has no Mana Potion left"):
        play.use_artifact(drunk, "Mana Potion", "Siluca")
    assert play.new_session(drunk) == country


def test_an_exchange_raises_a_force_for_one_session():
    country = founded(supports={"Resource Exchange": 1})
    traded = play.exchange(country, {HORSES: -1, FOOD: -1, Resource.TECHNOLOGY: 2})
    assert muster(traded)["Level 2 Military Band"].is_available
    assert play.new_session(traded) == country
    with pytest.raises(Refusal, match="exchange is made"):
        play.exchange(traded, {HORSES: -1, FOOD: 1})


@pytest.mark.parametrize(
    ("deed", "refusal"),
    [
        (lambda: play.exchange(founded(), {FOOD: 1, HORSES: -1}), "needs Resource Exchange"),
        (lambda: play.exchange(founded(supports={"Resource Exchange": 1}), {FOOD: 3, HORSES: -3}), "1 to 2"),
        (
            lambda: play.exchange(founded(supports={"Resource Exchange": 1}), {FOOD: 2, FINANCES: -1}),
            "the same",
        ),
        (lambda: play.use_support(founded(supports={"Elite Forces": 1}), "Elite Forces"), "that has uses"),
        (
            lambda: play.use_artifact(founded(artifacts=(Holding("Crestblade"),)), "Crestblade", ""),
            "consumable",
        ),
        (lambda: play.command(altirk(), CAVALRY, "Theo", 6), "not founded"),
        (lambda: play.command(founded(), CAVALRY, "Theo", 7), "from 0 to 6"),
        (lambda: play.command(founded(), "Level 2 Archers", "Theo", 5), "cannot raise"),
        (lambda: play.command(founded(), "Dragons", "Theo", 5), "Choose one"),
        (lambda: play.use_ability(founded(), "Level 1 Militia"), "no force ability"),
        (lambda: play.use_ability(founded(), CAVALRY), "a leader first"),
    ],
)
def test_what_the_rules_forbid_is_refused(deed, refusal):
    with pytest.raises(Refusal, match=refusal):
        deed()


def stocked():
    supports = {"Artifact Possession": 1, "Resource Exchange": 1, "Symbol of Trust": 2}
    return founded(
        supports=supports, artifacts=(Holding("Mana Potion", "Theo"), Holding("Mana Potion", "Siluca"))
    )


def test_going_back_a_chapter_brings_back_all_that_was_spent_in_it():
    spent = play.use_artifact(play.use_support(stocked(), "Symbol of Trust"), "Mana Potion", "Siluca")
    spent = play.exchange(spent, {FOOD: 1, HORSES: -1})
    assert play.in_chapter(play.in_chapter(spent, 2), 1) == spent


def test_what_was_spent_in_an_intermission_stays_spent_to_and_fro_and_counts_once():
    country = play.use_support(play.in_chapter(stocked(), 2), "Symbol of Trust")
    left = []
    for chapter in (1, 2, 1, 2, 3):
        country = play.in_chapter(country, chapter)
        left.append(country.uses_left("Symbol of Trust"))
    assert left == [1, 1, 1, 1, 2]


def test_a_lower_count_drops_the_used_first_and_then_those_that_nobody_carries():
    used, loose, carried = (
        Holding("Mana Potion", "Theo", used=True),
        Holding("Mana Potion"),
        Holding("Mana Potion", "Siluca"),
    )
    country = founded(artifacts=(used, loose, carried))
    assert [set(with_artifacts(country, {"Mana Potion": count}).artifacts) for count in (2, 1)] == [
        {loose, carried},
        {carried},
    ]
