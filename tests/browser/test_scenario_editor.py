import re

from playwright.sync_api import expect

from akkad.rules.battle.map_text import read_plan
from tests.battles.maps import SALT_GATE, salt_gate
from tests.browser.checks import assert_sound, follow, press, settle
from tests.browser.test_maps import choose, middle, saved
from tests.company import fresh

LAND = SALT_GATE[: SALT_GATE.index("Enemy A-6")]
WRITTEN = """\
Enemy A-6: Rider, go A-1 and B-1, group Relief, waiting
Win: seize B-8
When anyone talks to Lilit:
  Group Relief arrives
  Lilit says: You still owe me a horse.
"""


def tap(page, tile):
    page.locator(".board-frame").evaluate("frame => frame.scrollIntoView({block: 'center'})")
    page.mouse.click(*middle(page, tile))


def worded(page, words):
    expect(page.locator("#line-words")).to_have_text(words)


def save(page, button="Save"):
    with page.expect_navigation():
        page.get_by_role("button", name=button, exact=True).click()
    settle(page)


def test_a_gm_writes_a_scenario_on_a_phone_and_passes_it_on(visit, gm, campaign, tmp_path):
    row, page = salt_gate(campaign, LAND), visit(gm, phone=True)
    page.goto(row.get_absolute_url())
    for tool in page.locator(".palette label").all():
        box = tool.bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= 375
        assert tool.evaluate("label => label.scrollWidth <= label.clientWidth"), tool.inner_text()
    choose(page, "Enemy")
    page.locator("#id_enemy").select_option("Rider")
    page.locator("#id_stance").select_option("Go")
    page.get_by_label("Group").fill("Relief")
    page.get_by_label("Waits for an event").check()
    page.get_by_label("My taps on the map").check()
    for tile in ("A-1", "C-3", "B-1", "C-3"):
        tap(page, tile)
    expect(page.get_by_label("Makes for")).to_have_value("A-1, B-1")
    page.get_by_label("My taps on the map").uncheck()
    tap(page, "A-6")
    saved(page, "Rider at A-6")
    assert_sound(page, "scenario-brush")

    press(page, "Edit Lilit (Cutthroat) at B-6")
    page.locator("#id_stance").select_option("Follow")
    page.get_by_label("Follows").select_option("Nanna")
    press(page, "Apply")
    expect(page.get_by_text("follow Nanna")).to_be_visible()
    press(page, "Undo")
    saved(page, "Rider at A-6")

    follow(page, "Scenario")
    expect(page.locator(".map-tabs [aria-current]")).to_have_text("Scenario")
    follow(page, "Add an objective")
    settle(page)
    page.get_by_label("Objective").select_option(label="Win: seize a place")
    tap(page, "B-8")
    worded(page, "Win: seize B-8")
    assert_sound(page, "scenario-objective")
    save(page)

    follow(page, "Add an event")
    settle(page)
    page.get_by_label("What sets it off").select_option(label="When someone talks to a unit")
    page.get_by_label("Unit", exact=True).select_option("Lilit")
    worded(page, "When anyone talks to Lilit")
    save(page)
    page.get_by_label("Unit", exact=True).select_option("Lilit")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".invalid-feedback")).to_have_text("This is needed.")
    page.get_by_label("Words").fill("You still owe me a horse.")
    worded(page, "Lilit says: You still owe me a horse.")
    assert_sound(page, "scenario-action")
    save(page, "Save and add another")
    page.get_by_label("What happens").select_option(label="Group G arrives")
    worded(page, "Group Relief arrives")
    save(page)

    press(page, "Move up “Group Relief arrives”")
    press(page, "Remove “Win: seize B-8”")
    expect(page.get_by_text("None yet")).to_be_visible()
    press(page, "Undo")
    expect(page.get_by_role("link", name="Edit “Win: seize B-8”")).to_be_visible()
    assert_sound(page, "scenario-lines")
    assert fresh(row).plan == read_plan(LAND + WRITTEN)

    with page.expect_download() as download:
        follow(page, "Download the scenario")
    download.value.save_as(tmp_path / "gate.json")
    follow(page, "All maps")
    press(page, "Discard The salt gate")
    expect(page.get_by_text("1 discarded")).to_be_visible()
    page.get_by_label("The scenario's file").set_input_files(tmp_path / "gate.json")
    press(page, re.compile("^Load it"))
    expect(page.get_by_text("The salt gate is loaded.")).to_be_visible()
    assert campaign.maps.get(discarded=False).plan == fresh(row).plan
