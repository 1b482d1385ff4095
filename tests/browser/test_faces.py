from django.urls import reverse
from PIL import Image
from playwright.sync_api import expect

from campaigns.battles.models import Likeness
from sheets.sprites.costume import DYES, Costume
from tests.browser.checks import assert_sound
from tests.characters import ALICIA
from tests.company import draft, fresh

PIXEL = "(canvas, [x, y]) => [...canvas.getContext('2d').getImageData(x, y, 1, 1).data]"


def test_a_player_picks_a_sprite_by_keyboard_and_a_gm_gives_an_enemy_a_face(
    visit, player, gm, campaign, tmp_path
):
    sheet, page = draft(player, ALICIA), visit(player, phone=True)
    page.goto(reverse("sheets:builder", args=[sheet.pk]))
    page.get_by_role("button", name="Pick a sprite").press("Enter")
    expect(page.get_by_role("radio", name="Swordsman")).to_be_focused()
    page.keyboard.press("ArrowRight")
    for colour in ("Madder", "Linen"):  # the cloth, then the trim
        page.keyboard.press("Tab")
        for _ in DYES:
            if page.evaluate("document.activeElement.ariaLabel") != colour:
                page.keyboard.press("ArrowRight")
    assert page.get_by_role("img", name="Preview").evaluate(PIXEL, [5, 10]) == [0xDD, 0x45, 0x38, 255]
    assert_sound(page, "sprite-picker")
    page.keyboard.press("Enter")
    chosen = Costume("duellist", "madder", "linen")
    expect(page.get_by_alt_text("Your sprite")).to_have_attribute("src", chosen.address)
    expect(page.locator("#own-face img")).to_have_attribute("src", chosen.address)
    expect(page.get_by_role("button", name="Pick a sprite")).to_be_focused()
    assert fresh(sheet).costume == str(chosen)

    page = visit(gm, dark=True)
    page.goto(reverse("battles:bestiary", args=[campaign.pk]))
    page.get_by_role("link", name="Face of Bandit").click()
    Image.new("RGB", (40, 40), "teal").save(tmp_path / "him.png")
    page.get_by_label("Portrait").set_input_files(tmp_path / "him.png")
    expect(page.get_by_role("button", name="Remove the portrait")).to_be_visible()
    page.get_by_role("button", name="Pick a sprite").click()
    page.get_by_role("radio", name="King").check()
    page.get_by_role("button", name="Use this sprite").click()
    king = Costume.usual("bandit")._replace(figure="king")
    expect(page.get_by_alt_text("Bandit's sprite")).to_have_attribute("src", king.address)
    assert_sound(page, "enemy-face")
    page.get_by_role("button", name="Remove the portrait").click()
    page.get_by_role("button", name="Remove it").click()
    expect(page.get_by_text("It is cropped square.")).to_be_visible()
    assert Likeness.objects.values_list("portrait", "costume").get() == ("", str(king))
