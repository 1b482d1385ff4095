"""A GM and two players fight two rounds, and find the results on their sheets."""

from io import BytesIO
from uuid import uuid4

import pytest
from PIL import Image
from playwright.sync_api import expect

from akkad.rules.battle.map_text import read_plan
from akkad.rules.battle.tiles import read_tile
from campaigns.battles.maps.library import add_map
from campaigns.battles.models import Battle
from sheets.pictures import set_picture
from tests.battles.war import ROAD, begin, desk, give, load_dice, to, url
from tests.browser.checks import assert_sound, follow, press, settle
from tests.company import fresh


def spot_of(page, name):
    """Where the tile is on the screen, once the map has been panned to show it."""
    tile, board = read_tile(name), page.locator(".board")
    board.evaluate("(board, tile) => Camera.show(board, tile, {page: true})", tile._asdict())
    art = page.locator(".board-art").bounding_box()
    side = art["width"] / page.locator(".board-columns > span").count()
    return art["x"] + (tile.column + 0.5) * side, art["y"] + (tile.row + 0.5) * side


def tap(page, name):
    settle(page)
    page.mouse.click(*spot_of(page, name))


def poll(page):
    """What a page does by itself every few seconds, and when its reader comes back to it."""
    settle(page)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


@pytest.mark.parametrize("phone", [True, False], ids=["phone", "desktop"])
def test_two_rounds_by_post(visit, gm, player, teammate, campaign, chapter, gericht, alicia, phone):
    add_map(campaign.pk, uuid4(), read_plan(ROAD))
    master, first, second = (visit(user, phone, dark=user == teammate) for user in (gm, player, teammate))
    master.goto(chapter.get_absolute_url())
    follow(master, "Start a battle")
    master.get_by_label("Gericht").select_option("B-1")
    assert_sound(master, "battle-start")
    press(master, "Start the battle")
    expect(master.locator("#desk")).to_contain_text("No order yet: Alicia, Gericht")
    battle = Battle.objects.get()
    for unit, round in ((alicia.uid, 1), (gericht.uid, 1), ("e1", 1), (alicia.uid, 2), (gericht.uid, 2)):
        load_dice(battle, unit, round)

    first.goto("/")
    follow(first, "Give it")
    assert_sound(first, "battle-unit")
    first.get_by_label("Your prose").fill("Gericht opens the ashen tablet.")
    tap(first, "B-3")
    expect(first.locator("#so-far")).to_contain_text("Gericht moves two tiles to B-3")
    follow(first, "Attack with Flame")
    expect(first.locator("#d-panel")).to_contain_text("Bandit A")
    assert_sound(first, "battle-forecast")
    press(first, "Post the order")
    sentence = "Gericht moves two tiles to B-3 and attacks Bandit A with Flame."
    expect(first.get_by_label("Gericht's order as a sentence")).to_have_value(sentence)
    assert_sound(first, "battle-posted")

    second.goto(campaign.get_absolute_url())
    second.get_by_role("link", name="Battle", exact=True).click()
    tap(second, "A-1")
    expect(second.get_by_role("heading", name="Alicia's order")).to_be_visible()
    tap(second, "A-3")
    expect(second.locator("#peril")).to_contain_text("to fall at A-3 before the next turn")
    tap(second, "A-4")
    expect(second.locator("#so-far")).to_contain_text("Gericht attacks Bandit A first")
    follow(second, "Add a fallback")
    tap(second, "A-2")
    expect(second.locator("#so-far")).to_contain_text("Alicia moves one tile to A-2 and waits.")
    assert_sound(second, "battle-fallback")
    press(second, "Post the order")
    expect(second.locator("#desk")).to_contain_text("Failing that")

    poll(master)
    expect(master.locator("#desk")).to_contain_text("Failing that")
    assert_sound(master, "battle-desk")
    press(master, "Resolve the phase")
    expect(master.locator("#desk")).to_contain_text("Suggested")
    expect(master.locator(".chronicle")).to_contain_text("Gericht opens the ashen tablet.")
    assert_sound(master, "battle-opposition")
    press(master, "Resolve the phase")
    expect(master.locator("#phase")).to_have_text("Round 2: Company phase")

    poll(first)
    expect(first.get_by_role("link", name="Give Gericht's order")).to_be_visible()
    assert_sound(first, "battle-round-2")
    master.get_by_text("Paste a player's order").click()
    master.get_by_label("The player's post").fill(
        "[b]Gericht[/b] moves to b5 and attacks bandit b with flame"
    )
    press(master, "Read the order")
    expect(master.locator("#so-far")).to_contain_text("to B-5 and attacks Bandit B with Flame.")
    press(master, "Post the order")
    press(master, "Resolve the phase")
    expect(master.locator("#phase")).to_have_text("Round 2: Opposition phase")
    load_dice(battle, "e2", 2, hit=100)
    press(master, "Resolve the phase")
    expect(master.locator("#phase")).to_have_text("Round 3: Company phase")

    follow(second, "Step through the battle")
    assert_sound(second, "battle-history")
    follow(second, "Step 1")
    follow(second, "Later")
    expect(second.locator("#step")).to_contain_text("After step 2")
    assert_sound(second, "battle-step")

    follow(master, "Overrule")
    tap(master, "C-2")
    expect(master.get_by_role("textbox", name="Tile")).to_have_value("C-2")
    assert_sound(master, "battle-overrule")
    follow(master, "Back to the battle")
    follow(master, "End or abandon")
    assert_sound(master, "battle-end")
    press(master, "End the battle")
    expect(master.locator("#main")).to_contain_text("The battle ends: The tin road, in round 3.")
    assert_sound(master, "battle-chapter")
    first.goto(gericht.get_absolute_url())
    # Two hits for 7, 4 XP for the 11 damage of a counter, and 1 for a miss. Each of three casts wears Flame.
    expect(first.locator("#main")).to_contain_text("19/100 XP")
    expect(first.locator("#main")).to_contain_text("17/20")
    second.goto(alicia.get_absolute_url())
    expect(second.locator("#main")).to_contain_text("Iron Short Sword: 30 → 28")


