import re
from itertools import cycle, product
from urllib.parse import urlencode
from uuid import uuid4

import pytest
from django.db import transaction
from django.urls import reverse

from campaigns.models import Chapter
from sheets.builder.form import BuilderForm
from tests.bench.long_campaign import crowd, muster, play
from tests.characters import GERICHT
from tests.company import draft, once

LIMITS = {
    "Live builder check": 5,
    "Sheet": 8,
    "Roster": 12,
    "Shop, whole catalogue": 12,
    "Saving the grid": 60,
}
MOST_SLOWDOWN = 1.3


def encoded(form):
    """As a browser does it; the test client's own way is multipart, which is far slower to read."""
    return urlencode(form, doseq=True)


def send(client, url, body):
    return client.post(url, body, "application/x-www-form-urlencoded", headers={"HX-Request": "true"})


def live_check(client, sheet):
    """A stat or a growth rate is retyped, so that each call saves, checks and redraws."""
    url = reverse("sheets:builder", args=[sheet.pk])
    form = {field.name: field.value() or "" for field in BuilderForm(sheet, [sheet.party])}
    form |= {"tab": uuid4(), "shelf": "blades", "search": ""}
    form["shown"] = re.search(r'name="shown" value="(\d+)"', send(client, url, encoded(form)).text)[1]
    edits = product(range(1, 14), ["stat_MGT", "growth_LUK", "stat_SKI", "growth_VIT"])
    bodies = cycle([encoded(form | {field: typed}) for typed, field in edits])
    return lambda: send(client, url, next(bodies))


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
    as_player, first = browse(player), company[0]
    return {
        "Live builder check": live_check(as_player, draft(player, GERICHT, campaign)),
        "Sheet": lambda: as_player.get(first.get_absolute_url()),
        "Roster": lambda: as_player.get(reverse("campaigns:roster", args=[campaign.pk])),
        "Shop, whole catalogue": lambda: as_player.get(reverse("shop:buy", args=[first.pk])),
        "Saving the grid": grid_saving(browse(gm), campaign, company),
    }


@pytest.mark.parametrize("name", LIMITS)
def test_a_company_of_22_after_20_chapters(browse, gm, player, campaign, costs_at_most, name):
    costs_at_most(LIMITS[name], name, calls(browse, gm, player, campaign, 20)[name])


def test_ten_times_the_chapters_among_500_campaigns(browse, gm, player, campaign, in_floors, capsys):
    with transaction.atomic():
        before = {name: in_floors(call) for name, call in calls(browse, gm, player, campaign, 20).items()}
        transaction.set_rollback(True)
    crowd(500)
    after = {name: in_floors(call) for name, call in calls(browse, gm, player, campaign, 200).items()}
    slowdowns = {name: round(after[name] / before[name], 2) for name in LIMITS}
    with capsys.disabled():
        print(f"\nSlowdown with 200 chapters and 500 other campaigns: {slowdowns}")
    assert max(slowdowns.values()) <= MOST_SLOWDOWN
