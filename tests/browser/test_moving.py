from playwright.sync_api import expect

from campaigns.review import approval
from tests.browser.checks import assert_sound, press
from tests.characters import ENHEDU
from tests.company import draft, seat


def test_a_gm_moves_a_campaign_on_a_phone(visit, gm, stranger, player, campaign, gericht, tmp_path):
    approval.submit(seat(player, campaign), draft(player, ENHEDU, campaign, name="Shala").pk)
    old = visit(gm, phone=True)
    old.goto(f"{campaign.get_absolute_url()}manage/")
    with old.expect_download() as download:
        old.get_by_role("link", name="Download the campaign").click()
    download.value.save_as(tmp_path / "moved.akkad")

    page = visit(stranger, phone=True)
    page.goto("/campaigns/restore/")
    page.get_by_label("The campaign's file").set_input_files(tmp_path / "moved.akkad")
    press(page, "Restore it")
    expect(page.get_by_text("for Gericht, Shala")).to_be_visible()
    expect(page.get_by_text("The dice secret that is still sealed")).to_be_visible()
    assert_sound(page, "restored")
    page.goto(page.url.removesuffix("unclaimed/"))
    expect(page.get_by_text("Shala from player")).to_be_visible()
