from pathlib import Path

from playwright.sync_api import expect

from akkad.background.queue import run_due
from tests.battles.war import begin
from tests.browser.checks import agree, assert_sound, follow, press
from tests.company import award, fresh
from tests.notices import post_office


def test_a_player_follows_a_notice_and_chooses_how_to_be_told(
    visit, gm, player, campaign, chapter, gericht, pigeon, settings
):
    [engine] = settings.TEMPLATES
    settings.TEMPLATES = [
        engine | {"DIRS": [*engine["DIRS"], Path(post_office.__file__).with_name("templates")]}
    ]
    award(gm, campaign, gericht, xp=100)
    begin(gm, campaign, gericht)
    page = visit(player, phone=True)
    page.goto("/")
    assert_sound(page, "notices-bell")
    follow(page, "Inbox, 4 new")
    assert_sound(page, "notices-inbox")
    follow(page, "Gericht's order for round 1 of The tin road is wanted.")
    expect(page.get_by_text("Tap a blue tile")).to_be_visible()

    pigeon.section = "notices/outlets.html"
    pigeon.loft(player)
    page.goto("/notices/settings/")
    page.get_by_label("Time zone").select_option("Asia/Baghdad")
    page.get_by_label("Quiet from").fill("22:00")
    page.get_by_label("Quiet until").fill("07:30")
    page.get_by_label("Pigeon: A chapter opened or closed").uncheck()
    press(page, "Save my clock")
    expect(page.get_by_text("Your choices are saved.")).to_be_visible()
    assert fresh(player).notice_preferences.muted["pigeon"] == ["chapter"]
    press(page, "Send a test")
    expect(page.get_by_text("A test is on its way.")).to_be_visible()
    run_due()
    expect(page.get_by_text("Last sent")).to_contain_text("+03")
    assert_sound(page, "notices-settings")
    press(page, "Remove")
    agree(page)
    expect(page.get_by_text("gets nothing more")).to_be_visible()

    wide = visit(gm, dark=True)
    wide.goto("/notices/settings/")
    assert_sound(wide, "notices-settings")
