"""The walk of every route, in a campaign of each game. A route added later is walked too."""

import re
from collections import defaultdict
from fnmatch import fnmatchcase
from html import unescape
from urllib.parse import urljoin

import pytest
from django.urls import reverse

from campaigns.country.keeping import switch_on
from campaigns.systems.dispatch import SHARED, STAND_INS
from sheets.pictures import set_picture
from sheets.sharing import set_shared
from sheets.systems.games import GAMES
from tests.company import acting, fresh, press
from tests.systems.pages.tables import build, submit
from tests.test_every_url import (
    ANYONE,
    AUDIENCES,
    GM,
    MEMBERS,
    NOBODY,
    PLAYER_OR_GM,
    ask,
    is_turned_away,
    routes,
)
from tests.test_queries import MOST_QUERIES, query_counts

OWN_AUDIENCES = {
    "systems:roll": PLAYER_OR_GM,
    "systems:change": PLAYER_OR_GM,
    "systems:tracker": MEMBERS,
    "systems:muster": GM,
}
LINK = re.compile(r'(?:<a [^>]*href|hx-get|hx-post|action)="([/?][^"#]*)')


@pytest.fixture
def values(table, gm):
    with acting(gm, table.campaign) as ledger:
        switch_on(ledger, "Baron")
    table.roll("free")
    set_picture(table.rukia, "portrait", b"picture")
    set_shared(table.rukia, True)
    set_shared(table.campaign.party, True)
    roll = table.campaign.party.rolls.get()
    known = {
        "token": table.campaign.invitations.get().token,
        "sheet_token": fresh(table.rukia).share_token,
        "campaign_token": fresh(table.campaign.party).share_token,
        "companion_id": table.rukia.pk,
        "seal": roll.seal,
        "ref": roll.ref,
    }
    return defaultdict(lambda: 1, known)


def addresses(table, values, sheet):
    for name, path, captured in routes():
        values["pk"] = sheet.pk if path.startswith("sheets/") else table.campaign.pk
        yield name, reverse(name, kwargs={key: values[key] for key in captured}), "pk" in captured


def audience_of(name, system):
    if name in ("systems:tracker", "systems:muster") and not system.tracker:
        return NOBODY
    if name in STAND_INS or any(fnmatchcase(name, shared) for shared in SHARED):
        audiences = AUDIENCES | OWN_AUDIENCES
        return audiences[name] if name in audiences else audiences[name.split(":")[0] + ":*"]
    return NOBODY


@pytest.mark.parametrize("who", sorted(ANYONE))
def test_each_route_answers_its_audience_and_akkads_own_answer_nobody(request, browse, table, values, who):
    user = None if who == "visitor" else request.getfixturevalue(who)
    wrong = []
    for name, url, is_of_the_campaign in addresses(table, values, table.rukia):
        client = browse(user)
        answers = [ask(client, method, url) for method in ("GET", "POST")]
        answers = [(response, wrote) for response, wrote in answers if response.status_code != 405]
        if not is_of_the_campaign:
            is_right = all(response.status_code < 500 for response, _ in answers)
        elif who in audience_of(name, GAMES[table.rukia.system]):
            is_right = not all(is_turned_away(response) for response, _ in answers)
        else:
            is_right = all(
                is_turned_away(response) and not wrote and b"Hellions" not in response.content
                for response, wrote in answers
            )
        if not is_right:
            wrong.append((name, [response.status_code for response, _ in answers]))
    assert wrong == []


def test_no_page_fails_for_a_draft_or_when_asked_about_this_campaign(table, values):
    waiting = build(table.player, table.campaign, "Renji")
    submit(table.player, waiting)
    for client in (table.gm, table.player):
        for name, url, _ in addresses(table, values, waiting):
            query = f"?campaign={table.campaign.pk}&sheet={waiting.pk}"
            assert ask(client, "GET", url + query)[0].status_code < 500, name


def test_akkads_pages_say_why_they_are_missing(table):
    response = table.gm.get(table.url("shop:front"))
    assert response.status_code == 404
    assert f"and the game here is {GAMES[table.rukia.system].name}." in response.text


@pytest.mark.parametrize("who", ["gm", "player"])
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
        assert response.status_code in (200, 302), url
        if response.get("Content-Type", "").startswith("text/html"):
            assert "Aurums" not in response.text, url
            waiting += [urljoin(url, unescape(link)) for link in LINK.findall(response.text)]
    assert f"{table.sheet_url('systems:roll')}?do=free" in seen


def test_pages_cost_the_same_for_1_character_and_6(table, values):
    urls = [url for _, url, is_of_the_campaign in addresses(table, values, table.rukia) if is_of_the_campaign]
    urls.remove(table.url("portable:download"))
    few = query_counts(table.gm, urls)
    for number in range(5):
        table.enlist(table.player, f"Recruit {number}")
    many = query_counts(table.gm, urls)
    assert table.url("campaigns:roster") in many
    assert {url: count for url, count in many.items() if count > min(few[url], MOST_QUERIES)} == {}
