import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_sound, follow, press, settle
from tests.notices.post_office import work
from tests.stand_ins.discord import TOKEN

pytest_plugins = ["tests.stand_ins.fixtures"]


def test_a_gm_connects_discord_and_sees_a_test_fail_and_then_arrive(visit, discord, gm, campaign):
    page = visit(gm)
    page.goto(f"/campaigns/{campaign.pk}/manage/")
    follow(page, "Discord")
    page.get_by_label("Webhook address").fill(discord.url)
    press(page, "Save the webhook")
    expect(page.get_by_text("The webhook is saved")).to_be_visible()
    expect(page.get_by_label("Webhook address")).to_have_value("")
    discord.is_forum = True
    press(page, "Send a test")
    settle(page)
    work()
    expect(page.get_by_text("so it needs a thread")).to_be_visible()
    assert_sound(page, "discord")
    discord.is_forum = False
    page.set_viewport_size({"width": 375, "height": 740})
    press(page, "Send a test")
    settle(page)
    work()
    expect(page.get_by_text("Last sent")).to_be_visible()
    assert_sound(page, "discord")
    assert (len(discord.saying("This is a test")), TOKEN in page.content()) == (1, False)


@pytest.mark.filterwarnings("ignore:Session.login_data")
def test_a_player_confirms_an_address_and_unsubscribes_while_signed_out(visit, mail, player):
    def open_link(to):
        work()
        reader.goto(re.search(rf"/notices/mail/{to}/\S+", mail.letters[-1].get_content())[0])

    page, reader = visit(player), visit(phone=True)
    page.goto("/notices/settings/")
    page.get_by_label("Email address").fill("scribe@example.org")
    press(page, "Save my email")
    expect(page.get_by_text("Not confirmed")).to_be_visible()
    assert_sound(page, "mail-unconfirmed")
    open_link("confirm")
    assert_sound(reader, "mail-confirm")
    press(reader, "Confirm")
    expect(reader.get_by_text("Your address is confirmed")).to_be_visible()
    page.reload()
    press(page, "Send a test")
    settle(page)
    open_link("stop")
    press(reader, "Stop them")
    expect(reader.get_by_text("The emails are stopped")).to_be_visible()
    assert not player.outlets.exists()
