"""Taps that come faster than the line can carry them."""

from io import BytesIO
from random import Random

import pytest
from django.urls import reverse
from PIL import Image
from playwright.sync_api import expect

from akkad.accounts.models import User
from sheets.models import Party, Sheet
from tests.battles.war import begin, give, to, url
from tests.browser.checks import assert_sound, open_step, press, settle
from tests.browser.line import Line, held_up, tap
from tests.cast import PASSWORD
from tests.characters import ALICIA
from tests.company import carrying, draft, fresh

PACK = ["Iron Short Sword", "Antitoxin", "Bronze Short Spear"]


@pytest.fixture
def sheet(player):
    return draft(player, ALICIA, gear=[{"name": name} for name in PACK])


@pytest.fixture
def builder(visit, player, sheet):
    page = visit(player, phone=True)
    page.goto(reverse("sheets:builder", args=[sheet.pk]))
    open_step(page, "Gear")
    return page


@pytest.fixture
def shop(visit, teammate, alicia, intermission):
    page = visit(teammate, phone=True)
    page.goto(reverse("shop:buy", args=[alicia.pk]) + "?shelf=items")
    return page


def test_queued_taps_show_that_they_wait_and_act_on_what_was_tapped(builder, sheet):
    with held_up(builder):
        tap(builder, "Put back Iron Short Sword", again_after=600)
        tap(builder, "Equip Bronze Short Spear")
        expect(builder.locator("[aria-busy]")).to_have_count(2)
    expect(builder.locator("#saved")).to_have_text("Saved")
    held = [(piece.name, piece.equipped) for piece in fresh(sheet).character.gear]
    assert held == [("Antitoxin", False), ("Bronze Short Spear", True)]


def test_a_second_tap_that_comes_just_after_the_answer_spares_the_piece_that_moved_up(visit, player, sheet):
    page = visit(player, phone=True)
    page.clock.install(time=0)
    page.goto(reverse("sheets:builder", args=[sheet.pk]))
    open_step(page, "Gear")
    page.get_by_role("button", name="Put back Iron Short Sword").scroll_into_view_if_needed()
    page.clock.pause_at(3600)
    with held_up(page):
        spot = tap(page, "Put back Iron Short Sword")
        page.clock.run_for(600)
    expect(page.locator("#pack li")).to_have_count(2)
    page.clock.run_for(400)
    page.mouse.click(*spot)
    page.clock.resume()
    settle(page)
    assert carrying(sheet) == PACK[1:]


def test_buy_tapped_while_a_search_loads_buys_what_was_tapped_once(builder, sheet):
    builder.get_by_label("Search all the gear").fill("antitoxin")
    expect(builder.locator("#offers > li")).to_have_count(1)
    with held_up(builder):
        with builder.expect_request(lambda request: request.method == "POST"):
            builder.get_by_label("Search all the gear").fill("axe")
        tap(builder, "Buy Antitoxin", again_after=600)
    settle(builder)
    assert carrying(sheet) == [*PACK, "Antitoxin"]


def test_two_taps_in_one_form_both_count_and_what_is_typed_meanwhile_stays(shop, alicia):
    packed = carrying(alicia)
    with held_up(shop):
        tap(shop, "Buy Antitoxin", again_after=600)
        tap(shop, "Buy Torch")
        shop.get_by_label("Search all the gear").fill("axe")
        expect(shop.locator("#wares")).to_contain_text("Axe")
    settle(shop)
    assert carrying(alicia) == [*packed, "Antitoxin", "Torch"]
    expect(shop.get_by_label("Search all the gear")).to_have_value("axe")


def test_a_purchase_whose_answer_is_lost_is_made_once_and_reported(shop, alicia):
    packed, line = carrying(alicia), Line(shop, 0)
    line.lose_the_next_answer()
    press(shop, "Buy Antitoxin")
    expect(shop.locator("#toasts")).to_contain_text("Antitoxin")
    expect(shop.locator("#failure")).to_be_hidden()
    assert (line.lost, carrying(alicia)) == (1, [*packed, "Antitoxin"])


def test_a_tap_made_offline_can_be_called_off(shop, alicia):
    packed, line = carrying(alicia), Line(shop, 0)
    line.cut()
    press(shop, "Buy Antitoxin")
    expect(shop.get_by_text("Not saved yet. Keep this page open.")).to_be_in_viewport()
    shop.get_by_role("button", name="Stop trying").click()
    line.mend()
    assert_sound(shop)
    assert carrying(alicia) == packed


def test_a_sign_up_whose_answer_is_lost_ends_signed_in_with_the_draft(visit, db):
    page = visit(phone=True)
    page.goto(reverse("sheets:start"))
    press(page, "Start from scratch")
    page.get_by_role("link", name="Sign up").click()
    page.get_by_label("Name").fill("newcomer")
    page.locator("[name=password1]").fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    line = Line(page, 0)
    line.lose_the_next_answer()
    press(page, "Sign up")
    expect(page.get_by_role("heading", name="Character builder")).to_be_visible()
    assert (line.lost, Sheet.objects.get().owner) == (1, User.objects.get())


