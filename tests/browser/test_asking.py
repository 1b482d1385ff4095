from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.checks import agree, assert_sound, press


def test_removing_a_member_asks_first_and_only_a_yes_does_it(visit, gm, player, campaign):
    page = visit(gm, phone=True)
    page.goto(reverse("campaigns:members", args=[campaign.pk]))
    menu, question = page.get_by_text("Change the role of player"), page.get_by_role("alertdialog")
    menu.click()
    press(page, "Remove player")
    expect(question).to_contain_text("Remove player from the campaign?")
    expect(question.get_by_role("button", name="Cancel")).to_be_focused()
    assert_sound(page, "ask")
    page.keyboard.press("Escape")
    expect(question).to_be_hidden()
    assert player.memberships.exists()

    menu.click()
    press(page, "Remove player")
    agree(page)
    expect(page.get_by_text("player is removed from the campaign.")).to_be_visible()
    assert not player.memberships.exists()
