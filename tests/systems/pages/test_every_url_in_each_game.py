"""The walk of every route, in a campaign of each game. A route added later is walked too."""

import re
from collections import defaultdict
from html import unescape
from urllib.parse import urljoin

import pytest

from campaigns.battles.artworks import keep
from campaigns.country.keeping import switch_on
from sheets.pictures import set_picture
from sheets.sharing import set_shared
from sheets.systems.games import GAMES
from tests.audiences import ANYONE, IN_EVERY_GAME, PLAYER_OR_GM
from tests.company import acting, fresh, press
from tests.systems.pages.tables import build, submit
from tests.test_every_url import addresses, ask, misanswered
from tests.test_queries import MOST_QUERIES, query_counts

# The games share their views, and Highrealm has the most.
WALKS = [(game, who) for game in GAMES for who in (sorted(ANYONE) if game == "highrealm" else ["gm"])]
MEMBERS_WALKS = [(game, who) for game, who in WALKS if who in PLAYER_OR_GM]
LINK = re.compile(r'(?:<a [^>]*href|hx-get|hx-post|action)="([/?][^"#]*)')


@pytest.fixture
def values(table, gm):
    with acting(gm, table.campaign) as ledger:
        switch_on(ledger, "Baron")
    table.roll("free")
    set_picture(table.rukia, "portrait", b"picture")
    set_picture(table.rukia, "sprite", b"picture")
    set_shared(table.rukia, True)
    set_shared(table.campaign.party, True)
    roll = table.campaign.party.rolls.get()
    known = {
        "token": table.campaign.invitations.get().token,
        "sheet_token": fresh(table.rukia).share_token,
        "campaign_token": fresh(table.campaign.party).share_token,
        "companion_id": table.rukia.pk,
        "key": keep(table.campaign.pk, "sprite", b"picture"),
        "seal": roll.seal,
        "ref": roll.ref,
        "campaign": table.campaign.pk,
        "sheet": table.rukia.pk,
    }
    return defaultdict(lambda: 1, known)


@pytest.mark.parametrize(("table", "who"), WALKS, indirect=["table"])
def test_each_route_answers_its_audience_and_akkads_own_answer_nobody(request, browse, table, values, who):
    client = browse(None if who == "visitor" else request.getfixturevalue(who))
    assert [
        *misanswered(client, who, table.rukia.system, addresses(values, table.campaign, table.rukia))
    ] == []


@pytest.mark.parametrize(("table", "who"), MEMBERS_WALKS, indirect=["table"])
def test_no_page_fails_for_a_draft_or_when_asked_about_this_campaign(table, values, who):
    waiting = build(table.player, table.campaign, "Renji")
    submit(table.player, waiting)
    query = f"?campaign={table.campaign.pk}&sheet={waiting.pk}"
    for name, url in addresses(values, table.campaign, waiting):
        assert ask(getattr(table, who), "GET", url + query)[0].status_code < 500, name


def test_akkads_pages_say_why_they_are_missing(table):
    response = table.gm.get(table.url("shop:front"))
    assert response.status_code == 404
    assert f"and the game here is {GAMES[table.rukia.system].name}." in response.text


@pytest.mark.parametrize(("table", "who"), MEMBERS_WALKS, indirect=["table"])
def test_no_link_leads_nowhere_and_no_page_speaks_of_akkads_things(table, values, who):
    submit(table.player, build(table.player, table.campaign, "Renji"))
    press(table.gm, table.url("campaigns:turn_chapter", 1), to="close")
    press(table.gm, table.url("campaigns:new_chapter"), title="Onward")
    client, waiting, seen = getattr(table, who), [table.campaign.get_absolute_url()], set()
    while waiting:
        url = waiting.pop()
        if url in seen or not url.startswith(("/campaigns/", "/sheets/")) or "/country/" in url:
            continue
        seen.add(url)
        response = client.get(url)
        if response.status_code == 405:
            response = ask(client, "POST", url)[0]
        # A form that asks whether to open afresh is told that nothing has changed.
        assert response.status_code in (200, 204 if "reopen=" in url else 302), url
        if response.get("Content-Type", "").startswith("text/html"):
            assert "Aurums" not in response.text, url
            waiting += [urljoin(url, unescape(link)) for link in LINK.findall(response.text)]
    assert f"{table.sheet_url('systems:roll')}?do=free" in seen


def test_pages_cost_the_same_for_1_character_and_6(table, values):
    urls = [
        url
        for name, url in addresses(values, table.campaign, table.rukia)
        if name in IN_EVERY_GAME or name.startswith("systems:")
    ]
    urls.remove(table.url("portable:download"))
    few = query_counts(table.gm, urls)
    for number in range(5):
        table.enlist(table.player, f"Recruit {number}")
    many = query_counts(table.gm, urls)
    assert table.url("campaigns:roster") in many
    assert {url: count for url, count in many.items() if count > min(few[url], MOST_QUERIES)} == {}
