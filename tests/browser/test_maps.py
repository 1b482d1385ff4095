from django.urls import reverse
from PIL import Image
from playwright.sync_api import expect

from akkad.rules.battle.tiles import read_tile
from tests.battles.maps import toll_house
from tests.browser.checks import assert_sound, follow, press
from tests.characters import ALICIA
from tests.company import draft, fresh


def middle(page, name):
    """Where on the screen a tile's centre is."""
    art, tile = page.locator(".board-art"), read_tile(name)
    art.scroll_into_view_if_needed()
    box = art.bounding_box()
    side = box["width"] / page.locator(".board-columns span").count()
    return box["x"] + (tile.column + 0.5) * side, box["y"] + (tile.row + 0.5) * side


def choose(page, tool):
    page.get_by_role("radio", name=tool, exact=True).check()


def drag(page, start, end):
    page.mouse.move(*middle(page, start))
    page.mouse.down()
    page.mouse.move(*middle(page, end))
    page.mouse.up()


def saved(page, what):
    expect(page.get_by_text(f"Saved: {what}.")).to_be_visible()


def test_a_gm_paints_a_map_peoples_it_and_takes_a_stroke_back(visit, gm, campaign):
    page = visit(gm)
    page.goto(f"/campaigns/{campaign.pk}/manage/")
    follow(page, "Maps")
    page.get_by_label("Name").fill("The ford")
    assert_sound(page, "maps-library")
    press(page, "Make the map")
    expect(page.get_by_text("Mark at least one deployment tile")).to_be_visible()

    choose(page, "River")
    drag(page, "A-5", "H-5")
    saved(page, "River on 8 tiles")
    choose(page, "Deploy")
    page.get_by_label("Drag rectangles").check()
    drag(page, "B-1", "C-2")
    expect(page.get_by_text("Ready to play")).to_be_visible()

    choose(page, "Enemy")
    page.locator("#id_enemy").select_option("Archer")
    page.get_by_label("Level").fill("4")
    page.mouse.click(*middle(page, "C-8"))
    saved(page, "Archer at C-8")
    press(page, "Edit Archer at C-8")
    page.get_by_label("Stance", exact=False).first.select_option("Hold")
    press(page, "Apply")
    expect(page.get_by_text("Opposition, level 4, hold")).to_be_visible()
    assert_sound(page, "maps-editor")

    choose(page, "Wall")
    page.locator(".board-frame").focus()
    for key in ("ArrowUp", "Enter"):
        page.keyboard.press(key)
    saved(page, "Wall at B-8")
    page.keyboard.press("Control+z")
    saved(page, "Archer at C-8")
    plan = campaign.maps.get().plan
    assert plan.ground.rows == ("....r.......",) * 8 + ("............",) * 4
    assert [str(tile) for tile in plan.deployment] == ["B-1", "B-2", "C-1", "C-2"]


def test_a_finger_paints_and_strokes_made_offline_are_saved_later(visit, gm, campaign):
    row, page = toll_house(campaign), visit(gm, phone=True, dark=True)
    page.goto(row.get_absolute_url())
    choose(page, "Lake")
    page.route("**/maps/*/", lambda route: route.abort())
    screen = page.context.new_cdp_session(page)
    for kind, tiles in (
        ("touchStart", ["A-1"]),
        ("touchMove", ["A-2"]),
        ("touchMove", ["A-3"]),
        ("touchEnd", []),
    ):
        points = [dict(zip("xy", middle(page, tile), strict=True)) for tile in tiles]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(page.get_by_text("The server cannot be reached")).to_be_visible()
    choose(page, "Fort")
    page.get_by_label("Tiles", exact=True).fill("c3")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Not saved yet…")).to_be_visible()

    page.unroute("**/maps/*/")
    page.evaluate("dispatchEvent(new Event('online'))")
    saved(page, "Fort at C-3")
    assert fresh(row).plan.ground.rows == ("lll###", "...x.#", "vso###")
    assert_sound(page, "maps-editor")


def test_the_other_pages_of_a_ready_map_work_on_a_phone(visit, gm, campaign):
    page = visit(gm, phone=True)
    page.goto(f"/campaigns/{campaign.pk}/maps/")
    page.get_by_role("button", name="Take a copy").last.click()
    choose(page, "Enemy")
    assert_sound(page, "maps-ready")
    press(page, "Whole map")
    assert page.locator(".board-frame").evaluate("frame => frame.scrollWidth <= frame.clientWidth")
    for name in ("Factions", "Text", "Settings"):
        page.get_by_role("navigation", name="This map").get_by_role("link", name=name).click()
        assert_sound(page, f"maps-{name.lower()}")
    page.get_by_label("Name").fill("The last stand")
    press(page, "Save")
    expect(page.get_by_role("heading", name="The last stand")).to_be_visible()
    follow(page, "All maps")
    press(page, "Discard The last stand")
    page.get_by_text("1 discarded").click()
    press(page, "Bring back The last stand")
    expect(page.get_by_role("link", name="The last stand", exact=True)).to_be_visible()
    assert_sound(page, "maps-library")


def test_a_player_adds_a_sprite_in_the_builder(visit, player, tmp_path):
    sheet, page = draft(player, ALICIA), visit(player, phone=True)
    Image.new("RGB", (16, 16), "teal").save(tmp_path / "me.png")
    page.goto(reverse("sheets:builder", args=[sheet.pk]))
    page.get_by_label("Map sprite").set_input_files(tmp_path / "me.png")
    expect(page.get_by_alt_text("Your sprite")).to_be_visible()
    assert_sound(page, "sprite")
    assert fresh(sheet).pictures.get().kind == "sprite"
