"""The battle's screen on a small phone and a slow line."""

import re
from contextlib import suppress
from dataclasses import replace

import pytest
from playwright.sync_api import Error, expect

from akkad.rules.battle.plan import Placement
from akkad.rules.battle.tiles import Tile
from campaigns.battles.play.starting import start
from campaigns.notices.models import Notice
from tests.battles.tilesets import saved, tiled
from tests.battles.war import attack, begin, desk, give, load_dice, rule, state_of, to, url
from tests.browser.checks import assert_sound, follow, press, settle
from tests.browser.line import Line
from tests.browser.test_battle import poll, spot_of
from tests.company import acting

SMALL_PHONE = {"width": 375, "height": 667}
FIELD = "\n".join(
    [
        *(
            " ".join("f" if (row * 7 + column * 3) % 11 == 5 else "." for column in range(16))
            for row in range(16)
        ),
        "Deploy H-4 to I-4",
        "Enemy H-8, K-7: Bandit, hold",
        "Enemy B-15: Archer, hold",
    ]
)
STRIKE = "Gericht moves three tiles to H-6 and attacks Bandit A with Seep."


@pytest.fixture
def battle(gm, campaign, chapter, gericht, alicia):
    """Alicia is at H-4, and Gericht at I-4."""
    return begin(gm, campaign, alicia, gericht, text=FIELD)


def small_phone(visit, user, dark=False):
    page = visit(user, phone=True, dark=dark)
    page.set_viewport_size(SMALL_PHONE)
    return page


def thumb(page, *names):
    """Taps tiles without waiting for anything."""
    for name in names:
        page.mouse.click(*spot_of(page, name))


def said(page):
    """The order on show at this very moment."""
    return page.locator(".sentence").inner_text()


def foreseen(page):
    page.locator("html[data-foreseen]").wait_for()


def hold_answers(page):
    """Gives the requests for the live part of the page, which wait until the test lets them go."""
    held = []

    def hold(route):
        is_live = route.request.headers.get("hx-target") == "live"
        held.append(route) if is_live else route.continue_()

    page.route("**/units/*/?*", hold)
    return held


def side_of(page):
    return page.locator(".board-art").bounding_box()["width"] / 16


