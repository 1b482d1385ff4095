"""A game's pages offer what that game has, and nothing of Akkad's."""

import re

from django.utils.html import strip_tags

from campaigns.models import Invitation
from tests.systems.pages.tables import build, found

AKKADS = re.compile(r"\b(owes? an order|[Mm]aps?|Aurums|[Rr]ounds|Start a battle)\b")


def test_shared_pages_promise_no_maps_or_orders(table):
    routes = (
        "campaigns:campaign",
        "campaigns:manage",
        "campaigns:members",
        "channels:discord",
        "chronicle:contents",
    )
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


def test_the_masthead_offers_no_forecast_or_compendium_in_another_game(table, browse):
    draft = build(table.player, table.campaign, "Renji")
    urls = [
        table.url("campaigns:campaign"),
        table.url("campaigns:log"),
        table.rukia.get_absolute_url(),
        table.sheet_url("systems:roll"),
        f"/build/?campaign={table.campaign.pk}",
        f"/sheets/{draft.pk}/build/",
        f"/sheets/{draft.pk}/submit/",
    ]
    pages = [table.player.get(url) for url in urls]
    pages.append(browse().get(Invitation.objects.get().get_absolute_url()))
    for page in pages:
        assert page.status_code == 200
        assert re.findall(">(Forecast|Compendium)<", page.text) == [], page.request["PATH_INFO"]
    assert re.findall(">(Forecast|Compendium)<", table.player.get("/").text) == ["Forecast", "Compendium"]


def test_home_teaches_akkad_to_all_but_those_who_play_only_other_games(browse, gm, player):
    def offers():
        return re.findall("How to play|Practice fight|A ready build", browse(player).get("/").text)

    assert len(offers()) == 3
    found(gm, "kidou", player)
    assert offers() == []
    found(gm, "akkad", player)
    assert len(offers()) == 3


def test_a_record_speaks_of_battle_only_in_a_game_with_a_tracker(table):
    table.roll("free")
    page = table.player.get(table.sheet_url("chronicle:record")).text
    assert ("1 roll or turn of battle." if table.rukia.system == "highrealm" else "1 roll.") in page
