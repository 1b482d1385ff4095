import pytest
from django.urls import reverse

from sheets.models import Act
from tests.company import award, carrying, fresh, log, once, press, store_of


@pytest.fixture
def shop(browse):
    return lambda user, page, sheet, **fields: press(
        browse(user), reverse(f"shop:{page}", args=[sheet.pk]), **fields
    )


def purse(sheet):
    return fresh(sheet).character.aurums


def test_a_purchase_sent_twice_buys_one_spear(browse, player, gericht, intermission):
    form, url = once(buy="190:Bronze Short Spear"), reverse("shop:buy", args=[gericht.pk])
    browse(player).post(url, form)
    browse(player).post(url, form)
    assert (carrying(gericht).count("Bronze Short Spear"), purse(gericht)) == (1, 135)


def test_a_purchase_needs_the_money_and_a_slot(shop, gm, campaign, player, gericht, intermission):
    assert "65 short" in shop(player, "buy", gericht, buy="390:Iron Short Spear").text
    for _ in range(2):
        shop(player, "buy", gericht, buy="50:Door Key (1)")
    assert "no free slot" in shop(player, "buy", gericht, buy="50:Door Key (1)").text
    assert purse(gericht) == 225


def test_the_shop_is_closed_in_a_chapter_until_the_gm_opens_it(shop, gm, campaign, teammate, alicia, chapter):
    assert "closed until chapter 1 ends" in shop(teammate, "buy", alicia, buy="50:Door Key (1)").text
    shop(gm, "doors", campaign, open="1")
    assert shop(teammate, "buy", alicia, buy="50:Door Key (1)").status_code == 302


def test_the_gm_buys_for_an_absent_player_under_the_gms_name(shop, gm, alicia, chapter):
    shop(gm, "buy", alicia, buy="50:Door Key (1)")
    assert (Act.objects.last().actor_name, purse(alicia)) == ("gm", 160)


def test_bargain_works_once_a_chapter_and_creation_counts_as_one(request, shop, teammate, alicia):
    assert "used already" in shop(teammate, "buy", alicia, bargain="145:Breastplate").text
    request.getfixturevalue("intermission")
    shop(teammate, "buy", alicia, bargain="145:Breastplate")
    assert "used already" in shop(teammate, "buy", alicia, bargain="25:Door Key (1)").text
    assert purse(alicia) == 365


def test_taking_back_a_purchase_returns_the_money_the_bargain_and_the_stock(
    shop, gm, campaign, teammate, alicia, intermission
):
    shop(gm, "terms", campaign, **{"price:Breastplate": "", "left:Breastplate": "1"})
    shop(teammate, "buy", alicia, bargain="145:Breastplate")
    bought = Act.objects.last()
    assert "out of stock" in shop(teammate, "buy", alicia, buy="290:Breastplate").text
    shop(teammate, "take_back", alicia, act=bought.pk)
    assert purse(alicia) == 510
    assert shop(teammate, "buy", alicia, bargain="145:Breastplate").status_code == 302


def test_a_player_takes_back_nothing_but_their_last_purchase(
    shop, gm, campaign, teammate, alicia, intermission
):
    shop(teammate, "buy", alicia, buy="50:Door Key (1)")
    bought, fine = Act.objects.last(), award(gm, campaign, alicia, aurums=-100)
    assert [shop(teammate, "take_back", alicia, act=act.pk).status_code for act in (bought, fine)] == [
        409,
        409,
    ]


def test_a_price_that_changed_after_the_page_was_opened_is_not_charged(
    shop, gm, campaign, player, gericht, intermission
):
    shop(gm, "terms", campaign, **{"price:Bronze Short Spear": "1,000"})
    assert "now 1,000 Aurums" in shop(player, "buy", gericht, buy="190:Bronze Short Spear").text


def test_saving_the_terms_again_does_not_restock(shop, gm, campaign, player, gericht, intermission):
    shop(gm, "terms", campaign, **{"price:Torch": "10", "left:Torch": "1"})
    shop(player, "buy", gericht, buy="10:Torch")
    shop(gm, "terms", campaign, **{"price:Torch": "20", "left:Torch": "1", "shown:Torch": "1"})
    assert "out of stock" in shop(player, "buy", gericht, buy="20:Torch").text


def test_a_sword_bought_by_bargain_says_155_after_a_trade_and_a_price_change(
    shop, gm, campaign, teammate, alicia, gericht
):
    shop(teammate, "trade", alicia, to=gericht.pk, piece=alicia.character.gear[0].id)
    shop(gm, "terms", campaign, **{"price:Iron Short Sword": "2000"})
    sword = fresh(gericht).character.gear[-1]
    assert (sword.name, sword.paid, sword.equipped) == ("Iron Short Sword", 155, False)
    shop(gm, "smithy", gericht, sell=f"155:{sword.id}")
    assert purse(gericht) == 180


def test_repairing_all_is_whole_or_not_at_all(shop, gm, campaign, gericht, chapter):
    seep, flame, _ = gericht.character.gear
    log(gm, chapter, gericht, wear={seep.id: 2, flame.id: 1}, aurums=25)
    assert shop(gm, "smithy", gericht, repair_all="55:").status_code == 409
    award(gm, campaign, gericht, aurums=5)
    shop(gm, "smithy", gericht, repair_all="55:")
    assert (purse(gericht), [piece.condition for piece in fresh(gericht).character.gear]) == (0, [10, 20, 10])


def test_aurums_go_through_the_chest_and_never_below_zero(shop, campaign, player, teammate, gericht, alicia):
    shop(teammate, "trade", alicia, to=store_of(campaign).pk, aurums="200 AU")
    assert "only 200" in shop(player, "trade", gericht, aurums="201").text
    assert shop(player, "trade", gericht, to=alicia.pk, aurums="-5").status_code == 409
    shop(player, "trade", gericht, aurums="150")
    assert (purse(alicia), store_of(campaign).store.aurums, purse(gericht)) == (10, 50, 175)


def test_what_i_can_use_and_afford_leaves_out_the_rest(browse, player, gericht, intermission):
    page = browse(player).get(reverse("shop:buy", args=[gericht.pk]), {"q": "short spear", "suits": "on"})
    assert [ware.gear.name for ware in page.context["wares"]] == ["Bronze Short Spear"]
