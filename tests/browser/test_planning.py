"""Knowing the odds: a tile's danger, relying on a teammate's kill, table talk, a playtest and a practice."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from akkad.rules.battle.ready_maps import READY_MAPS
from campaigns.battles.maps.library import add_map
from tests.battles.playtests import finish
from tests.battles.war import attack, begin, desk, give, load_dice, rule, state_of, to, url
from tests.browser.checks import assert_sound, follow, press, settle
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
    follow(page, "To the fallback")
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
    press(writer, "Talk")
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
    expect(writer.locator("[data-opens=talk]")).to_have_text("Talk1")
    expect(writer.locator(".sheet-foot .main")).to_be_in_viewport(ratio=1)


def test_a_gm_playtests_a_map_makes_it_harder_and_keeps_that(visit, gm, campaign, gericht, alicia):
    ford = add_map(campaign.pk, uuid4(), READY_MAPS["ford"].plan)
    page = visit(gm, phone=True)
    page.goto(f"/campaigns/{campaign.pk}/playtests/?map={ford.pk}")
    assert_sound(page, "playtest-ask")
    press(page, "Playtest with my company")
    expect(page.get_by_text("No worker is running")).to_be_visible()
    assert_sound(page, "playtest-waiting")
    finish(runs=1)
    expect(page.get_by_text("Real players differ.")).to_be_visible()

    settle(page)
    page.get_by_label("Every enemy's level").fill("+6")
    press(page, "Playtest again")
    expect(page.get_by_role("progressbar")).to_be_visible()
    finish(runs=3)
    expect(page.get_by_role("heading", name="Against the last playtest")).to_be_visible()
    expect(page.locator(".heat rect").first).to_be_visible()
    assert_sound(page, "playtest-findings")
    follow(page, "Watch the worst")
    expect(page.locator(".replay-tokens > *").first).to_be_visible()
    assert_sound(page, "playtest-worst")
    follow(page, "Back to the playtest")
    press(page, "Keep the enemies at +6")
    expect(page.get_by_text("Saved: Every enemy 6 levels up")).to_be_visible()


def test_a_newcomer_fights_a_first_round_and_takes_it_back(visit, stranger):
    page = visit(stranger, phone=True)
    page.goto("/")
    follow(page, "Practice fight")
    assert_sound(page, "practice")
    press(page, "Try a first fight")
    follow(page, "Swordsman's order")
    tap(page, "B-5")
    expect(page.locator("#so-far")).to_contain_text("attacks Footpad")
    press(page, "Do it")
    expect(page.get_by_text("What happened")).to_be_visible()
    follow(page, "Back to the battle")
    expect(page.get_by_role("heading", name="Round 2: Company phase")).to_be_visible()
    assert_sound(page, "practice-battle")
    press(page, "Undo my move")
    expect(page.get_by_role("heading", name="Round 1: Company phase")).to_be_visible()
