"""Walks every route as each of the cast. A new route fails here until `audiences.py` names it."""

from copy import deepcopy

import pytest
from django.db import connection, transaction
from django.urls import URLResolver, get_resolver, reverse

from campaigns.battles.artworks import keep
from campaigns.battles.models import WatchLink
from sheets.pictures import set_picture
from sheets.sharing import set_shared
from tests.audiences import ALL_ROUTES, ANYONE, audience_of
from tests.battles.foes import own_foe
from tests.battles.maps import toll_house
from tests.battles.playtests import ask_for
from tests.battles.war import begin
from tests.characters import ALICIA, ENHEDU
from tests.company import draft, enlist, fresh, log, once


def routes(resolver=None, prefix="", namespace="", captured=()):
    for entry in (resolver or get_resolver()).url_patterns:
        path, names = prefix + str(entry.pattern), (*captured, *entry.pattern.converters)
        if isinstance(entry, URLResolver):
            yield from routes(entry, path, f"{entry.namespace}:" if entry.namespace else namespace, names)
        else:
            yield namespace + entry.name, path, names


@pytest.fixture
def samples(gm, campaign, country, gericht, chapter):
    """A real value for each name that a route captures."""
    set_picture(gericht, "portrait", b"picture")
    set_picture(gericht, "sprite", b"picture")
    set_shared(gericht, True)
    set_shared(campaign.party, True)
    log(gm, chapter, gericht, xp=900)
    roll = campaign.party.rolls.first()
    fighter = enlist(gericht.owner, ALICIA, campaign, name="Vanguard")
    battle = begin(gm, campaign, fighter)
    return {
        "battle": battle.number,
        "step": 1,
        "round": 1,
        "unit": fighter.uid,
        "watch_token": WatchLink.objects.create(battle=battle).token,
        "picture": battle.steps.get().token,
        "number": chapter.number,
        "token": campaign.invitations.get().token,
        "sheet_token": fresh(gericht).share_token,
        "campaign_token": fresh(campaign.party).share_token,
        "companion_id": gericht.pk,
        "rest": "nothing",
        "level": 10,
        "campaign": campaign.pk,
        "sheet": gericht.pk,
        "claim_token": "used",
        "mail_token": "used",
        "outlet_id": 0,
        "seal": roll.seal,
        "ref": roll.ref,
        "key": keep(campaign.pk, "sprite", b"picture"),
        "map_id": toll_house(campaign).pk,
        "playtest_id": ask_for(gm, campaign).pk,
        "run": "worst",
        "foe_id": own_foe(campaign).pk,
    }


def ask(client, method, url):
    """The answer, and whether anything was written. All of it is taken back, a signing out included."""
    writes, cookies = [], deepcopy(client.cookies)

    def watch(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        is_write = sql.lstrip().startswith(("INSERT", "UPDATE", "DELETE")) and context["cursor"].rowcount
        writes.append(is_write and "accounts_allowance" not in sql and "django_session" not in sql)
        return result

    with transaction.atomic():
        with connection.execute_wrapper(watch):
            response = client.post(url, once()) if method == "POST" else client.get(url)
        transaction.set_rollback(True)
    client.cookies = cookies
    return response, any(writes)


def is_turned_away(response):
    return response.status_code in (401, 403, 404) or "/sign-in/" in response.get("Location", "")


def misanswered(client, who, game, addresses):
    """Each route that turns its audience away, or shows or changes anything for someone else."""
    for name, url in addresses:
        asked = (ask(client, method, url) for method in ("GET", "POST"))
        answers = [(response, wrote) for response, wrote in asked if response.status_code != 405]
        if who in audience_of(name, game):
            is_right = not all(is_turned_away(response) for response, _ in answers)
        else:
            is_right = all(
                is_turned_away(response) and not wrote and b"Hellions" not in response.content
                for response, wrote in answers
            )
        if not is_right:
            yield name, [response.status_code for response, _ in answers]


def addresses(values, campaign, sheet):
    for name, path, captured in routes():
        pk = sheet.pk if path.startswith("sheets/") else campaign.pk
        yield name, reverse(name, kwargs={key: pk if key == "pk" else values[key] for key in captured})


@pytest.mark.parametrize("who", sorted(ANYONE))
def test_each_route_answers_its_audience_and_nobody_else(request, browse, campaign, gericht, samples, who):
    client = browse(None if who == "visitor" else request.getfixturevalue(who))
    assert [*misanswered(client, who, "akkad", addresses(samples, campaign, gericht))] == []


def test_no_audience_is_kept_for_a_route_that_has_gone():
    assert ALL_ROUTES.keys() - {name for name, _, _ in routes()} == {"compendium:*"}


@pytest.mark.parametrize("who", ["gm", "teammate", "stranger"])
def test_every_page_of_a_draft_is_hidden_from_all_but_its_player(
    request, browse, player, campaign, samples, who
):
    client, values = (
        browse(request.getfixturevalue(who)),
        samples | {"pk": draft(player, ENHEDU, campaign).pk},
    )
    for name, path, captured in routes():
        if path.startswith("sheets/"):
            url = reverse(name, kwargs={key: values[key] for key in captured})
            assert {ask(client, method, url)[0].status_code for method in ("GET", "POST")} <= {404, 405}, name


@pytest.mark.parametrize(
    ("url", "status"), [(f"/campaigns/{10**30}/", 404), ("/compendium/?q=%00", 400), ("/nowhere/", 404)]
)
def test_a_mangled_address_gets_a_page_that_explains(browse, gm, url, status):
    response = browse(gm).get(url)
    assert (response.status_code, "Go to the home page" in response.text) == (status, True)


def test_an_upload_past_the_limit_is_refused_unread(browse, player, gericht):
    url = reverse("sheets:change_portrait", args=[gericht.pk])
    response = browse(player).post(url, CONTENT_LENGTH=str(11 * 2**20), headers={"HX-Request": "true"})
    assert (response.status_code, response.text) == (413, "That is more than 10 MB. Send less.")
