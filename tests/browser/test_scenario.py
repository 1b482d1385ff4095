"""A GM writes a scenario in the editor, and the company wins it, with a recruit who stays."""

from playwright.sync_api import expect

from campaigns.battles.models import Battle
from tests.browser.checks import assert_sound, follow, press, settle
from tests.browser.test_battle import poll, tap
from tests.browser.test_maps import choose
from tests.browser.test_scenario_editor import save

HORSE, WIND = "You still owe me a horse.", "The salt wind has not let up since Gir."


def fill_line(page, kind, button="Save", **fields):
    """One objective, trigger or action."""
    settle(page)
    page.locator("#id_kind").select_option(kind)
    for name, value in fields.items():
        field = page.locator(f"#id_{name}")
        if name == "tiles":
            tap(page, value)
            expect(field).to_have_value(value)
        elif field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(label=value)
        else:
            field.fill(value)
    save(page, button)


def write_the_scenario(page, campaign):
    page.goto(f"/campaigns/{campaign.pk}/maps/")
    page.get_by_label("Name", exact=False).first.fill("The salt gate")
    press(page, "Make the map")
    choose(page, "Deploy")
    for tile in ("A-1", "B-1"):
        tap(page, tile)
        expect(page.locator(".map-note")).to_contain_text(f"at {tile}")
    choose(page, "Enemy")
    page.locator("#id_enemy").select_option("Cutthroat")
    page.get_by_label("Name, if it has one").fill("Lilit")
    tap(page, "A-4")
    expect(page.get_by_role("button", name="Edit Lilit")).to_be_attached()

    follow(page, "Scenario")
    for kind, fields in (
        ("win-seize", {"tiles": "B-7"}),
        ("lose-round-ends", {"number": "3"}),
        ("bonus-by-round", {"number": "1", "xp": "20"}),
    ):
        follow(page, "Add an objective")
        fill_line(page, kind, **fields)
    follow(page, "Add an event")
    fill_line(page, "starts")
    fill_line(page, "narrate", text=WIND)
    follow(page, "Add an event")
    fill_line(page, "talks", name="Lilit")
    fill_line(page, "say", "Save and add another", name="Lilit", text=HORSE)
    fill_line(page, "join", units="Lilit", side="Company")
    expect(page.locator("#lines")).to_contain_text("Lilit joins Company")


def test_a_scenario_from_the_editor_to_the_roster(
    visit, gm, player, teammate, campaign, chapter, gericht, alicia
):
    master, first, second = visit(gm), visit(player, phone=True), visit(teammate, phone=True, dark=True)
    write_the_scenario(master, campaign)
    master.goto(chapter.get_absolute_url())
    follow(master, "Start a battle")
    press(master, "Start the battle")
    expect(master.locator(".aims").first).to_contain_text("3 rounds left")
    here = Battle.objects.get().get_absolute_url()
    follow(master, "Events to come")
    expect(master.locator(".cues").first).to_contain_text(HORSE)
    assert_sound(master, "scenario-events")

    second.goto(here)
    expect(second.locator(".dialogue")).to_contain_text(WIND)
    assert HORSE not in second.content()
    assert_sound(second, "scenario-opening")
    follow(second, "Give Alicia's order")
    tap(second, "A-4")
    expect(second.locator("#so-far")).to_contain_text("and talks to Lilit.")
    assert_sound(second, "scenario-talk")
    press(second, "Post the order")
    expect(second.locator("#desk")).to_contain_text("talks to Lilit")

    master.goto(here)
    press(master, "Resolve Alicia's order")
    settle(master)
    expect(master.locator(".dialogue")).to_contain_text(HORSE)
    poll(second)
    expect(second.locator(".chronicle")).to_contain_text("Lilit joins the Company.")

    follow(master, "Rewind")
    press(master, "Take this step back")
    expect(master.locator("#desk")).to_contain_text("talks to Lilit")
    poll(second)
    expect(second.locator(".chronicle")).to_contain_text("rewinds the battle")
    assert HORSE not in second.content()
    expect(second.get_by_role("heading", name="With the company")).to_have_count(0)

    press(master, "Resolve Alicia's order")
    master.get_by_label("Lilit takes orders from").select_option(label=player.username)
    press(master, "Save who orders Lilit")
    expect(master.get_by_text(f"{player.username} gives Lilit's orders.")).to_be_visible()
    master.get_by_text("Speak or narrate").click()
    master.get_by_label("Who speaks").select_option(label="Lilit")
    master.get_by_label("The words").fill("The gate is unbarred. Follow me.")
    press(master, "Put it in the report")
    expect(master.locator(".dialogue")).to_contain_text("Follow me.")
    assert_sound(master, "scenario-recruit")

    first.goto(here)
    assert_sound(first, "scenario-recruit")
    follow(first, "Give Lilit's order")
    tap(first, "B-7")
    expect(first.locator("#so-far")).to_contain_text("to B-7")
    assert_sound(first, "scenario-seize")
    first.get_by_role("link", name="Seize", exact=True).click()
    expect(first.locator("#so-far")).to_contain_text("seizes B-7")
    press(first, "Post the order")
    expect(first.locator("#desk")).to_contain_text("seizes B-7")

    poll(master)
    expect(master.locator("#desk")).to_contain_text("seizes B-7")
    press(master, "Resolve the phase")
    expect(master.locator(".verdict")).to_contain_text("Victory")
    assert_sound(master, "scenario-victory")
    poll(first)
    expect(first.locator(".verdict")).to_contain_text("Play has stopped")
    assert_sound(first, "scenario-victory")
    follow(master, "Confirm the victory")
    assert_sound(master, "scenario-ending")
    press(master, "End the battle in victory")
    expect(master.locator(".act")).to_contain_text("Bonus earned: By round 1 (20 XP).")
    assert_sound(master, "scenario-chapter")

    first.goto(f"/campaigns/{campaign.pk}/roster/")
    follow(first, "Lilit")
    expect(first.get_by_text(f"played by {player.username}", exact=True)).to_be_visible()
    assert_sound(first, "scenario-sheet")
