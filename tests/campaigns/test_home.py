from dataclasses import replace
from html import unescape

import pytest
from django.urls import reverse

from akkad.systems.grancrest.country import Country, Stage
from campaigns.gm_tools.standing import set_standing
from sheets.models import Status
from tests.campaigns.test_country import put
from tests.characters import ENHEDU
from tests.company import acting, draft
from tests.systems.pages.tables import set_table
from tests.systems.pages.test_tracker_page import OGRE, command, muster

NOTHING = "Nothing needs you"


def home(client):
    return unescape(client.get(reverse("campaigns:home")).text)


@pytest.fixture
def homes(browse, gm, player):
    return lambda: (home(browse(gm)), home(browse(player)))


def test_a_submitted_country_waits_for_the_gm_and_a_returned_one_for_the_players(homes, country, gericht):
    ur = Country(name="Ur", stage=Stage.SUBMITTED)
    put(country, ur)
    of_gm, of_player = homes()
    assert ("Ur waits to be founded" in of_gm, NOTHING in of_gm, NOTHING in of_player) == (True, False, True)
    put(country, replace(ur, stage=Stage.RETURNED))
    of_gm, of_player = homes()
    assert ("Ur was sent back" in of_player, NOTHING in of_player, NOTHING in of_gm) == (True, False, True)


def test_a_country_that_is_switched_off_needs_nobody(homes, country, gericht):
    put(country, Country(stage=Stage.SUBMITTED, in_use=False))
    assert NOTHING in homes()[0]


def test_each_turn_in_the_tracker_waits_for_whoever_plays_it(browse, gm, player, teammate):
    realm = set_table("highrealm", browse, gm, player, teammate)
    assert NOTHING in home(realm.gm)
    muster(realm, to=realm.rukia.pk)
    command(realm, realm.gm, "join", dodge=10, **OGRE)
    assert "waits for you to call a turn" in home(realm.gm)
    command(realm, realm.gm, "next")
    assert ("It is Ogre's turn" in home(realm.gm), "'s turn" in home(realm.player)) == (True, False)
    command(realm, realm.gm, "next")
    told = ["It is Rukia's turn" in home(client) for client in (realm.player, realm.teammate, realm.gm)]
    assert told == [True, False, False]


@pytest.mark.parametrize(("status", "words"), [(Status.DEAD, "fallen in"), (Status.RETIRED, "retired from")])
def test_a_player_is_told_what_became_of_their_character(
    browse, gm, player, campaign, gericht, status, words
):
    with acting(gm, campaign) as ledger:
        set_standing(ledger, gericht.pk, status, "")
    page = home(browse(player))
    assert (f"Gericht has {words} The Hellions of Gir" in page, "no character" in page) == (True, False)
    draft(player, ENHEDU, campaign)
    assert words not in home(browse(player))
