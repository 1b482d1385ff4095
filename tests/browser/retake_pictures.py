"""Retakes the README's pictures of the demo's battle: `pytest tests/browser/retake_pictures.py`.

Its name keeps it out of an ordinary test run.
"""

from playwright.sync_api import expect

from campaigns.battles.demo import play_battle
from campaigns.battles.models import Battle
from sheets.models import Sheet
from tests.browser.checks import follow, settle
from tests.browser.test_battle import tap
from tests.server import CHECKOUT

IMAGES = CHECKOUT / "docs" / "images"


def battle_for(visit, user, width, height):
    page = visit(user)
    page.set_viewport_size({"width": width, "height": height})
    page.goto(Battle.objects.get().get_absolute_url(), wait_until="networkidle")
    return page


def test_the_battle(visit, gm):
    play_battle(gm)
    battle_for(visit, gm, 1280, 800).screenshot(path=IMAGES / "battle.png")

    page = battle_for(visit, Sheet.objects.get(name="Ilu").owner, 375, 667)
    follow(page, "Give Ilu's order")
    page.locator("html[data-foreseen]").wait_for()
    for foe in page.locator("#foes label").all_text_contents():
        tap(page, foe.split()[-1])
        settle(page)
        if page.locator(".duel").count():
            break
    expect(page.locator(".duel")).to_be_visible()
    expect(page.locator("#peril")).not_to_contain_text("Working out")
    page.screenshot(path=IMAGES / "battle-phone.png")
