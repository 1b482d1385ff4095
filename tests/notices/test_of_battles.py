from dataclasses import replace

import pytest

from akkad.rules.battle.events import Step
from akkad.rules.battle.scenario.progress import Verdict
from campaigns.battles.play.table import playing
from campaigns.notices.models import Notice
from tests.battles.war import ROAD, attack, begin, desk, give, load_dice, rule, state_of, to, url
from tests.company import press, seat
from tests.notices.post_office import heard, texts, work

WANTED = "{}'s order for round {} of The tin road is wanted."


@pytest.fixture
def battle(gm, campaign, chapter, alicia, gericht):
    Notice.objects.all().delete()
    return begin(gm, campaign, alicia, gericht)


def test_an_order_is_wanted_until_it_is_posted_and_then_the_gm_hears(
    browse, gm, player, teammate, battle, alicia, gericht
):
    assert [one.url for one in player.notices.all()] == [url(battle, f"units/{gericht.uid}/")]
    give(browse(player), battle, gericht, to("B-2"))
    assert (texts(gm), texts(player), texts(teammate)) == ([], [], [WANTED.format("Alicia", 1)])
    give(browse(teammate), battle, alicia, to("A-2"))
    assert texts(gm) == ["All orders are in for round 1 of The tin road."]
    press(browse(teammate), url(battle, f"units/{alicia.uid}/order/"), withdraw="1")
    assert not Notice.objects.exists()


def test_an_order_posted_before_the_notice_goes_out_stops_it(browse, player, battle, gericht, pigeon):
    pigeon.loft(player)
    give(browse(player), battle, gericht, to("B-2"))
    work(days=9)
    assert pigeon.tried == []


def test_a_round_makes_one_message_however_slowly_it_is_resolved(browse, gm, teammate, battle, pigeon):
    pigeon.loft(teammate)
    rule(browse(gm), battle, "overrule/?kind=vit", unit=state_of(battle).units[0].id, vit=11)
    desk(browse(gm), battle)
    work(days=2)
    assert pigeon.sent == []
    for foe in ("e1", "e2"):
        load_dice(battle, foe, hit=100)
    desk(browse(gm), battle)
    work(minutes=1)
    work(days=9)
    assert pigeon.sent == [("teammate", [WANTED.format("Alicia", 2), "Alicia lost 9 VIT, and has 11 of 20."])]


def test_a_rewind_takes_back_a_fall_and_asks_for_the_order_again(browse, gm, teammate, battle, alicia):
    rule(browse(gm), battle, "overrule/?kind=vit", unit=alicia.uid, vit=0)
    assert [(one.text, one.url) for one in teammate.notices.all()] == [
        ("Alicia has fallen.", url(battle, "steps/2/"))
    ]
    rule(browse(gm), battle, "steps/1/rewind/")
    assert texts(teammate) == [WANTED.format("Alicia", 1)]


def test_a_call_for_an_earlier_round_says_that_it_was_rewound(browse, gm, player, battle):
    for foe in ("e1", "e2"):
        load_dice(battle, foe, hit=100)
    for _ in range(2):
        desk(browse(gm), battle)
    rule(browse(gm), battle, "steps/1/rewind/")
    assert texts(player) == ["Gericht's order for round 1 of The tin road is wanted again, after a rewind."]


def test_an_order_comes_back_by_a_rewind_or_from_the_gm(browse, gm, player, battle, gericht):
    give(browse(player), battle, gericht, to("B-2"))
    desk(browse(gm), battle)
    rule(browse(gm), battle, "steps/1/rewind/")
    whose = "Gericht's order for round 1 of The tin road"
    assert texts(player) == [f"{whose} waits again, after a rewind. You can change it."]
    press(browse(gm), url(battle, f"units/{gericht.uid}/order/"), withdraw="1")
    assert texts(player) == [f"{whose} was taken back. Give another."]


def test_an_order_that_could_not_be_carried_out_comes_back_with_why(browse, gm, player, battle, gericht):
    give(browse(player), battle, gericht, to("B-3"), attack(gericht, "e1", 1))
    rule(browse(gm), battle, "overrule/?kind=vit", unit="e1", vit=0)
    desk(browse(gm), battle)
    [(text, link)] = heard(player)
    assert (text.startswith("Gericht's order is no longer possible."), link) == (
        True,
        url(battle, "steps/3/"),
    )


@pytest.mark.parametrize(
    ("xp", "news"),
    [
        (100, ["Gericht has reached level 2."]),
        (400, ["Gericht has reached level 5.", "Gericht has reached level 5, and has a trait to pick."]),
    ],
)
def test_an_ending_repeats_no_fall_or_level_but_tells_of_a_pick(
    browse, gm, player, teammate, campaign, chapter, alicia, gericht, xp, news
):
    Notice.objects.all().delete()
    battle = begin(gm, campaign, alicia, gericht, text=f"{ROAD}Bonus: by round 3, {xp} XP")
    rule(browse(gm), battle, "overrule/?kind=vit", unit=alicia.uid, vit=0)
    rule(browse(gm), battle, "end/", outcome="won")
    assert (texts(teammate), texts(player)) == (["Alicia has fallen."], news)


def test_a_battle_that_ends_wants_no_orders_until_it_is_taken_up_again(browse, gm, player, battle):
    rule(browse(gm), battle, "end/", abandon="1")
    assert texts(player) == []
    press(browse(gm), url(battle, "resume/"))
    assert texts(player) == [WANTED.format("Gericht", 1)]


@pytest.mark.parametrize("is_automatic", [True, False])
def test_a_met_objective_is_told_to_a_gm_who_did_not_see_it_happen(
    browse, gm, campaign, battle, is_automatic
):
    with playing(seat(gm, campaign), battle.number) as table:
        table.is_automatic = is_automatic
        table.push(Step(replace(table.state, verdict=Verdict("won"))))
    told = "An objective is met in The tin road. Confirm the victory, or play on."
    assert [str(one) for one in Notice.objects.all()] == [told] * is_automatic
    rule(browse(gm), battle, "steps/1/rewind/")
    assert texts(gm) == []
