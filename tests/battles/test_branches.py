"""A battle that is rewound, played on, and taken back to the play that was left."""

import pytest

from tests.battles.war import begin, desk, give, rule, state_of, to, url
from tests.company import press

# The bandit goes for Alicia, wherever she has moved.
YARD = "@ . . . . .\n. . . . . .\n. . . . . .\nEnemy B-6: Bandit, charge"


@pytest.fixture
def battle(gm, campaign, chapter, alicia):
    return begin(gm, campaign, alicia, text=YARD)


@pytest.fixture
def master(browse, gm):
    return browse(gm)


def waiting(client, battle):
    return [order.sentence for order in client.get(url(battle)).context["vantage"].orders]


def play_round_one(client, battle, sheet, tile):
    give(client, battle, sheet, to(tile))
    desk(client, battle)


def test_an_old_step_has_its_own_suggestions_and_orders_again(master, battle, alicia):
    play_round_one(master, battle, alicia, "A-2")
    first = waiting(master, battle)
    rule(master, battle, "steps/1/rewind/")
    play_round_one(master, battle, alicia, "C-3")
    assert waiting(master, battle) != first
    rule(master, battle, "steps/2/rewind/")
    assert waiting(master, battle) == first
    rule(master, battle, "steps/1/rewind/")
    assert waiting(master, battle) == ["Alicia moves one tile to A-2 and waits."]


def test_an_order_of_the_other_branch_does_not_follow_and_is_not_lost(master, battle, alicia):
    hold = '{"unit": "e1", "actions": []}'
    play_round_one(master, battle, alicia, "A-2")
    first = waiting(master, battle)
    rule(master, battle, "steps/1/rewind/")
    play_round_one(master, battle, alicia, "C-3")
    press(
        master,
        url(battle, "units/e1/order/"),
        order=hold,
        round=1,
        replaces=battle.orders.get(unit="e1").version,
    )
    rule(master, battle, "steps/2/rewind/")
    assert waiting(master, battle) == first
    rule(master, battle, "steps/4/rewind/")
    assert waiting(master, battle) == ["Bandit waits."]


def test_an_order_that_comes_back_in_a_changed_battle_is_worded_anew(master, battle, alicia):
    rule(master, battle, "overrule/?kind=vit", unit="e1", vit=0)
    play_round_one(master, battle, alicia, "A-2")
    give(master, battle, alicia, to("A-4"))
    rule(master, battle, "steps/2/rewind/")
    play_round_one(master, battle, alicia, "A-3")
    assert (state_of(battle).round, waiting(master, battle)) == (
        2,
        ["Alicia moves one tile to A-4 and waits."],
    )


def test_taking_back_an_overruling_takes_back_the_suggestion_that_it_caused(master, battle, alicia):
    play_round_one(master, battle, alicia, "A-2")
    first = waiting(master, battle)
    rule(master, battle, "overrule/?kind=stance", unit="e1", stance="hold")
    rule(master, battle, "steps/2/rewind/")
    assert waiting(master, battle) == first != ["Bandit waits."]


def test_a_withdrawn_order_stays_withdrawn(master, battle, alicia):
    give(master, battle, alicia, to("A-2"))
    rule(master, battle, "overrule/?kind=vit", unit="e1", vit=5)
    give(master, battle, alicia, to("A-3"))
    press(master, url(battle, f"units/{alicia.uid}/order/"), withdraw="on")
    rule(master, battle, "steps/1/rewind/")
    assert waiting(master, battle) == []


def test_an_enemy_in_fog_that_sees_nobody_is_sent_to_the_deployment_tiles(
    master, gm, campaign, chapter, alicia
):
    battle = begin(gm, campaign, alicia, text="Fog: 2\n@ . . . . . . . . . . .\nEnemy A-12: Bandit, charge")
    desk(master, battle)
    assert waiting(master, battle) == ["Bandit moves six tiles to A-6 and waits."]
