import html
import re

import pytest
from django.urls import reverse

from akkad.rules.battle.orders import Action, Command, Order
from akkad.rules.battle.tiles import read_tile
from akkad.rules.house_rules import HouseRules
from campaigns.battles.play.drafting import Draft
from tests.battles.war import attack, begin, desk, give, house, rule, state_of, to, url
from tests.characters import ALICIA, ENHEDU, gear
from tests.company import enlist, fresh, press


@pytest.fixture
def battle(gm, campaign, chapter, gericht, alicia):
    return begin(gm, campaign, alicia, gericht)


def planner(client, battle, sheet, *actions, **asked):
    order = Draft(Order(sheet.uid, actions)).text
    return client.get(url(battle, f"units/{sheet.uid}/"), {"order": order, **asked})


def clash_of(client, battle, sheet):
    [clash] = client.get(url(battle, "overlay/")).json()["clashes"][sheet.uid]
    return clash


def test_a_posted_order_is_a_sentence_that_the_company_can_read(browse, player, teammate, battle, gericht):
    give(browse(player), battle, gericht, to("B-3"), attack(gericht, "e1", 1), prose="<b>Burn.</b>")
    page = browse(teammate).get(url(battle)).text
    assert "Gericht moves two tiles to B-3 and attacks Bandit A with Flame." in page
    assert "&lt;b&gt;Burn." in page


def test_an_impossible_order_is_refused_with_the_reason(browse, player, battle, gericht):
    response = give(browse(player), battle, gericht, to("B-11"))
    assert (response.status_code, "cannot reach B-11" in response.text) == (409, True)
    assert not battle.orders.exists()


def test_only_its_player_or_a_gm_gives_a_unit_orders(browse, gm, teammate, battle, gericht):
    assert give(browse(teammate), battle, gericht, to("B-2")).status_code == 403
    give(browse(gm), battle, gericht, to("B-2"))
    assert battle.orders.get().by_name == "gm"


def test_an_edit_keeps_its_place_and_a_withdrawal_removes_it(browse, gm, battle, gericht, alicia):
    client = browse(gm)
    for sheet, tile in ((gericht, "B-2"), (alicia, "A-2"), (gericht, "C-2")):
        give(client, battle, sheet, to(tile))
    assert [str(order)[-14:] for order in battle.orders.all()] == ["C-2 and waits.", "A-2 and waits."]
    press(client, url(battle, f"units/{gericht.uid}/order/"), withdraw=1)
    assert battle.orders.get().unit == alicia.uid


def test_an_order_sent_twice_is_posted_once(browse, player, battle, gericht):
    answers = [give(browse(player), battle, gericht, to("B-2"), replaces="") for _ in range(2)]
    assert ([each.status_code for each in answers], battle.orders.count()) == ([200, 200], 1)


def test_a_stale_tab_replaces_no_newer_order_and_posts_into_no_later_round(
    browse, gm, player, battle, gericht
):
    give(browse(gm), battle, gericht, to("B-2"))
    assert "changed meanwhile" in give(browse(player), battle, gericht, to("C-2"), replaces="").text
    desk(browse(gm), battle)
    desk(browse(gm), battle)
    assert "now round 2" in give(browse(player), battle, gericht, to("C-2"), round=1).text


def test_a_unit_plans_on_where_earlier_orders_leave_the_others(browse, gm, battle, gericht, alicia):
    client = browse(gm)
    give(client, battle, alicia, to("A-3"))
    assert give(client, battle, gericht, to("A-3")).status_code == 409
    assert give(client, battle, gericht, to("A-1")).status_code == 200
    assert "This upsets Gericht" in planner(client, battle, alicia, Action(Command.WAIT)).text
    give(client, battle, alicia)
    assert "Change the order, or add a fallback." in clash_of(client, battle, gericht)


def test_a_second_tap_changes_the_move_and_a_tap_at_home_takes_it_back(browse, player, battle, gericht):
    def after(tile):
        return planner(browse(player), battle, gericht, to("B-3"), tap=tile).context["planner"]

    assert after("C-2").draft.order.actions == (to("C-2"),)
    assert after("B-1").draft.order.actions == ()
    assert (after("C-12").draft.order.actions, after("C-12").notice) == (
        (to("B-3"),),
        "Gericht cannot move to C-12 now.",
    )


def test_a_command_that_is_not_possible_says_why(browse, player, battle, gericht):
    assert "No foe is in range of Flame." in planner(browse(player), battle, gericht).text


def test_the_forecast_warns_of_death(browse, gm, player, campaign, chapter):
    frail = enlist(player, ALICIA, campaign, stats={"VIT": 1, "MGT": 0})
    battle = begin(gm, campaign, frail)
    assert "This can be fatal" in planner(browse(player), battle, frail, to("A-3"), attack(frail, "e1")).text


def test_a_rider_can_ride_on_after_attacking(browse, gm, player, campaign, chapter):
    rider = enlist(player, ALICIA, campaign, traits=["Mounted"])
    battle = begin(gm, campaign, rider)
    page = planner(browse(player), battle, rider, to("A-3"), attack(rider, "e1"), tap="A-1")
    assert "with Iron Short Sword and moves two tiles to A-1." in page.text


def test_a_question_with_many_answers_is_a_list(browse, player, battle, gericht):
    asking = planner(browse(player), battle, gericht, Action(Command.MOVE))
    assert '<option value="C-3">' in asking.text
    assert "to C-3" in planner(browse(player), battle, gericht, Action(Command.MOVE), answer="C-3").text