def test_a_turn_on_a_phone_without_scrolling(visit, browse, player, teammate, battle, gericht, alicia):
    give(browse(teammate), battle, alicia, to("G-7"))
    page = small_phone(visit, player)
    page.goto(url(battle))
    expect(page.locator(".arrow-walk[data-to='G-7']")).to_be_attached()
    expect(page.get_by_role("link", name="Give Gericht's order")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Danger").click()
    assert_sound(page, "screen-battle")

    Line(page, latency=300)
    thumb(page, "I-4")
    foreseen(page)
    expect(page.locator("[data-mark=danger]")).to_have_attribute("d", re.compile("M"))
    held = hold_answers(page)
    thumb(page, "J-5")
    assert said(page) == "Gericht moves two tiles to J-5 and waits."
    thumb(page, "H-6", "H-8")
    assert said(page) == STRIKE
    expect(page.locator(".board-cursor ~ #board-aim [data-to='H-8']")).to_be_visible()
    for part in (".sentence", ".duel .ours", ".duel .theirs", "#post", f"[data-unit='{gericht.uid}']"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator(".duel")).to_contain_text(
        re.compile(r"% that Gericht falls.*% that Bandit A falls", re.S)
    )
    assert page.locator(".sheet-body").evaluate("body => body.scrollHeight <= body.clientHeight")
    assert page.locator("#sheet").bounding_box()["height"] < 0.4 * SMALL_PHONE["height"]
    assert (page.evaluate("scrollY"), len(held) > 0) == (0, True)

    page.get_by_role("button", name="Post the order").click()
    expect(page.get_by_label("Gericht's order as a sentence")).to_have_value(STRIKE)
    assert battle.orders.get(unit=gericht.uid).order.actions == (to("H-6"), attack(gericht, "e1"))
    expect(page.locator("#sheet").get_by_role("link", name="Change it")).to_be_in_viewport(ratio=1)


def test_a_phone_finds_its_way_about_upright_and_on_its_side(visit, player, battle, gericht):
    Notice.objects.exclude(pk=Notice.objects.filter(user=player).latest("pk").pk).update(is_read=True)
    page = small_phone(visit, player)
    page.goto(url(battle))
    press(page, "Report")
    expect(page.locator("#sheet")).not_to_be_in_viewport()
    press(page, "↑ Map")
    expect(page.locator("#sheet")).to_be_in_viewport(ratio=1)
    expect(page.locator("#to-map")).to_be_hidden()
    poll(page)
    press(page, "Menu 1 new in the inbox")
    for name in ("Camp", "Story", "Bestiary", "Inbox, 1 new"):
        expect(page.get_by_role("link", name=name, exact=True)).to_be_in_viewport(ratio=1)
    assert_sound(page, "screen-menu")
    for is_pressed in ("false", "true"):  # the first tap only closes the menu
        page.get_by_role("button", name="Danger").click()
        expect(page.locator("#ways")).to_be_hidden()
        expect(page.locator("#danger")).to_have_attribute("aria-pressed", is_pressed)

    page.set_viewport_size({"width": 667, "height": 375})
    page.goto(url(battle, f"units/{gericht.uid}/"))
    foreseen(page)
    thumb(page, "H-6", "H-8")
    for part in (".duel", "#post", f"[data-unit='{gericht.uid}']"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    stage, sheet = (page.locator(part).bounding_box() for part in ("#stage", "#sheet"))
    assert stage["height"] == 375
    assert stage["x"] + stage["width"] <= sheet["x"]


def test_post_sends_only_the_order_that_is_shown(visit, browse, player, battle, gericht):
    page = small_phone(visit, player, dark=True)
    line = Line(page, latency=0)
    post = page.get_by_role("button", name="Post the order")
    page.route("**/leads/*", lambda route: route.abort())
    page.goto(url(battle, f"units/{gericht.uid}/"), wait_until="networkidle")

    # Nothing is foreseen, so the taps wait for the server, and Post waits for them.
    held = hold_answers(page)
    with page.expect_request(lambda request: request.url.endswith("tap=J-5&tap=H-6&tap=H-8")):
        thumb(page, "J-5", "H-6", "H-8")
    expect(post).to_be_disabled()
    for route in reversed(held):
        with suppress(Error):  # the page has given up all but the last
            route.continue_()
    page.unroute_all()
    expect(page.locator(".sentence")).to_have_text(STRIKE)
    poll(page)
    foreseen(page)
    assert_sound(page, "screen-strike")

    # Another tab gets in first.
    give(browse(player), battle, gericht, to("J-4"))
    post.click()
    expect(page.locator("#failure")).to_contain_text("changed meanwhile")
    expect(page.locator("#sheet")).to_contain_text("Posted now: Gericht moves one tile to J-4")
    page.locator("#failure").get_by_role("button", name="Dismiss").click()
    expect(page.locator("html[data-foreseen]")).to_be_attached()
    settle(page)

    # The line drops. A foreseen tap still shows, and none counts once Post is pressed.
    line.cut()
    thumb(page, "J-5")
    post.click()
    page.get_by_role("button", name="Replace it").click()
    expect(page.locator("#failure")).to_contain_text("not saved yet")
    thumb(page, "J-6")
    assert said(page) == "Gericht moves two tiles to J-5 and waits."
    line.mend()
    expect(page.locator("#desk")).to_contain_text("Gericht moves two tiles to J-5 and waits.")


def test_a_turn_by_keyboard_and_the_map_by_every_means(visit, player, battle, gericht):
    page = visit(player)
    page.goto(url(battle, f"units/{gericht.uid}/"))
    foreseen(page)
    readout, keys = page.locator(".board-readout"), page.keyboard
    assert page.locator(".board-frame").evaluate("frame => frame.scrollWidth <= frame.clientWidth")
    page.locator(".board-frame").focus()
    for key in ("ArrowUp", "ArrowRight", "ArrowRight"):
        keys.press(key)
    expect(readout).to_contain_text("H-6: Clear Path. Can move here. Within reach of Bandit A, Bandit B")
    for key in ("Enter", "n", "m"):
        keys.press(key)
    expect(readout).to_contain_text(re.compile("Bandit A.*A target. Its danger zone is marked"))
    expect(page.get_by_label("Bandit A, H-8")).to_be_checked()
    keys.press("Enter")
    expect(page.locator("#so-far")).to_contain_text(STRIKE)
    assert_sound(page, "screen-strike")
    keys.press("Backspace")
    assert said(page) == "Gericht moves three tiles to H-6 and waits."

    before = side_of(page)
    keys.press("+")
    assert side_of(page) == pytest.approx(before * 1.3, abs=0.1)
    page.get_by_role("button", name="Zoom out").click()
    assert side_of(page) == pytest.approx(before, abs=0.1)
    fingers, (x, y) = page.context.new_cdp_session(page), spot_of(page, "H-8")
    for kind, reach in (("touchStart", 40), ("touchMove", 60), ("touchMove", 80), ("touchEnd", 0)):
        points = [{"x": x + way * reach, "y": y, "id": way + 1} for way in (-1, 1) if reach]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert side_of(page) == pytest.approx(before * 2, abs=0.5)
    x, y = spot_of(page, "H-8")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 60, y + 40, steps=2)
    page.mouse.up()
    assert spot_of(page, "H-8") == pytest.approx((x + 60, y + 40), abs=2)
    settle(page)
    assert said(page) == "Gericht moves three tiles to H-6 and waits."


def test_an_uploaded_map_is_painted_in_a_few_taps_and_fought_on(
    visit, browse, gm, player, campaign, chapter, gericht
):
    page = visit(gm)
    page.goto(f"/campaigns/{campaign.pk}/maps/")
    picture = saved(tiled(times=2, margin=10, around="white"))
    page.get_by_label("The picture, from").set_input_files(
        {"name": "The keep.png", "mimeType": "image/png", "buffer": picture}
    )
    press(page, "Upload it")
    expect(page.get_by_text("10 rows and 16 columns, of 32 pixels")).to_be_visible()
    press(page, "Right")
    expect(page.locator(".tracing-lines")).to_have_attribute("d", re.compile("^M11 10v320M43 10v320"))
    press(page, "Left")
    assert_sound(page, "picture-grid")
    press(page, "Save and paint")
    for tool, tile, said in (
        ("Forest", "A-1", "Forest on 12 tiles"),
        ("Wall", "A-11", "Wall on 21 tiles"),
        ("Door", "D-11", "Door at D-11"),
    ):
        page.get_by_role("radio", name=tool, exact=True).check()
        thumb(page, tile)
        expect(page.locator(".map-saved")).to_contain_text(said)
    expect(page.locator(".board-terrain")).to_be_visible()

    with acting(gm, campaign) as ledger:
        peopled = {"deployment": (Tile(3, 6),), "placements": (Placement(Tile(2, 11), "Bandit"),)}
        battle = start(ledger, replace(campaign.maps.get().plan, fog=4, **peopled), {gericht.pk: None})
    rule(browse(gm), battle, "overrule/?kind=terrain", tile="D-11", terrain="clear")
    rule(browse(gm), battle, "overrule/?kind=terrain", tile="D-5", terrain="river")
    page = small_phone(visit, player, dark=True)
    with page.expect_response("**/art/*.webp") as fetched:
        page.goto(url(battle, f"units/{gericht.uid}/"))
    assert fetched.value.ok
    expect(page.locator(".board-pixels").first).to_have_css("image-rendering", "pixelated")
    expect(page.locator(".board-terrain")).to_be_hidden()
    assert_sound(page, "picture-battle")
    page.get_by_label("Terrain", exact=True).check()
    with page.expect_response(lambda response: response.request.headers.get("hx-target") == "live"):
        thumb(page, "D-9")
    settle(page)
    expect(page.locator(".sentence")).to_contain_text("to D-9")
    expect(page.locator(".board-terrain")).to_be_visible()


FOGGY = """
Name: The reed beds
Fog: 3
. . f . . . r . . . . . f . . . . .
. . . . . . r . . f . . . . . . . .
@ . . . . . . . . . . . . . . . . .
@ . . f . . . . . . . . . . f . . .
. . . . . . r . . . . . . . . . . .
Enemy C-7: Bandit, hold, called Scout
Enemy D-10: Bandit, charge
Enemy A-18: Lion, hold
When round 2 starts:
  Scout says: There are *more* of us in the reeds.
"""


def test_an_order_that_came_with_an_update_is_replaced_only_on_asking(visit, browse, player, battle, gericht):
    page = small_phone(visit, player)
    page.goto(url(battle, f"units/{gericht.uid}/"))
    foreseen(page)
    thumb(page, "J-5")
    give(browse(player), battle, gericht, to("J-4"))
    poll(page)
    expect(page.locator("#sheet")).to_contain_text("Posted now: Gericht moves one tile to J-4")
    page.get_by_role("button", name="Post the order").click()
    expect(page.locator("#ask")).to_contain_text("moves one tile to J-4")
    assert "J-4" in battle.orders.get().sentence
    page.get_by_role("button", name="Replace it").click()
    expect(page.locator("#toasts")).to_contain_text("The order is posted.")
    assert "J-5" in battle.orders.get().sentence


@pytest.mark.parametrize(("deployed", "is_moved"), [("A-4", True), ("H-4", False)])
def test_late_news_moves_the_map_only_to_keep_the_readers_unit_in_sight(
    visit, browse, gm, player, campaign, chapter, gericht, deployed, is_moved
):
    text = FIELD.replace("H-4 to I-4", deployed) + "\nWhen round 2 starts:\n  Narrate: Dusk falls."
    battle = begin(gm, campaign, gericht, text=text)
    for _ in range(2):
        desk(browse(gm), battle)
    page, held = small_phone(visit, player), []
    page.route("**/news/", lambda route: held.append(route))
    with page.expect_request("**/news/"):
        page.goto(url(battle))
    token = page.locator(f'[data-unit="{gericht.uid}"]')
    before = token.bounding_box()["y"]
    held.pop().continue_()
    expect(page.locator(".since")).to_be_visible()
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    ruler, after = page.locator(".board-columns").bounding_box(), token.bounding_box()["y"]
    assert after >= ruler["y"] + ruler["height"] - 1
    assert (abs(after - before) > 1) is is_moved


def test_a_replay_in_fog(visit, browse, gm, player, campaign, chapter, gericht, alicia):
    master, battle = browse(gm), begin(gm, campaign, alicia, gericht, text=FOGGY)
    scout, runner = (unit.id for unit in state_of(battle).units if unit.kind == "Bandit")
    give(browse(player), battle, gericht, to("D-5"), prose="Gericht wades in.")
    load_dice(battle, runner)
    for _ in range(2):
        desk(master, battle)
    left = state_of(battle).unit(gericht.uid).fighter.vit

    page = visit(player, phone=True)
    page.goto(url(battle))
    expect(page.locator(".since")).to_contain_text(f"One attack; 16 to {left} VIT")
    follow(page, "Play what happened")
    caption, token = page.locator(".replay-words"), page.locator(".replay-token:not(.absent)")
    expect(caption).to_have_text("Gericht Gericht wades in.")
    expect(token).to_have_count(2)
    expect(page.get_by_role("button", name="Play")).to_be_in_viewport()  # it waits, since motion is reduced
    page.keyboard.press("ArrowRight")
    expect(caption).to_contain_text("Gericht moves four tiles to D-5")
    expect(token.locator(f'[data-unit="{scout}"]')).to_be_in_viewport()
    assert page.evaluate("document.getAnimations().length") == 0
    page.keyboard.press("n")
    expect(caption).to_have_text("Round 1: Opposition phase.")
    for _ in range(2):
        press(page, "Step on")
    expect(caption).to_contain_text("attacks Gericht")
    expect(page.locator(f'[data-unit="{gericht.uid}"] .token-vit')).to_have_text(str(left))
    assert_sound(page, "replay-fog")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(f'[data-unit="{gericht.uid}"] .token-vit')).to_have_text("16")

    expect(page.locator(".replay-phase")).to_have_text("Round 1: Opposition phase")
    page.get_by_label("Place in the replay").press("Home")
    expect(caption).to_have_text("Gericht Gericht wades in.")
    expect(page.locator(".replay-phase")).to_have_text("Round 1: Company phase")
    page.keyboard.press("n")

    page.emulate_media(reduced_motion="no-preference")
    for key in "ss":
        page.keyboard.press(key)
    with page.expect_response(lambda response: "done" in (response.request.post_data or "")):
        press(page, "Play")
        expect(caption).to_contain_text("more of us in the reeds", timeout=10_000)
    assert "Lion" not in page.content()
    follow(page, "Done")
    settle(page)
    expect(page.locator(".since")).to_have_count(0)
