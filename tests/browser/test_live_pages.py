"""What only a browser shows: fast clicks, kept focus, and failures that lose nothing."""

import re
from io import BytesIO

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from PIL import Image
from playwright.sync_api import expect

from tests.browser.checks import agree, assert_sound, settle
from tests.cast import PASSWORD
from tests.characters import ALICIA
from tests.company import draft, fresh, log


@pytest.fixture
def sheet(player):
    return draft(player, ALICIA, gear=[], traits=[])


@pytest.fixture
def builder(visit, player, sheet):
    page = visit(player)
    page.goto(reverse("sheets:builder", args=[sheet.pk]))
    return page


def test_a_double_click_buys_one_spear(builder, sheet):
    builder.get_by_role("radiogroup", name="Shelf").get_by_label("Polearms").check()
    builder.get_by_role("button", name="Buy Bronze Short Spear").dblclick()
    expect(builder.locator("#budgets")).to_contain_text(re.compile(r"Aurums left\s+460"))
    assert_sound(builder, "builder")
    assert len(fresh(sheet).character.gear) == 1


def test_a_live_update_keeps_focus_caret_scroll_and_open_breakdowns(builder):
    builder.locator("#draft-avo summary").click()
    box = builder.get_by_role("textbox", name="Luck growth")
    box.click()
    box.press("Home")
    scrolled = builder.evaluate("scrollY")
    box.press("1")
    expect(builder.locator("#verdict")).to_contain_text("Take back 100% of growth")
    expect(box).to_be_focused()
    expect(builder.locator("#draft-avo .parts")).to_be_visible()
    assert (box.evaluate("box => box.selectionStart"), builder.evaluate("scrollY")) == (1, scrolled)


def test_a_sign_in_that_expires_mid_edit_loses_nothing(builder, sheet):
    Session.objects.all().delete()
    builder.get_by_label("Biography").fill("An hour of typing.")
    with builder.context.expect_page() as opened:
        builder.get_by_role("link", name="Sign in in a new tab").click()
    opened.value.get_by_label("Name").fill("player")
    opened.value.get_by_label("Password").fill(PASSWORD)
    opened.value.get_by_role("button", name="Sign in").click()
    expect(opened.value.get_by_text("Well met")).to_be_visible()
    builder.get_by_role("button", name="Try again").click()
    expect(builder.locator("#saved")).to_have_text("Saved")
    assert fresh(sheet).biography == "An hour of typing."


def test_a_portrait_uploads_from_the_builder(builder):
    picture = BytesIO()
    Image.new("RGB", (300, 400), "navy").save(picture, "PNG")
    builder.get_by_label("Portrait").set_input_files(
        {"name": "me.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    expect(builder.locator("img.portrait:not(.sprite)")).to_be_visible()
    builder.get_by_role("button", name="Remove the portrait").click()
    agree(builder)
    expect(builder.locator("img.portrait:not(.sprite)")).to_have_count(0)


def test_unequipping_updates_the_sheet_in_place(visit, gm, player, gericht, chapter):
    log(gm, chapter, gericht, xp=30)
    page = visit(player, phone=True, dark=True)
    page.goto(gericht.get_absolute_url())
    expect(page.locator("#sheet-def summary b")).to_have_text("4")
    page.get_by_role("button", name="Unequip Leather & Hide").click()
    expect(page.locator("#sheet-def summary b")).to_have_text("0")
    expect(page.get_by_role("region", name="History")).to_contain_text("puts away Leather & Hide")
    settle(page)
    page.get_by_role("button", name="Equip Leather & Hide").click()
    expect(page.get_by_role("region", name="History")).to_contain_text("equips Leather & Hide")
    assert_sound(page, "sheet-dark")
