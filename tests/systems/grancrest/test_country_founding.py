from collections import Counter
from dataclasses import replace
from itertools import product

import pytest
from pydantic import TypeAdapter

from akkad.rules.refusal import Refusal
from akkad.systems.grancrest import founding
from akkad.systems.grancrest.changes import changes
from akkad.systems.grancrest.country import Command, Country, Feature, Holding, Stage
from akkad.systems.grancrest.holdings import hand_over, stacks, with_artifacts
from akkad.systems.grancrest.resources import resource, spending
from akkad.systems.grancrest.tables import PEERAGE, Resource
from akkad.systems.grancrest.verdict import check
from tests.systems.grancrest.countries import altirk, founded

FOOD, HORSES = Resource.FOOD, Resource.HORSES
POTION = Holding("Healing Potion", "Theo")


class Faces:
    def __init__(self, *faces):
        self.faces, self.purposes = list(faces), []

    def roll(self, sides, purpose):
        self.purposes.append(purpose)
        return self.faces.pop(0)


def test_a_rank_gives_two_rolls_and_one_more_for_every_five_levels():
    assert [founding.at_rank(Country(), rank).rolls_earned for rank in PEERAGE] == [
        2,
        3,
        4,
        8,
        12,
        22,
        42,
        62,
    ]


def test_three_dice_pick_the_category_the_half_and_the_row():
    rolled = founding.roll_characteristics(Country(), Faces(1, 3, 4, 3, 4, 5))
    assert rolled.features == (Feature("Plains"), Feature("Exile"))


def test_all_72_characteristics_are_equally_likely():
    one_due = Country(features=(Feature("Plains"),))
    counts = Counter(
        founding.roll_characteristics(one_due, Faces(*faces)).features[1].name
        for faces in product(range(1, 7), repeat=3)
    )
    assert (len(counts), set(counts.values())) == (72, {3})


def test_nothing_is_rolled_twice():
    with pytest.raises(Refusal, match="All 2 characteristics are rolled"):
        founding.roll_characteristics(altirk(), Faces())


def test_a_resource_lists_its_parts_and_duplicates_stack():
    country = altirk(
        features=(Feature("Plains"), Feature("Refugees"), Feature("Plains"), Feature("Uncharted", (FOOD,))),
        supports={"Technological Support: Food": 2, "Technological Support: Mining": 1},
        points={FOOD: 4},
    )
    assert resource(country, FOOD).parts == (
        ("Base", 1),
        ("Plains ×2", 2),
        ("Refugees", -2),
        ("Uncharted", 3),
        ("Technological Support: Food", 2),
        ("Free points", 4),
    )


def test_a_resource_may_be_negative():
    assert resource(altirk(features=(Feature("Refugees"),) * 2), FOOD).value == 1 - 2 - 2


def test_a_blank_barony_lists_all_that_is_left_to_do():
    assert check(founding.at_rank(Country(), "Baron")).to_do == [
        "Name the country.",
        "Name the Lord who rules it.",
        "Roll 3 characteristics.",
        "Place 4 free points among the resources.",
    ]


@pytest.mark.parametrize(
    ("chosen", "ready"), [((), False), ((FOOD,), False), ((FOOD, FOOD), False), ((FOOD, HORSES), True)]
)
def test_an_exile_needs_two_different_resources(chosen, ready):
    assert check(altirk(features=(Feature("Plains"), Feature("Exile", chosen)))).is_ready == ready


def test_supports_and_artifacts_may_cost_exactly_the_support_count():
    country = altirk(supports={"Artifact Possession": 1}, artifacts=(POTION,) * 5)
    assert spending(country).parts == (("Artifact Possession 1", 500), ("Healing Potion ×5", 500))
    assert check(country).is_ready


@pytest.mark.parametrize(
    ("broken", "problem"),
    [
        ({"supports": {"Reserve Supplies": 3}, "support_count": 2900}, "cost 100 more than"),
        ({"points": {FOOD: 1}}, "has 0 free points. Take back 1."),
        ({"artifacts": (POTION,)}, "needs Artifact Possession 1"),
        ({"supports": {"Artifact Possession": 2}, "artifacts": (Holding("Mailcrusher"),)}, "Possession 3"),
        ({"supports": {"Artifact Possession": 1}, "artifacts": (POTION,) * 11}, "may hold 10"),
        (
            {"supports": {"Elite Forces": 1}, "elite": ("Level 1 Militia", "Level 1 Cavalry")},
            "1 elite force too",
        ),
        ({"supports": {"High Quality Arms": 1}, "fine_arms": ("Sword", "Mail")}, "1 fine piece too many"),
    ],
)
def test_a_broken_rule_is_named(broken, problem):
    [found] = check(altirk(**{"support_count": 9000} | broken)).problems
    assert problem in found


@pytest.mark.parametrize(
    ("country", "warning"),
    [
        (founding.at_rank(Country(), "Count"), "no higher than Viscount"),
        (founded(supports={"Artifact Possession": 4}, artifacts=(POTION,)), "buys nothing"),
        (founded(supports={"Elite Forces": 1}, elite=("Level 2 Archers",)), "cannot raise that force"),
        (
            founded(supports={"Artifact Possession": 2}, artifacts=(Holding("Magical Focus", "Theo"),)),
            "category",
        ),
    ],
)
def test_what_is_legal_but_unwise_gets_a_warning(country, warning):
    verdict = check(country)
    assert (verdict.problems, len(verdict.warnings)) == ([], 1)
    assert warning in verdict.warnings[0]


