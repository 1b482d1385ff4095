"""A game's pages offer what that game has, and nothing of Akkad's."""

import re

from django.utils.html import strip_tags

from tests.systems.pages.tables import found

AKKADS = re.compile(r"\b(owes? an order|[Mm]aps?|Aurums|[Rr]ounds|Start a battle)\b")


def test_shared_pages_promise_no_maps_or_orders(table):
    routes = ("campaigns:campaign", "campaigns:manage", "campaigns:members", "channels:discord")
    pages = [table.gm.get(table.url(route)) for route in routes]
    pages.append(table.player.get(f"/sheets/{table.rukia.pk}/story/"))
    for page in pages:
        assert AKKADS.findall(strip_tags(page.text.partition("<main")[2])) == [], page.request["PATH_INFO"]
        assert page.status_code == 200


def test_camp_leads_to_the_tracker_of_a_game_that_has_one(table):
    page = table.player.get(table.url("campaigns:campaign")).text
    assert ("Open the tracker" in page) == (table.campaign.party.system == "highrealm")


def test_other_games_are_offered_only_to_a_builder_who_has_named_no_campaign(browse, gm, player):
    kidou, _ = found(gm, "kidou", player), found(gm, "roll-under", player)
    assert "plays Roll-under" in browse(player).get("/build/").text
    assert "plays Roll-under" not in browse(player).get("/build/", {"campaign": kidou.pk}).text
