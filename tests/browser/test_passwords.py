import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.checks import assert_sound, follow, press
from tests.cast import PASSWORD


def test_giving_an_address_then_forgetting_the_password(visit, site_url, settings, player, mailoutbox):
    settings.AKKAD_SENDS_MAIL, settings.AKKAD_URL = True, urlsplit(site_url)
    desk, phone = visit(player), visit(phone=True, dark=True)
    desk.goto("/")
    desk.locator(".menu summary").click()
    follow(desk, "Email address")
    desk.get_by_label("Email address").fill("player@example.org")
    desk.get_by_label("Your password").fill(PASSWORD)
    assert_sound(desk, "email")
    press(desk, "Save")
    expect(desk.get_by_text("Your email address is player@example.org.")).to_be_visible()

    phone.goto("/accounts/sign-in/")
    follow(phone, "I forgot my password")
    phone.get_by_label("Your name or email address").fill("Player")
    assert_sound(phone, "forgot")
    press(phone, "Email me a link")
    expect(phone.get_by_role("heading", name="Look in your mail")).to_be_visible()
    assert_sound(phone, "mailed")
    phone.goto(re.search(r"http\S+", mailoutbox[0].body)[0])
    for box in phone.locator("[type=password]").all():
        box.fill("reed stylus")
    assert_sound(phone, "reset")
    press(phone, "Save and sign in")
    expect(phone.get_by_text("Your password is set")).to_be_visible()