def test_a_viscount_is_not_warned():
    assert check(founding.at_rank(Country(), "Viscount")).warnings == []


def test_a_country_is_submitted_sent_back_and_approved():
    returned = founding.send_back(founding.submit(altirk()), "Too many horses")
    assert (returned.stage, returned.comment) == (Stage.RETURNED, "Too many horses")
    assert founding.approve(founding.submit(returned)) == altirk(stage=Stage.FOUNDED)


@pytest.mark.parametrize(
    ("step", "refusal"),
    [
        (lambda: founding.submit(altirk(lord="")), "Name the Lord"),
        (lambda: founding.submit(founded()), "already founded"),
        (lambda: founding.approve(altirk()), "not waiting"),
        (lambda: founding.withdraw(founded()), "not waiting"),
        (lambda: founding.approve(altirk(stage=Stage.SUBMITTED, level=2)), "Place 1 free point"),
        (lambda: founding.send_back(founding.submit(altirk()), ""), "Write a comment"),
        (lambda: founding.revise(founding.submit(altirk()), altirk(), by_gm=False), "Withdraw it"),
        (lambda: founding.at_rank(altirk(), "King"), "Choose a peer rank"),
        (lambda: founding.resize(altirk(), 0, 1000), "from 1 to 500"),
    ],
)
def test_a_step_out_of_turn_is_refused(step, refusal):
    with pytest.raises(Refusal, match=refusal):
        step()


def test_growth_brings_a_point_a_level_a_fresh_roll_every_fifth_and_the_rank_of_the_table():
    assert founding.resize(founded(), 4, 4000).rank.name == "Knight"
    grown, dice = founding.resize(founded(), 5, 4500), Faces(6, 6, 6)
    assert (grown.rank.name, check(grown).points.left, grown.support_count) == ("Baron", 4, 4500)
    assert founding.roll_characteristics(grown, dice).features[2] == Feature("Carefree")
    assert dice.purposes[0] == "characteristic 3/category"


def test_shrinking_drops_the_last_roll_but_never_leaves_a_founded_country_overspent():
    barony = founded(level=5, features=(*altirk().features, Feature("Craft")), points={FOOD: 3})
    assert founding.resize(barony, 4, 1000).features == altirk().features
    with pytest.raises(Refusal, match="Take back 1"):
        founding.resize(barony, 3, 1000)


def test_after_founding_players_spend_what_is_left_and_only_the_gm_takes_back():
    before = founded(supports={"Symbol of Trust": 2})
    more, less = (replace(before, supports={"Symbol of Trust": level}) for level in (3, 1))
    assert founding.revise(before, more, by_gm=False) == more
    assert founding.revise(before, less, by_gm=True) == less
    with pytest.raises(Refusal, match="only the GM can take back Symbol of Trust"):
        founding.revise(before, less, by_gm=False)
    with pytest.raises(Refusal, match="Take back 1"):
        founding.revise(before, replace(before, points={FOOD: 1}), by_gm=True)


def test_artifacts_that_nobody_carries_are_given_up_first():
    country = altirk(artifacts=(Holding("Healing Potion"), POTION))
    assert with_artifacts(country, {"Healing Potion": 1, "Crestblade": 1}).artifacts == (
        POTION,
        Holding("Crestblade"),
    )


def test_unused_artifacts_are_handed_over_first_and_join_the_stack_of_a_name_in_another_case():
    siluca = Holding("Healing Potion", "Siluca")
    country = altirk(artifacts=(replace(POTION, used=True), POTION, siluca))
    handed = stacks(hand_over(country, POTION, 1, "siluca"))
    assert [(stack.holding, stack.count, stack.unused) for stack in handed] == [
        (POTION, 1, 0),
        (siluca, 2, 2),
    ]
    with pytest.raises(Refusal, match="from 1 to 2"):
        hand_over(country, POTION, 3, "Siluca")


def test_only_the_gm_changes_the_category_of_a_focus():
    focus = Holding("Magical Focus", "Siluca", "Elemental")
    country = founded(supports={"Artifact Possession": 2}, artifacts=(focus,))
    with pytest.raises(Refusal, match="the choice for Magical Focus"):
        founding.revise(country, hand_over(country, focus, 1, "Siluca", "Life"), by_gm=False)


def test_changes_are_told_line_by_line():
    before = altirk(supports={"Elite Forces": 1})
    assert changes(before, altirk(lord="Siluca", artifacts=(POTION,) * 2)) == [
        "Lord: Theo → Siluca",
        "Healing Potion: 2",
        "Healing Potion, carried by: Theo ×2",
        "Elite Forces: 1 → none",
    ]


def test_a_country_survives_json():
    country = founded(
        features=(Feature("Exile", (FOOD, HORSES)),),
        points={FOOD: 2},
        artifacts=(POTION,),
        commands={"Level 1 Militia": Command("Theo", 1)},
        exchange={FOOD: -1, HORSES: 1},
    )
    adapter = TypeAdapter(Country)
    assert adapter.validate_json(adapter.dump_json(country)) == country
    assert adapter.dump_python(country, mode="json")["format"] == 1
