"""A short chapter. At the ford, Gericht kills the Toll Keeper with a crit."""

import re
from html import unescape

from django.utils.html import strip_tags

from tests.battles.war import attack, begin, desk, give, load_dice, rule, state_of, to
from tests.company import press

FORD = """
Name: The ford
@ . . . . . . . . . . .
@ . . . . . . . . . . .
. . . . . . . . . . . .
Fog: 4
Enemy A-3: Bandit, hold, called Toll Keeper
Enemy C-12: Archer, hold, called Lurker
"""
BURN = 'He lifts the tablet. *"Burn,"* he says, and the reeds [b]obey[/b].'


def done(response):
    assert response.status_code < 400, response.text
    return response


def fight(gm_client, player_client, gm, campaign, gericht, alicia):
    battle = begin(gm, campaign, gericht, alicia, text=FORD)
    done(rule(gm_client, battle, "speak/", speaker="e1", words="Ten Aurums, *each*."))
    lurker = next(unit.id for unit in state_of(battle).units if unit.name == "Lurker")
    done(rule(gm_client, battle, "speak/", speaker=lurker, words="They cannot see me."))
    done(rule(gm_client, battle, "overrule/?kind=vit", unit="e1", vit=1))
    load_dice(battle, gericht.uid, hit=1, crit=1)
    done(give(player_client, battle, gericht, to("A-2"), attack(gericht, "e1"), prose=BURN))
    done(desk(gm_client, battle))
    return battle


def address(campaign, rest="1/"):
    return f"/campaigns/{campaign.pk}/chronicle/{rest}"


def words(client, url):
    page = done(client.get(url)).text
    return " ".join(unescape(strip_tags(page[page.find("<main") :].replace("</p>", "</p> "))).split())


def write(client, campaign, kind, place, text):
    return done(press(client, address(campaign, f"1/gloss/?kind={kind}&place={place}"), text=text))


def key_of(client, campaign, said):
    """That of the passage which holds these words."""
    page = client.get(address(campaign, "1/?edit")).text
    return re.search(r'name="hide" value="([^"]+)"', page[page.index(said) :])[1]
