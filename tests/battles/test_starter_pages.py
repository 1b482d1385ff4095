"""Where a GM meets the starter campaign."""

from django.urls import reverse
from django.utils.html import escape

from akkad.rules.battle.ready_maps import READY_MAPS


def test_the_library_tells_the_chapters_in_order(browse, gm, campaign):
    page = browse(gm).get(reverse("battles:maps", args=[campaign.pk])).text
    places = [
        page.index(escape(part)) for ready in READY_MAPS.values() for part in (ready.opening, ready.lead)
    ]
    assert places == sorted(places)


def test_a_ready_map_fills_in_a_new_chapter_and_an_unknown_one_does_not(browse, gm, campaign):
    page, master = reverse("campaigns:new_chapter", args=[campaign.pk]), browse(gm)
    filled = master.get(page, {"ready": "gate"}).text
    assert 'value="The salt gate"' in filled
    assert "One wall shuts the pass" in filled
    assert master.get(page, {"ready": "moon"}).context["form"].initial == {}


def test_a_battle_is_offered_the_map_that_its_chapter_is_named_for(browse, gm, campaign, chapter):
    chapter.title = "The salt gate"
    chapter.save()
    page = browse(gm).get(reverse("battles:start", args=[campaign.pk])).text
    assert '<option value="gate" selected>3. The salt gate</option>' in page
    assert "One wall shuts the pass" in page
