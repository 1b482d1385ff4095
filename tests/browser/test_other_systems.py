import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_sound, settle


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def follow(page, name):
    page.get_by_role("link", name=name).first.click()
    settle(page)


def roll_an_exile(campaign, country):
    """Stored rolls are reused, so these stand in for the dice: Plains, Exile and Harbor."""
    for number, faces in enumerate([(1, 1, 4), (3, 4, 5), (5, 1, 3)], 1):
        for die, face in zip(("category", "half", "row"), faces, strict=True):
            purpose = f"characteristic {number}/{die}"
            campaign.party.rolls.create(scope=f"sheet {country.uid}", purpose=purpose, sides=6, result=face)


@pytest.mark.parametrize("phone", [True, False])
def test_a_company_founds_a_country_and_rules_it(visit, gm, player, campaign, phone):
    gms, page = visit(gm, phone), visit(player, phone, dark=not phone)
    gms.goto(campaign.get_absolute_url())
    follow(gms, "Manage")
    follow(gms, "Country rules")
    gms.get_by_label("Peer rank").select_option("Baron")
    assert_sound(gms, "country-switch")
    press(gms, "Switch the country rules on")
    expect(gms.get_by_text("Not founded yet")).to_be_visible()
    roll_an_exile(campaign, campaign.party.sheets.get(system="grancrest"))

    page.goto(campaign.get_absolute_url())
    follow(page, "Country")
    follow(page, "Work on the country")
    page.get_by_label("Name of the country").fill("Altirk")
    page.get_by_label("Ruling Lord").fill("Theo")
    press(page, "Roll 3 characteristics")
    page.get_by_label("Exile, choice 1").select_option("Food")
    page.get_by_label("Exile, choice 2").select_option("Technology")
    page.get_by_label("Free points in Horses", exact=True).fill("4")
    page.get_by_label("Symbol of Trust").select_option("2")
    page.get_by_label("Resource Exchange").select_option("1")
    page.get_by_label("Elite Forces", exact=True).first.select_option("1")
    page.get_by_label("Level 2 Cavalry").check()
    press(page, "More Healing Potion")
    expect(page.locator("#headline")).to_contain_text("Healing Potion needs Artifact Possession 1")
    page.get_by_label("Artifact Possession").select_option("1")
    expect(page.locator("#budgets")).to_contain_text("2,400")  # 5,000 - 1,000 - 3 x 500 - 100
    expect(page.locator("#headline")).to_contain_text("Not saved")
    expect(page.locator("#effect-symbol-of-trust")).to_contain_text("each scenario: 2")
    assert_sound(page, "country-edit")
    press(page, "Save")
    expect(page.locator("#headline .tag")).to_have_text("Saved")
    if phone:
        page.locator(".summary-toggle").click()
    press(page, "Submit to the GM")
    expect(page.get_by_role("heading", name="Waiting for the GM")).to_be_visible()

    gms.reload()
    assert_sound(gms, "country-review")
    press(gms, "Approve")
    expect(gms.get_by_role("status")).to_contain_text("Altirk is founded under Theo.")
    assert_sound(gms, "country-gm")

    page.reload()
    expect(page.locator("#resource-horses b")).to_have_text("7")  # 1 + 2 for Plains + 4 free
    page.get_by_text("Hand over").click()
    page.get_by_label("Carrier").fill("Siluca")
    press(page, "Give")
    press(page, "Use Healing Potion")
    expect(page.get_by_role("button", name="Use Healing Potion")).to_be_disabled()
    assert_sound(page, "country-sheet")
    follow(page, "Forces")
    cavalry = page.locator("#level-2-cavalry")
    cavalry.get_by_label("Leader").fill("Theo")
    cavalry.get_by_role("button", name="Use Mounted Charge").click()
    expect(cavalry).to_contain_text("Morale 4 of 6")
    expect(cavalry.get_by_label("Morale")).to_have_value("4")
    assert_sound(page, "country-forces")
    follow(page, "Post")
    page.get_by_label("Forum for the country").select_option("Discord")
    expect(page.get_by_label("Text of the country")).to_have_value(re.compile(r"\*\*Lord\*\*: Theo"))
    page.context.grant_permissions(["clipboard-write"])
    press(page, "Copy the country")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert_sound(page, "country-post")
