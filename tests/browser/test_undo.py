from playwright.sync_api import expect

from shop.counter import buy
from tests.browser.checks import assert_sound, follow, press
from tests.company import acting, award, carrying, fresh, log


def test_the_gm_sees_what_an_undo_takes_the_player_is_told_and_one_tap_brings_it_back(
    visit, gm, player, campaign, chapter, gericht
):
    act = award(gm, campaign, gericht, xp=130, aurums=200)
    with acting(gm, campaign) as ledger:
        buy(ledger, gericht.pk, "Bronze Short Spear")
    log(gm, chapter, gericht, xp=20)
    before, master = fresh(gericht).snapshot, visit(gm, phone=True)
    master.goto(f"/campaigns/{campaign.pk}/log/")
    master.locator(f"#entry-{act.pk}").get_by_role("link", name="Undo").click()
    expect(master.get_by_text("Gericht would be 165 AU short.")).to_be_visible()
    assert_sound(master, "undo")
    press(master, "Undo all of these")
    expect(master.locator(".act.undone")).to_have_count(2)
    assert (fresh(gericht).character.xp, len(carrying(gericht))) == (20, 3)

    page = visit(player, phone=True)
    page.goto("/")
    follow(page, "See what changed")
    expect(page.get_by_text("Removed Bronze Short Spear")).to_be_visible()
    assert_sound(page, "undo-news")
    press(page, "Got it")
    expect(page.get_by_text("Nothing needs you")).to_be_visible()

    master.get_by_role("button", name="Redo").first.click()
    expect(master.locator(".act.undone")).to_have_count(0)
    assert fresh(gericht).snapshot == before
