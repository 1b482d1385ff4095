import pytest
from django.urls import reverse

from campaigns.battles.models import Battle
from campaigns.models import Claim
from sheets.ledger.undo import undo
from tests.battles.war import ROAD, attack, begin, desk, give, load_dice, rule, state_of, to, url
from tests.company import acting, fresh, press
from tests.portable.test_campaign_file import packed


@pytest.fixture
def battle(browse, gm, player, campaign, chapter, gericht, alicia):
    """In round 2 and in fog, after a fight and a rewind, with an order waiting."""
    battle, master = (
        begin(gm, campaign, alicia, gericht, text=f"{ROAD}Fog: 3\nEnemy C-12: Archer, hold, called Sniper"),
        browse(gm),
    )
    load_dice(battle, gericht.uid)
    give(browse(player), battle, gericht, to("B-3"), attack(gericht, "e1", 1), prose="Burn, he says.")
    desk(master, battle)
    rule(master, battle, "steps/1/rewind/")
    load_dice(battle, "e1", hit=100)
    load_dice(battle, "e2", hit=100)
    desk(master, battle)
    desk(master, battle)
    give(master, battle, alicia, to("A-2"), prose="She edges on.")
    return battle


@pytest.fixture
def moved(restore, campaign):
    """Restores the campaign, checks that it downloads as it came, and gives its battle."""

    def move():
        first = packed(campaign)
        assert restore(first).status_code == 200
        copy = Battle.objects.exclude(campaign=campaign).get()
        assert packed(copy.campaign) == first
        return copy

    return move


def test_a_battle_under_way_is_played_on_where_it_is_restored(
    browse, stranger, player, battle, gericht, moved
):
    copy, master = moved(), browse(stranger)
    press(browse(player), reverse("portable:claim", args=[Claim.objects.get(player="player").token]))
    page = browse(player).get(url(copy)).text
    assert ("Give Gericht's order" in page, "She edges on." in page, "Sniper" in page) == (
        True,
        True,
        False,
    )
    assert not copy.campaign.party.rolls.filter(veiled=False).exists()
    assert not set(copy.steps.values_list("token")) & set(battle.steps.values_list("token"))
    give(browse(player), copy, gericht, to("C-3"))
    desk(master, copy)
    assert (state_of(copy).phase, state_of(battle).phase) == ("Opposition", "Company")
    rule(master, copy, "end/")
    there = copy.campaign.party.sheets.get(uid=gericht.uid)
    assert (there.engaged, there.character.xp > 0, fresh(gericht).engaged) == (False, True, True)


def test_a_restored_battle_rewinds_to_the_same_dice(browse, stranger, battle, moved):
    copy, master = moved(), browse(stranger)
    rule(master, copy, "steps/1/rewind/")
    desk(master, copy)
    assert state_of(copy) == battle.steps.get(number=2).state


def test_a_finished_battle_can_be_read_undone_and_taken_up_again(browse, gm, stranger, battle, moved):
    rule(browse(gm), battle, "end/")
    copy, master = moved(), browse(stranger)
    assert (copy.standing, "Burn, he says." in master.get(url(copy, "steps/4/")).text) == ("Ended", True)
    with acting(stranger, copy.campaign) as ledger:
        undo(ledger, [copy.ending_id])
    press(master, url(copy, "resume/"))
    desk(master, copy)
    assert (state_of(copy).phase, fresh(battle).standing) == ("Opposition", "Ended")


def test_a_users_own_data_has_the_orders_that_are_theirs(browse, gm, player, teammate, battle):
    def prose(user):
        return [order["prose"] for order in browse(user).get(reverse("portable:own_data")).json()["orders"]]

    assert (prose(player), prose(teammate), prose(gm)) == (
        ["Burn, he says."],
        ["She edges on."],
        ["She edges on."],
    )


def test_table_talk_and_an_orders_terms_move_with_the_battle(
    browse, gm, player, battle, gericht, alicia, moved
):
    press(browse(player), url(battle, "talk/say/"), remark="Hold A-2")
    give(browse(gm), battle, alicia, to("A-2"), after=gericht.uid)
    copy = moved()
    assert list(copy.remarks.values_list("round", "by_name", "text", "author")) == [
        (2, "player", "Hold A-2", None)
    ]
    assert copy.orders.get(round=2, unit=alicia.uid).order.after == gericht.uid
