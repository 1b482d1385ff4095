"""Retakes the README's pictures: `pytest tests/browser/retake_pictures.py`.

Its name keeps it out of an ordinary test run. The demo's dice differ from run to run, so look at the result.
"""

from io import BytesIO

from PIL import Image, ImageDraw
from playwright.sync_api import expect

from campaigns.battles.demo import play_battle
from campaigns.battles.models import Battle
from sheets.models import Sheet
from tests.browser.checks import follow, press, settle
from tests.browser.test_battle import tap
from tests.server import CHECKOUT

IMAGES = CHECKOUT / "docs" / "images"
DESKTOP, PHONE = {"width": 1180, "height": 720}, {"width": 375, "height": 667}
SAND, INK, BEZEL = "#f0e6d2", "#2b2116", 10


def opened(visit, user, size, address):
    page = visit(user)
    page.set_viewport_size(size)
    page.goto(address, wait_until="networkidle")
    return page


def picture_of(page):
    settle(page)
    page.mouse.move(0, 0)
    return Image.open(BytesIO(page.screenshot())).convert("RGB")


def keep(picture, name):
    """A palette makes it a third of the size."""
    few = picture.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    few.save(IMAGES / name, optimize=True)


def side_by_side(desktop, phone):
    both = Image.new("RGB", (desktop.width + phone.width + 4 * BEZEL, desktop.height), SAND)
    left, top = desktop.width + 2 * BEZEL, (desktop.height - phone.height) // 2
    case = (left - BEZEL, top - 2 * BEZEL, left + phone.width + BEZEL, top + phone.height + 2 * BEZEL)
    ImageDraw.Draw(both).rounded_rectangle(case, 3 * BEZEL, INK)
    both.paste(desktop)
    both.paste(phone, (left, top))
    return both


def test_the_battle(visit, gm):
    play_battle(gm)
    address = Battle.objects.get().get_absolute_url()
    desktop = picture_of(opened(visit, gm, DESKTOP, address))

    page = opened(visit, Sheet.objects.get(name="Ilu").owner, PHONE, address)
    press(page, "Mark it as seen")
    follow(page, "Give Ilu's order")
    page.locator("html[data-foreseen]").wait_for()
    for foe in page.locator("#foes label").all_text_contents():
        tap(page, foe.split()[-1])
        settle(page)
        if page.locator(".duel").count() and not page.locator("#so-far .clash").count():
            break
    expect(page.locator(".duel")).to_be_visible()
    expect(page.locator("#peril")).to_contain_text("to fall")
    keep(side_by_side(desktop, picture_of(page)), "battle.png")


def test_the_builder(visit, player, campaign):
    page = opened(visit, player, DESKTOP, "/build/")
    press(page, "Start as the mystic")
    page.get_by_label("Name", exact=True).fill("Ilu")
    page.get_by_role("textbox", name="Might", exact=True).fill("3")
    expect(page.get_by_role("link", name="Take back 2 stat points")).to_be_visible()
    expect(page.locator("#saved")).to_have_text("Saved")
    page.locator("summary:visible", has_text="AVO").first.click()
    page.locator("#step-stats").evaluate("step => scrollBy(0, step.getBoundingClientRect().top - 16)")
    keep(picture_of(page), "builder.png")
