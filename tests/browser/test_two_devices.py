"""Pages that stand open while things change elsewhere."""

from django.urls import reverse
from playwright.sync_api import expect

from campaigns.models import Campaign
from sheets.models import Sheet
from tests.browser.checks import agree, assert_sound, press
from tests.characters import GERICHT
from tests.company import award, enlist, fresh, store_of


def test_a_clash_is_shown_in_the_form_and_keeps_all_that_was_typed(visit, player, gericht):
    page = visit(player, phone=True)
    page.goto(reverse("sheets:story", args=[gericht.pk]))
    page.get_by_label("Title").fill("Caravan Guard")
    page.get_by_label("Biography").fill("Born in Gir.")
    Sheet.objects.filter(pk=gericht.pk).update(title="Lion of Gir")
    press(page, "Save the story")
    expect(page.locator(".clash")).to_contain_text("Lion of Gir")
    expect(page.locator(".clash")).to_be_in_viewport()
    expect(page.get_by_role("textbox", name="Biography")).to_have_value("Born in Gir.")
    assert_sound(page, "clash")
    page.get_by_label("Keep what is saved now").check()
    press(page, "Save the story")
    page.wait_for_url(f"**{gericht.get_absolute_url()}")
    assert (fresh(gericht).title, fresh(gericht).biography) == ("Lion of Gir", "Born in Gir.")


def test_giving_a_piece_or_taking_from_the_chest_keeps_the_aurums_and_the_recipient(
    visit, gm, player, campaign, gericht, alicia
):
    award(gm, campaign, store_of(campaign), aurums=50)
    page = visit(player, phone=True)
    page.goto(reverse("shop:trade", args=[gericht.pk]))
    to_give, to_take = map(page.get_by_label, ("Aurums to give", "Aurums to take"))
    recipient = page.locator("#to")
    recipient.select_option("Alicia")
    to_give.fill("10")
    to_take.fill("5")
    press(page, "Give Flame")
    expect(page.get_by_text("Gericht gives Flame to Alicia.")).to_be_visible()
    press(page, "Take Aurums")
    expect(page.locator("#purse")).to_have_text("30 Aurums")
    expect(to_take).to_have_value("")
    press(page, "Give Aurums")
    expect(page.get_by_text("Gericht gives 10 Aurums to Alicia.")).to_be_visible()
    expect(to_give).to_have_value("")
    expect(recipient).to_have_value(str(alicia.pk))


def test_what_is_typed_while_a_preview_is_on_its_way_stays(visit, gm, campaign, chapter, gericht):
    page, held = visit(gm), []
    page.goto(reverse("campaigns:grid", args=[campaign.pk, 1]))
    page.route("**/grid/", lambda route: held.append(route), times=1)
    page.locator("#cell-all-xp").fill("20")
    with page.expect_request("**/grid/"):
        press(page, "Preview")
    note = page.locator("#cell-all-note")
    note.fill("Held the frd")
    note.press("ArrowLeft")
    note.press("ArrowLeft")
    page.get_by_label("Died").evaluate("box => box.checked = true")
    held[0].continue_()
    expect(page.get_by_text("Gericht gains 20 XP.")).to_be_visible()
    page.keyboard.type("o")
    expect(note).to_have_value("Held the ford")
    expect(page.get_by_label("Died")).to_be_checked()


def test_a_field_kept_through_another_forms_update_still_shows_a_clash(visit, gm, player, campaign):
    enlist(player, GERICHT, campaign, traits=["Scavenger"])
    page = visit(gm)
    page.goto(reverse("campaigns:intermission", args=[campaign.pk]))
    page.get_by_label("Coins").fill("70")
    Campaign.objects.update(finds={"aurums": 40, "consumable": "Torch"})
    page.evaluate("htmx.ajax('get', location.href, {target: '#main', select: '#main', swap: 'morph'})")
    expect(page.get_by_label("Consumable")).to_have_value("Torch")
    press(page, "Save the finds")
    expect(page.locator(".clash dd")).to_have_text(["70", "40"])
    assert_sound(page, "clash-finds")


def test_an_untouched_title_form_asks_before_it_passes_up_the_swap(visit, gm, player, campaign, gericht):
    award(gm, campaign, gericht, xp=900)
    page = visit(player, phone=True)
    page.goto(reverse("campaigns:swap", args=[gericht.pk, 10]))
    press(page, "Take the title")
    expect(page.get_by_role("alertdialog")).to_contain_text("Pass up the level 10 swap?")
    assert fresh(gericht).character.swaps_made == ()
    assert_sound(page, "pass-up")
    agree(page)
    expect(page.get_by_text("keeps every trait at level 10")).to_be_visible()
