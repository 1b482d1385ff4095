import re

from playwright.sync_api import expect

from tests.browser.checks import assert_sound, follow, open_step, press, settle
from tests.cast import PASSWORD
from tests.characters import GERICHT

LABELS = {"VIT": "Vitality", "MGT": "Might", "SKI": "Skill", "SPD": "Speed"}
LABELS |= {"SRT": "Spirit", "MND": "Mind", "LUK": "Luck"}


def sign_up(page, name):
    page.get_by_label("Name").fill(name)
    page.locator("[name=password1]").fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    assert_sound(page, "sign-up")
    press(page, "Sign up")
    settle(page)


def build_gericht(page):
    page.get_by_label("Name", exact=True).fill("Gericht")
    open_step(page, "Stats")
    for stat, label in LABELS.items():
        page.get_by_role("textbox", name=label, exact=True).fill(str(GERICHT["stats"][stat]))
        page.get_by_role("textbox", name=f"{label} growth").fill(str(GERICHT["growths"][stat]))
    open_step(page, "Ranks")
    for mastery in ("Blades", "Mysticism"):
        page.get_by_role("radiogroup", name=mastery).get_by_label("D", exact=True).check()
    open_step(page, "Traits")
    for trait in GERICHT["traits"]:
        page.get_by_label("Search the traits").fill(trait)
        page.get_by_role("checkbox", name=trait).check()
    open_step(page, "Gear")
    for piece in GERICHT["gear"]:
        page.get_by_label("Search all the gear").fill(piece["name"])
        press(page, f"Buy {piece['name']}")
        expect(page.locator("#pack")).to_contain_text(piece["name"])


def submit(page):
    page.locator(".summary-toggle").click()
    assert_sound(page, "summary")
    press(page, "Submit to the GM")
    expect(page.get_by_role("heading", name="Submit Gericht")).to_be_visible()
    assert_sound(page, "submit")
    press(page, "Submit for approval")
    expect(page.get_by_text("Waiting for the GM")).to_be_visible()


def test_build_approve_log_a_chapter_and_level_up(visit):
    gm, player = visit(), visit(phone=True)
    gm.goto("/")
    assert_sound(gm, "welcome")
    follow(gm, "Start a campaign")
    sign_up(gm, "gm")
    gm.get_by_label("Name").fill("The Hellions of Gir")
    press(gm, "Start the campaign")
    invitation = gm.get_by_label("Invitation link").input_value()
    assert_sound(gm, "new-campaign")

    player.goto(invitation)
    follow(player, "Sign up to join")
    sign_up(player, "player")
    press(player, "Join the campaign")
    follow(player, "Build a character")
    assert_sound(player, "start")
    press(player, "Start from scratch")
    build_gericht(player)
    headline = player.locator("#headline")
    expect(headline).to_contain_text("Legal")
    expect(player.locator("#budgets")).to_contain_text(re.compile(r"Aurums left\s+25"))
    open_step(player, "Stats")
    might = player.get_by_role("textbox", name="Might", exact=True)
    might.fill("6")
    expect(headline).to_contain_text("Take back 2 stat points")
    expect(headline).to_be_in_viewport()
    might.fill("4")
    expect(headline).to_contain_text("Legal")
    assert_sound(player, "builder")
    submit(player)

    gm.goto("/")
    assert_sound(gm, "home")
    follow(gm, "Review")
    gm.get_by_label("Comment for the player").fill("Where is he from?")
    press(gm, "Send back")
    expect(gm.get_by_text("has gone back to the player")).to_be_visible()

    player.goto("/")
    follow(player, "Read why")
    expect(player.get_by_text("Where is he from?")).to_be_visible()
    player.get_by_label("Biography").fill("Born in Gir.")
    submit(player)

    gm.reload()
    follow(gm, "Review")
    expect(gm.get_by_text("The biography has changed")).to_be_visible()
    assert_sound(gm, "review")
    press(gm, "Approve")
    follow(gm, "Open chapter 1")
    gm.get_by_label("Title").fill("The Zagros Road")
    press(gm, "Open the chapter")
    follow(gm, "Log results")
    row = gm.get_by_role("group", name="Gericht")
    row.get_by_label("XP", exact=True).fill("130")
    row.get_by_label("Mysticism").fill("45")
    row.get_by_label("Seep").fill("2")
    press(gm, "Preview")
    expect(gm.locator("#preview")).to_contain_text("gains 130 XP and reaches level 2")
    assert_sound(gm, "grid")
    press(gm, "Save the results")
    expect(gm.get_by_text("Logged for 1 character.")).to_be_visible()
    assert_sound(gm, "chapter")

    player.goto("/")
    follow(player, "See the rolls")
    rolls = player.get_by_role("region", name="Level up!").get_by_role("listitem")
    expect(rolls).to_have_text(
        [
            re.compile(rf"{stat}\s+\+[01]\s+rolled \d+\s+[≤>] {rate}%")
            for stat, rate in GERICHT["growths"].items()
        ]
    )
    expect(player.locator(".progress-box")).to_contain_text(re.compile(r"Level 2.*30/100 XP", re.DOTALL))
    mysticism = player.get_by_role("region", name="Masteries").get_by_role("listitem").last
    expect(mysticism).to_contain_text(re.compile(r"Rank C\s+Mysticism\s+5 of 55"))
    expect(player.get_by_role("region", name="Inventory")).to_contain_text("8/10")
    expect(player.get_by_role("region", name="History")).to_contain_text("Chapter 1: The Zagros Road")
    assert_sound(player, "sheet")
    press(player, "Onward")
    expect(rolls).to_have_count(0)
