import re
from contextlib import closing
from itertools import cycle, product
from urllib.parse import urlencode
from uuid import uuid4

import pytest
from django.db import connection, transaction
from django.urls import reverse

from campaigns.members import membership
from campaigns.models import Campaign, Chapter
from campaigns.notices.models import Notice
from sheets.builder.form import BuilderForm
from sheets.shelves import SHELVES
from tests.bench.conftest import slowdown
from tests.bench.long_campaign import crowd, muster, play
from tests.cast import account
from tests.characters import GERICHT
from tests.company import draft, once

LIMITS = {
    "Live builder check": 4,
    "Live builder check, after ticking a trait": 4,
    "The builder's shop, on turning to a shelf": 10,
    "Sheet": 8,
    "The history that follows a sheet": 8,
    "Home, with ten notices": 8,
    "The errands that follow home": 8,
    "Roster": 10,
    "Shop, whole catalogue": 10,
    "Checklist": 10,
    "Saving the grid": 30,
}
# A history shows 21 entries on the small site and a full page of 50 on the large.
SAME_SIZE = [name for name in LIMITS if "history" not in name]
MOST_SLOWDOWN = 1.3
NUMBERS = ["stat_MGT", "growth_LUK", "stat_SKI", "growth_VIT"]
EDITS = {
    "Live builder check": [{field: typed} for typed, field in product(range(1, 14), NUMBERS)],
    "Live builder check, after ticking a trait": [
        {"traits": ["Alacrity", name]} for name in ("Riposte", "Feint")
    ],
    "The builder's shop, on turning to a shelf": [{"shelf": shelf} for shelf in SHELVES if shelf != "blades"],
}


def encoded(form):
    """As a browser does it; the test client's own way is multipart, which is far slower to read."""
    return urlencode(form, doseq=True)


def send(client, url, body):
    return client.post(url, body, "application/x-www-form-urlencoded", headers={"HX-Request": "true"})


def live_check(client, sheet, edits):
    """Each call makes the next of the edits to the draft as it began, and so saves, checks and redraws."""
    url = reverse("sheets:builder", args=[sheet.pk])
    form = {field.name: field.value() or "" for field in BuilderForm(sheet, [sheet.party])}
    form |= {"tab": uuid4(), "shelf": "blades", "search": ""}
    form["shown"] = re.search(r'name="shown" value="([\d-]+)"', send(client, url, encoded(form)).text)[1]
    bodies = cycle([encoded(form | edit) for edit in edits])

    def check():
        response = send(client, url, next(bodies))
        assert b'id="verdict"' in response.content
        return response

    return check


def grid_saving(client, campaign, company):
    """XP, pay, weapon XP and wear for all 22. Most of them level up."""
    url = reverse("campaigns:grid", args=[campaign.pk, Chapter.objects.filter(campaign=campaign).count()])
    form = dict.fromkeys(re.findall(r'<input id="cell-[^>]*name="([^"]+)"', client.get(url).text), "")
    form |= {"all-xp": 100, "all-aurums": 200}
    for sheet in company:
        form |= {f"{sheet.pk}-wxp-blades": 6, f"{sheet.pk}-wear-{sheet.character.gear[0].id}": 1}
    form["save"] = re.search(r'name="save" value="(\d+)"', client.post(url, once(**form)).text)[1]

    def save():
        with transaction.atomic():
            response = send(client, url, encoded(once(**form)))
            transaction.set_rollback(True)
        assert "HX-Redirect" in response
        return response

    return save


def calls(browse, gm, player, campaign, chapters):
    company = muster(player, campaign)
    play(gm, campaign, company, chapters)
    as_gm, as_player, first = browse(gm), browse(player), company[0]
    theirs = Notice.objects.filter(user=player)
    theirs.filter(pk__in=theirs.values("pk")[10:]).delete()
    assert theirs.filter(is_read=False).count() == 10
    return {
        **{name: live_check(as_player, draft(player, GERICHT, campaign), EDITS[name]) for name in EDITS},
        "Sheet": lambda: as_player.get(first.get_absolute_url()),
        "The history that follows a sheet": lambda: as_player.get(
            reverse("campaigns:history", args=[first.pk])
        ),
        "Home, with ten notices": lambda: as_player.get(reverse("campaigns:home")),
        "The errands that follow home": lambda: as_player.get(reverse("battles:errands")),
        "Checklist": lambda: as_gm.get(reverse("campaigns:intermission", args=[campaign.pk])),
        "Roster": lambda: as_player.get(reverse("campaigns:roster", args=[campaign.pk])),
        "Shop, whole catalogue": lambda: as_player.get(reverse("shop:buy", args=[first.pk])),
        "Saving the grid": grid_saving(as_gm, campaign, company),
    }


def test_a_company_of_22_after_20_chapters(browse, gm, player, campaign, costs_at_most, subtests):
    for name, call in calls(browse, gm, player, campaign, 20).items():
        with subtests.test(name):
            costs_at_most(LIMITS[name], name, call)


def on_database(database, call):
    def swapped():
        usual, connection.connection = connection.connection, database
        try:
            return call()
        finally:
            connection.connection = usual

    return swapped


@pytest.mark.usefixtures("transactional_db", "timed")
def test_ten_times_the_chapters_among_500_campaigns(browse, gm, player, campaign, tmp_path, capsys):
    """The small site is a copy of the database before it grew, so that the two can take turns."""
    small = calls(browse, gm, player, campaign, 20)
    copy = {"database": str(tmp_path / "small.sqlite3")}
    with closing(connection.get_new_connection(connection.get_connection_params() | copy)) as small_site:
        small_site.isolation_level = None
        connection.connection.backup(small_site)
        with transaction.atomic():
            crowd(500)
            old_gm, veteran = account("old gm"), account("veteran")
            saga = membership.found(old_gm, uuid4(), "A long war")
            membership.seat_at(veteran, saga.pk)
            large = calls(browse, old_gm, veteran, saga, 200)
        assert (on_database(small_site, Campaign.objects.count)(), Campaign.objects.count()) == (1, 502)
        slowdowns = {
            name: round(slowdown(on_database(small_site, small[name]), large[name]), 2) for name in SAME_SIZE
        }
    with capsys.disabled():
        print(f"\nWith 200 chapters and 500 other campaigns (at most {MOST_SLOWDOWN}x):", end="")
        print(*(f"\n  {name:<68} = {times:5.2f}x" for name, times in slowdowns.items()), end=" ")
    assert max(slowdowns.values()) <= MOST_SLOWDOWN