@pytest.mark.parametrize(
    "order",
    [
        "{",
        "[]",
        '{"unit": "x", "actions": [{"command": "fly"}]}',
        '{"unit": "x", "actions": [{"command": "attack", "piece": "nothing"}]}',
        '{"unit": "x", "actions": [{"command": "move", "picks": ["ZZ-999"]}, {"command": "item"}]}',
        '{"unit": "x", "actions": [{"command": "equip"}], "fallback": [{"command": "move", "picks": ["?"]}]}',
    ],
)
def test_a_mangled_order_gets_a_message(browse, player, battle, gericht, order):
    client, page = browse(player), url(battle, f"units/{gericht.uid}/")
    assert client.get(page, {"order": order}).status_code in (200, 302)
    assert press(client, page + "order/", order=order, round=1).status_code == 409


def test_every_link_of_the_planner_leads_to_an_order_that_can_be_posted(
    browse, gm, player, campaign, chapter
):
    kit = gear("Heal*", "Shine", "Bronze Sling", "Vulnerary (3)", "Mine")
    hero = enlist(player, ENHEDU, campaign, gear=kit, traits=["Reposition", "Tutoring", "Smite"])
    friend = enlist(player, ALICIA, campaign)
    battle = begin(gm, campaign, hero, friend, text=". . . .\n. @ . .\n. @ . .\nEnemy B-3: Bandit")
    client, page = browse(player), url(battle, f"units/{hero.uid}/")
    reached, waiting = set(), [page]
    for _ in range(4):
        answers = [client.get(address) for address in waiting]
        waiting = []
        for answer in answers:
            seen = answer.context["planner"]
            assert seen.notice == ""
            reached |= {action.command for action in seen.draft.order.actions if not seen.question}
            if seen.question or not seen.draft.order.actions:
                commands = re.search(r'(?s)class="commands">.*?</div>', answer.text)[0]
                waiting += [page + html.unescape(query) for query in re.findall(r'href="(\?[^"]+)', commands)]
    assert reached >= {"attack", "item", "equip", "unequip", "trade", "reposition", "tutor", "smite", "wait"}


def test_under_the_house_rule_an_order_resolves_on_posting(browse, gm, player, campaign, battle, gericht):
    house(campaign, HouseRules(resolve_on_posting=True))
    give(browse(player), battle, gericht, to("B-2"))
    unit = state_of(battle).unit(gericht.uid)
    assert (str(unit.tile), unit.done) == ("B-2", True)
    assert "already acted" in give(browse(player), battle, gericht, to("B-3")).text


def test_an_oracle_always_resolves_on_posting(browse, gm, player, campaign, chapter):
    ranks = dict.fromkeys(("theurgy", "mysticism"), "A")
    seer = enlist(player, ENHEDU, campaign, ranks=ranks, gear=gear("Oracle*"))
    battle = begin(gm, campaign, seer)
    cast = Action(Command.ASSIST, seer.character.gear[0].id, (seer.uid, "e1", "strike 1/hit"))
    assert give(browse(player), battle, seer, cast).status_code == 200
    assert "The Oracle shows" in browse(player).get(url(battle, "latest/")).text


def test_the_home_page_says_whose_move_it_is(browse, gm, player, battle, gericht, alicia):
    def errands(user):
        return browse(user).get(reverse("battles:errands")).text.strip()

    assert ("Gericht&#x27;s order is wanted" in errands(player), errands(gm)) == (True, "")
    for sheet in (gericht, alicia):
        give(browse(gm), battle, sheet)
    assert (errands(player), "ready to resolve" in errands(gm)) == ("", True)


def test_a_poll_is_cheap_until_something_changes(browse, player, battle, gericht, django_assert_num_queries):
    client, asked = browse(player), {"pulse": fresh(battle).pulse}
    with django_assert_num_queries(3):
        assert client.get(url(battle), asked).status_code == 204
    give(client, battle, gericht)
    assert "Gericht waits." in client.get(url(battle), asked).text


def test_one_tap_on_a_foe_moves_and_attacks_and_another_changes_the_target(
    browse, gm, player, battle, gericht
):
    def tapping(tile, *actions):
        return planner(browse(player), battle, gericht, *actions, tap=tile).context["planner"]

    rule(browse(gm), battle, "overrule/?kind=position", unit="e2", tile="C-8")
    first = tapping("A-4")
    assert "attacks Bandit A" in first.preview.sentence
    assert (first.unit.tile.distance(read_tile("A-4")), first.closed()) == (2, [])
    second = tapping("C-8", *first.draft.order.actions)
    assert second.preview.sentence.startswith("Gericht moves five tiles to B-6")
    assert "attacks Bandit B" in second.preview.sentence


def test_one_whom_a_teammate_means_to_rescue_can_still_post_in_case_that_fails(
    browse, gm, player, campaign, chapter, gericht
):
    rider = enlist(gm, ALICIA, campaign, traits=["Mounted", "Momentum"])
    battle, master = begin(gm, campaign, rider, gericht), browse(gm)
    give(master, battle, rider, Action(Command.RESCUE, "", (gericht.uid,)))
    assert "counts only if that one fails" in planner(browse(player), battle, gericht).text
    assert give(browse(player), battle, gericht, to("C-2")).status_code == 200
    assert "takes Gericht along first" in clash_of(master, battle, gericht)
    desk(master, battle)
    assert state_of(battle).unit(gericht.uid).presence == "carried"
    rule(master, battle, "steps/1/rewind/")
    press(master, url(battle, f"units/{rider.uid}/order/"), withdraw=1)
    desk(master, battle)
    assert str(state_of(battle).unit(gericht.uid).tile) == "C-2"
