"""Pages that stand open while things change elsewhere."""

from django.urls import reverse
from playwright.sync_api import expect

from sheets.models import Sheet
from tests.browser.checks import assert_sound, press
from tests.company import fresh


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
