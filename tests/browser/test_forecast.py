import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.checks import assert_sound, open_step, press, settle
from tests.characters import ALICIA, ENHEDU, gear
from tests.company import draft, enlist

either_screen = pytest.mark.parametrize("phone", [True, False], ids=["phone", "desktop"])


def act(page, button):
    """Each act on the field loads the page anew."""
    with page.expect_navigation():
        press(page, button)
    settle(page)


@either_screen
def test_a_visitor_makes_a_forecast(visit, phone):
    page = visit(phone=phone)
    page.goto("/")
    page.get_by_role("navigation", name="Site").get_by_role("link", name="Forecast").click()
    expect(page.locator("#outlook")).to_contain_text("100% that Bandit falls")
    page.get_by_role("combobox", name="Attacker").select_option("build-mystic")
    page.get_by_role("combobox", name="Defender").select_option(label="Spearman")
    expect(page.locator("#d-panel")).to_contain_text("Spearman")
    page.locator("#a-hit summary").click()
    page.get_by_role("group", name="Defender's side").get_by_label("Terrain").select_option("fort")
    expect(page.locator("#a-hit")).to_contain_text("Foe's Fort−20")
    expect(page.locator("#a-hit .parts")).to_be_visible()
    assert_sound(page, "forecast")

    page.get_by_role("combobox", name="Defender").select_option(label="Type in stats")
    vit = page.get_by_role("group", name="Defender's side").get_by_label(re.compile(r"^\s*VIT\W*$"))
    expect(vit).to_have_value("20")
    vit.fill("33")
    expect(page.locator("#d-panel")).to_contain_text("33/33")
    expect(vit).to_be_focused()
    page.get_by_text("Allies, auras and the charge").click()
    assert_sound(page, "forecast-typed")
    page.reload()
    page.get_by_role("link", name="Swap sides").click()
    expect(page.locator("#a-panel")).to_contain_text("33/33")


@either_screen
def test_the_gm_resolves_a_fight_and_the_sheet_changes(visit, gm, chapter, alicia, gericht, phone):
    page = visit(gm, phone=phone, dark=phone)
    page.goto(chapter.get_absolute_url())
    page.get_by_role("link", name="Resolve a fight").click()
    page.get_by_label("How many").fill("2")
    page.get_by_role("button", name="Bring them on").click()
    expect(page.locator("#outlook")).to_contain_text("100% that Bandit A falls")
    page.get_by_role("combobox", name="Defender").select_option(label="Bandit B")
    expect(page.locator("#outlook")).to_contain_text("100% that Bandit B falls")
    page.get_by_role("button", name="Spar").click()
    expect(page.locator("#sparring")).to_contain_text("Bandit B falls")
    page.get_by_role("button", name="Roll the attack").click()
    chronicle = page.locator("#chronicle")
    chronicle.get_by_text("Alicia attacks Bandit B with Iron Short Sword").click()
    expect(chronicle.get_by_text("Damage 13 = 6 (MGT)").first).to_be_visible()
    for chore in ("Cast a spell", "Set VIT by hand"):
        page.get_by_text(chore, exact=True).click()
    assert_sound(page, "field")

    # The bandit's counter may land, and a crit may spare the sword a blow.
    page.goto(alicia.get_absolute_url())
    expect(page.locator("main")).to_contain_text(re.compile(r"Alicia earns (48|52) XP"))
    expect(page.locator("main")).to_contain_text(re.compile(r"2[89] ?/ ?30"))
    page.goto(chapter.get_absolute_url())
    expect(page.get_by_text("Down", exact=True)).to_be_visible()
    assert_sound(page, "chapter-field")


@either_screen
def test_the_gm_casts_support_and_area_spells_without_a_map(
    visit, gm, player, campaign, chapter, alicia, phone
):
    spells = {"gear": gear("Bulwark*", "Scorch"), "ranks": {"theurgy": "D", "mysticism": "E"}}
    enlist(player, ENHEDU | spells | {"traits": ["Unyielding", "Miracle"]}, campaign)
    page = visit(gm, phone=phone)
    page.goto(reverse("battles:field", args=[campaign.pk, chapter.number]))
    page.get_by_label("How many").fill("2")
    act(page, "Bring them on")
    page.get_by_text("Cast a spell", exact=True).click()
    page.get_by_role("radio", name="Alicia").check()
    act(page, "Cast it")
    expect(page.locator("#chronicle")).to_contain_text("Alicia is now under Bulwark (DEF +5).")

    page.get_by_text("Cast a spell", exact=True).click()
    page.get_by_label("Who casts what").select_option(label="Enhedu: Scorch (15 left)")
    for name in ("Bandit A", "Bandit B"):
        page.locator("#casting").get_by_role("checkbox", name=name).check()
    page.get_by_label("Where Bandit B stands").select_option("forest")
    for chore in ("Wait", "Splash and Revenge"):
        page.get_by_text(chore, exact=True).click()
    assert_sound(page, "field-casting")
    act(page, "Cast it")
    expect(page.locator("#chronicle")).to_contain_text("Enhedu casts Scorch on Bandit A and Bandit B.")
    expect(page.locator("#chronicle")).to_contain_text("Foe's Forest")


@either_screen
def test_the_gm_copies_an_enemy_at_another_level(visit, gm, campaign, phone):
    page = visit(gm, phone=phone)
    page.goto(reverse("battles:bestiary", args=[campaign.pk]))
    page.get_by_label("Level of the copy of Gallu").fill("11")
    page.keyboard.press("Enter")
    page.locator("[name=name]").fill("Elder Gallu")
    page.get_by_label("Drops 1").fill("Torhc")
    page.get_by_role("button", name="Save the enemy").click()
    expect(page.get_by_role("alert").first).to_contain_text("Did you mean Torch?")
    assert_sound(page, "enemy")
    page.get_by_label("Drops 1").fill("torch")
    page.get_by_role("button", name="Save the enemy").click()
    expect(page.locator(".enemy:target")).to_contain_text(
        re.compile(r"Elder Gallu.*Level 11.*VIT\s*35.*Drops Torch", re.S)
    )
    assert_sound(page, "bestiary")


def test_the_builder_shows_on_request_how_a_draft_fares(visit, player):
    page = visit(player, phone=True)
    page.goto(reverse("sheets:builder", args=[draft(player, ALICIA).pk]))
    settle(page)
    open_step(page, "Finish")
    page.get_by_role("button", name="Try it against five enemies").click()
    expect(page.locator("#fares")).to_contain_text("Deals 24 of 24 VIT")
    assert_sound(page, "fares")
    page.locator("#fares").get_by_role("link", name="Archer").click()
    expect(page.locator("#a-panel")).to_contain_text("Alicia")
