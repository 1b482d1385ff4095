"""A newcomer on a phone: the guide, a ready build, and the builder's steps."""

from playwright.sync_api import expect

from akkad.rules.terms import Stat
from tests.browser.checks import assert_sound, follow, open_step, press, settle


def test_a_newcomer_reads_the_guide_and_changes_a_ready_build_step_by_step(visit, player, campaign, alicia):
    page = visit(player, phone=True)
    page.goto("/")
    follow(page, "How to play")
    assert_sound(page, "how-to-play")
    follow(page, "ready build")
    assert_sound(page, "builds")
    press(page, "Start as the knight")
    page.get_by_label("Name", exact=True).fill("Naram")
    luck, traits = page.get_by_role("textbox", name="Luck", exact=True), page.locator("#step-traits")
    expect(luck).to_be_hidden()
    page.get_by_role("link", name="Next: Stats").press("Enter")
    expect(page.get_by_role("heading", name="Stats and growth")).to_be_focused()

    # Out of sight, the list is sorted anew.
    luck.fill("9")
    expect(page.locator("[data-group=suited]")).to_contain_text("Your LUK of 9 makes it 27%.")
    open_step(page, "Traits")
    assert_sound(page, "step-traits")

    # In sight, it waits to be asked.
    order = traits.locator("li b").all_text_contents()
    page.get_by_role("checkbox", name="Provoke").uncheck()
    page.get_by_role("checkbox", name="Miracle").check()
    expect(page.locator("#chosen-traits")).to_contain_text("Miracle")
    assert traits.locator("li b").all_text_contents() == order
    press(page, "Suggest again")
    expect(page.locator("[data-group=held] b")).to_have_text(["Indomitable", "Miracle"])

    page.go_back()
    expect(luck).to_have_value("9")
    expect(traits).to_be_hidden()
    page.go_forward()
    expect(page.locator("#saved")).to_have_text("Saved")
    page.reload()
    expect(page.get_by_role("checkbox", name="Miracle")).to_be_checked()

    open_step(page, "Finish")
    press(page, "Look it over")
    follow(page, "Take back 8 stat points")
    expect(luck).to_be_in_viewport()
    luck.fill("1")
    expect(page.locator("#headline")).to_contain_text("Legal")
    settle(page)
    sheet = player.sheets.get()
    assert (sheet.name, sheet.character.stats[Stat.LUK], len(sheet.character.gear)) == ("Naram", 1, 3)

    page.set_viewport_size({"width": 1280, "height": 860})
    for step in page.locator(".stage").all():
        expect(step).to_be_visible()