def test_a_lockout_is_shown_as_a_page_with_a_way_out(visit, browse, player):
    for _ in range(4):
        browse().post(reverse("accounts:sign_in"), {"username": "player", "password": "wrong"})
    page = visit(phone=True)
    page.goto(reverse("accounts:sign_in"))
    page.get_by_label("Name").fill("player")
    page.get_by_label("Password").fill("wrong")
    press(page, "Sign in")
    expect(page.get_by_role("heading", name="Too many tries")).to_be_visible()
    expect(page.get_by_role("link", name="I forgot my password")).to_be_visible()


def test_an_upload_shows_progress_and_outlasts_the_timeout_while_it_moves(visit, player, sheet):
    page, picture = visit(player, phone=True), BytesIO()
    Image.frombytes("RGB", (400, 400), Random(1).randbytes(480_000)).save(picture, "PNG")
    page.clock.install()
    page.goto(reverse("sheets:builder", args=[sheet.pk]))
    Line(page, 0, upload=125_000)
    sent = []
    page.on(
        "request", lambda request: request.method == "POST" and "portrait" in request.url and sent.append(1)
    )
    page.get_by_label("Portrait").set_input_files(
        {"name": "me.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    progress = page.get_by_role("progressbar", name="Upload")
    for share in (0.1, 0.3, 0.5):
        progress.evaluate(
            "(bar, share) => new Promise((done) => document.addEventListener("
            "'outbox:change', () => bar.value > share && done()))",
            share,
        )
        page.clock.fast_forward(20_000)
    expect(page.locator("img.portrait:not(.sprite)")).to_be_visible()
    assert (len(sent), bool(fresh(sheet).portrait)) == (1, True)


def test_the_trait_search_finds_what_the_compendium_does(builder):
    open_step(builder, "Traits")
    for typed, name in (
        ("Hunter’s", "Hunter's Upbringing"),
        ("parity", "Pairity"),
        ("hunters", "Hunter's Upbringing"),
    ):
        builder.get_by_label("Search the traits").fill(typed)
        expect(builder.locator("#trait-list li:visible b")).to_have_text([name])


def test_a_long_name_keeps_the_members_page_and_its_menu_on_a_phones_screen(visit, gm, player, campaign):
    User.objects.filter(pk=player.pk).update(username="W" * 40)
    page = visit(gm, phone=True)
    page.goto(reverse("campaigns:members", args=[campaign.pk]))
    page.get_by_text("Change the role of WWW").click()
    expect(page.get_by_role("button", name="Make WWW")).to_be_in_viewport(ratio=1)
    assert_sound(page, "members")


def test_an_order_that_arrives_does_not_move_the_box_that_the_gm_types_in(
    visit, browse, gm, player, campaign, chapter, gericht
):
    battle, page = begin(gm, campaign, gericht), visit(gm, phone=True)
    page.goto(url(battle))
    page.get_by_text("Paste a player's order").click()
    box = page.get_by_label("The player's post")
    box.fill("Alicia moves")
    settle(page)
    top = box.bounding_box()["y"]
    give(browse(player), battle, gericht, to("B-2"))
    page.evaluate("htmx.trigger(document.body, 'refresh')")
    expect(page.locator(".orders > li")).to_have_count(1)
    assert box.bounding_box()["y"] == pytest.approx(top, abs=1)


def test_a_stuck_form_that_is_filled_in_afresh_is_neither_doubled_nor_dropped_in_silence(
    visit, teammate, alicia, intermission
):
    page, purse = visit(teammate, phone=True), fresh(alicia).character.aurums
    page.goto(reverse("shop:trade", args=[alicia.pk]))
    line, box = Line(page, 0), page.get_by_label("Aurums to give")
    line.cut()
    for aurums, told in (("100", "as soon as the line is back"), ("150", "as you first filled it in")):
        box.fill(aurums)
        box.press("Enter")
        expect(page.locator("#failure")).to_contain_text(told)
    page.get_by_role("button", name="Stop trying").click()
    line.mend()
    box.press("Enter")
    settle(page)
    assert fresh(alicia).character.aurums == purse - 150


def test_long_names_scroll_no_page_sideways(visit, gm, player, campaign, gericht, intermission):
    User.objects.filter(pk=gm.pk).update(username="M" * 40)
    User.objects.filter(pk=player.pk).update(username="W" * 40)
    Sheet.objects.filter(pk=gericht.pk).update(name="G" * 80)
    Party.objects.update(name="H" * 80)
    page, camp, sheet = visit(gm, phone=True), campaign.get_absolute_url(), gericht.get_absolute_url()
    in_camp = ("", "roster/", "log/", "intermission/", "shop/", "award/", "chapters/1/", "chapters/1/grid/")
    of_sheet = ("", "tools/", "shop/", "shop/trade/")
    too_wide = []
    for path in ("/", *(camp + rest for rest in in_camp), *(sheet + rest for rest in of_sheet)):
        page.goto(path)
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            too_wide.append(path)
    assert too_wide == []
