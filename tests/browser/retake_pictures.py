"""Retakes the README's battle pictures from the demo: `pytest tests/browser/retake_pictures.py`.

Its name keeps it out of an ordinary test run.
"""

import re

from playwright.sync_api import expect

from tests.browser.checks import follow, press, settle
from tests.browser.test_battle import tap
from tests.server import CHECKOUT, running

IMAGES = CHECKOUT / "docs" / "images"


def battle_as(browser, address, who, width, height):
    context = browser.new_context(base_url=address, viewport={"width": width, "height": height})
    page = context.new_page()
    page.goto("/")
    press(page, who)
    page.locator("a[href*='/battles/1/']").first.wait_for()
    page.goto(re.search(r"/campaigns/\d+/battles/1/", page.content())[0])
    page.locator(".arrow").first.wait_for(state="attached")
    return page


def take(page, name):
    page.locator(".demo-bar").evaluate("bar => bar.remove()")
    page.wait_for_function("parseFloat(document.documentElement.style.getPropertyValue('--above')) < 80")
    page.wait_for_load_state("networkidle")
    settle(page)
    page.screenshot(path=IMAGES / name)


def test_the_battle(browser, tmp_path):
    with running(tmp_path, "demo") as (address, _):
        take(battle_as(browser, address, "Be the GM", 1280, 800), "battle.png")
        page = battle_as(browser, address, "Be a player", 375, 667)
        follow(page, "Give Ilu's order")
        page.locator("html[data-foreseen]").wait_for()
        for foe in page.locator("#foes label").all_text_contents():
            tap(page, foe.split()[-1])
            settle(page)
            if page.locator(".duel").count():
                break
        expect(page.locator(".duel")).to_be_visible()
        take(page, "battle-phone.png")