def test_a_teammates_order_arrives_without_disturbing_one_being_written(
    visit, browse, gm, player, teammate, campaign, chapter, gericht, alicia
):
    battle, page = begin(gm, campaign, gericht, alicia), visit(player, phone=True)
    page.goto(url(battle, f"units/{gericht.uid}/"))
    tap(page, "C-2")
    expect(page.locator("#so-far")).to_contain_text("to C-2")
    prose = page.get_by_label("Your prose")
    prose.fill("He edges")
    scrolled = page.evaluate("scrollY")
    give(browse(teammate), battle, alicia, to("B-2"))
    expect(page.locator("#more")).to_contain_text("The others stand where their orders take them.")
    page.keyboard.type(" south.")
    expect(prose).to_have_value("He edges south.")
    expect(page.locator("#so-far")).to_contain_text("to C-2")
    assert abs(page.evaluate("scrollY") - scrolled) < 50

    desk(browse(gm), battle)
    press(page, "Post the order")
    expect(page.locator("#failure")).to_be_visible()
    expect(prose).to_have_value("He edges south.")


def test_a_second_tab_erases_no_prose_that_the_first_has_posted(
    visit, gm, player, campaign, chapter, gericht
):
    battle, pages = begin(gm, campaign, gericht), [visit(player, phone=True) for _ in range(3)]
    for page in pages:
        page.goto(url(battle, f"units/{gericht.uid}/"))

    def post(page, tile, prose=""):
        poll(page)
        tap(page, tile)
        expect(page.locator("#so-far")).to_contain_text(f"to {tile}")
        if prose:
            page.get_by_label("Your prose").fill(prose)
        press(page, "Post the order")

    def stands(page):
        page.wait_for_url(f"**{url(battle)}")
        order = battle.orders.get(unit=gericht.uid)
        return order.order.actions[0].picks[0], order.prose

    first, silent, rival = pages
    post(first, "C-2", "He edges south.")
    assert stands(first) == ("C-2", "He edges south.")
    post(silent, "B-2")
    press(silent, "Replace it")
    assert stands(silent) == ("B-2", "He edges south.")
    post(rival, "C-2", "He runs.")
    press(rival, "Replace it")
    expect(rival.locator("[data-shown]")).to_contain_text("He edges south.")
    expect(rival.locator("[data-shown]")).to_be_in_viewport()
    assert battle.orders.get(unit=gericht.uid).prose == "He edges south."
    press(rival, "Post the order")
    assert stands(rival) == ("C-2", "He runs.")


def test_an_open_page_says_when_the_sign_in_has_lapsed_and_carries_on_after(
    visit, browse, gm, player, campaign, chapter, gericht
):
    battle, page = begin(gm, campaign, gericht), visit(player, phone=True)
    page.goto(url(battle))
    cookies = page.context.cookies()
    settle(page)
    page.context.clear_cookies()
    poll(page)
    expect(page.get_by_role("link", name="Sign in in a new tab")).to_be_visible()
    page.context.add_cookies(cookies)
    desk(browse(gm), battle)
    poll(page)
    expect(page.locator("#phase")).to_have_text("Round 1: Opposition phase")
    expect(page.locator("#failure")).to_be_hidden()


def test_a_sprite_stands_on_the_map_and_in_its_picture(
    visit, gm, player, teammate, campaign, chapter, gericht
):
    sprite = BytesIO()
    Image.new("RGB", (16, 16), "#ff00ff").save(sprite, "WEBP", lossless=True)
    battle, page = begin(gm, campaign, gericht), visit(teammate, phone=True)
    set_picture(fresh(gericht), "sprite", sprite.getvalue())
    page.goto(url(battle, "steps/1/"), wait_until="networkidle")
    assert_sound(page, "battle-sprite")
    drawn = page.locator(".board-art g[data-tile='A-1']").screenshot()
    for picture in (drawn, page.request.get(page.get_by_label("The map at this step").input_value()).body()):
        colours = Image.open(BytesIO(picture)).convert("RGB").getcolors(2**16)
        assert any(count > 200 for count, colour in colours if colour == (255, 0, 255))


def test_prose_outlives_a_reload_until_it_is_posted(visit, browse, player, gm, campaign, chapter, gericht):
    battle, page = begin(gm, campaign, gericht), visit(player, phone=True)
    page.goto(url(battle, f"units/{gericht.uid}/"))
    page.get_by_label("Your prose").fill("He edges south.")
    page.reload()
    expect(page.get_by_label("Your prose")).to_have_value("He edges south.")
    press(page, "Post the order")
    expect(page.locator("#desk")).to_contain_text("Gericht waits.")
    give(browse(player), battle, gericht, to("C-2"), prose="Written elsewhere.")
    page.goto(url(battle, f"units/{gericht.uid}/"))
    expect(page.get_by_label("Your prose")).to_have_value("Written elsewhere.")


def test_a_slow_double_click_resolves_one_phase(visit, gm, campaign, chapter, gericht):
    battle, page = begin(gm, campaign, gericht), visit(gm)
    page.goto(url(battle))
    press(page, "End the phase")
    expect(page.locator("#phase")).to_have_text("Round 1: Opposition phase")
    page.get_by_role("button", name="Resolve the phase").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    settle(page)
    assert fresh(battle).head == 2
