"""Knowing the odds: the danger of a tile, an order that relies on a teammate's kill, and table talk."""

import pytest
from playwright.sync_api import expect

from tests.battles.war import attack, begin, desk, give, load_dice, rule, state_of, to, url
from tests.browser.checks import assert_sound, follow, press
from tests.browser.test_battle import poll, tap
from tests.browser.test_battle_screen import small_phone

# Alicia is at C-1, and Gericht at C-2. Bandit A fills the gap in the wall.
GAP = """
Name: The gap
. . . # . . . . .
. f . # . . f . .
@ @ . . . . . . .
. . . # . f . . .
. . . # . . . . .
Enemy C-4, B-8: Bandit, hold
Enemy D-8: Archer, hold
Enemy E-7: Spearman, hold
"""


@pytest.fixture
def battle(gm, campaign, chapter, alicia, gericht):
    return begin(gm, campaign, alicia, gericht, text=GAP)


def assert_fits(page):
    """The order, its danger and the way on are all on the screen, with nothing to scroll."""
    for part in (".sentence", "#peril", ".sheet-foot .main"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.locator(".sheet-body").evaluate("body => body.scrollHeight <= body.clientHeight")
    assert page.evaluate("scrollY") == 0


def test_an_order_weighs_the_danger_and_relies_on_a_teammates_kill(
    visit, browse, gm, player, teammate, battle, alicia, gericht
):
    rule(browse(gm), battle, "overrule/?kind=vit", unit="e1", vit=1)
    load_dice(battle, gericht.uid)
    give(browse(player), battle, gericht, to("B-3"), attack(gericht, "e1", 1))
    page = small_phone(visit, teammate)
    page.goto(url(battle, f"units/{alicia.uid}/"))
    expect(page.locator("[data-risk='C-3']")).to_be_visible()
    expect(page.locator("[data-risk='C-6']")).to_have_count(0)

    follow(page, "Assume that Bandit A falls")
    expect(page.locator("#peril")).to_contain_text("that Bandit A falls to Gericht.")
    expect(page.locator("[data-risk='C-6']")).to_be_visible()
    tap(page, "C-6")
    expect(page.locator(".sentence")).to_have_text(
        "If Bandit A falls, Alicia moves five tiles to C-6 and waits."
    )
    expect(page.locator("#peril")).to_contain_text("to fall at C-6 before the next turn · 3 foes")
    assert_fits(page)
    page.locator("#peril summary").click()
    expect(page.locator("#peril tbody tr")).to_have_count(3)
    expect(page.locator("#peril")).to_contain_text("Exact for these attacks.")
    assert_sound(page, "planning-danger")
    page.locator("#peril summary").click()

    page.get_by_label("Go after").select_option("Gericht")
    press(page, "Go after")
    expect(page.locator(".sentence")).to_contain_text("After Gericht, if Bandit A falls, Alicia moves")
    follow(page, "Next: the fallback")
    expect(page.locator(".sentence")).to_contain_text("And if Bandit A stands?")
    tap(page, "C-4")
    expect(page.locator(".duel")).to_contain_text("Bandit A")
    expect(page.locator("#peril")).to_contain_text("to fall at C-3")
    assert_fits(page)
    press(page, "Post the order")
    expect(page.locator("#desk")).to_contain_text("After Gericht, if Bandit A falls, Alicia moves")
    desk(browse(gm), battle)
    assert str(state_of(battle).unit(alicia.uid).tile) == "C-6"


def test_table_talk_reaches_an_open_page_and_lights_a_tile(visit, player, teammate, battle):
    writer, reader = small_phone(visit, player, dark=True), visit(teammate)
    for page in (writer, reader):
        page.goto(url(battle))
    reader.get_by_label("Your remark").fill("Half a thou")
    writer.get_by_label("Your remark").fill("@alicia I take **b3**, you go through to C-6")
    press(writer, "Say")
    expect(writer.locator(".remark")).to_have_count(1)
    expect(writer.get_by_label("Your remark")).to_have_value("")

    poll(reader)
    reader.locator("#talk").get_by_role("link", name="C-6").click()
    expect(reader.locator(".board-lit")).to_be_attached()
    expect(reader.locator(".board-readout")).to_contain_text("C-6")
    expect(reader.get_by_label("Your remark")).to_have_value("Half a thou")
    assert_sound(reader, "planning-talk")
    writer.locator("#talk").get_by_role("link", name="b3").click()
    expect(writer.locator(".board-readout")).to_contain_text("B-3")
    writer.wait_for_function("() => scrollY === 0")
