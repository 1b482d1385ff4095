"""Backups made by released versions. They are never made again: every later version must open them."""

import re
from html import unescape

import pytest
from django.urls import resolve

from campaigns.demo import acting
from campaigns.gm_tools.awards import Award, give_award
from sheets.ledger.undo import in_the_way, undo
from sheets.models import Act, Member
from tests.hosting.host import akkad
from tests.hosting.store_demo import STORED

LINK = re.compile(r'(?:href|hx-get|src)="(/(?:campaigns|sheets)/[^"#?]*)')
PAGES_OF_A_KIND = 6


def walk(client):
    """Follows links from the home page. Gives each answer's status, by the kind of page."""
    waiting, seen, statuses = ["/"], {"/"}, {}
    for path in waiting:
        kind = statuses.setdefault(resolve(path).view_name, [])
        if len(kind) < PAGES_OF_A_KIND:
            response = client.get(path)
            kind.append(response.status_code)
            is_page = response["Content-Type"].startswith("text/html")
            found = set(map(unescape, LINK.findall(response.text))) - seen if is_page else set()
            seen |= found
            waiting += sorted(found)
    return statuses


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("file", sorted(STORED.glob("*.zip")), ids=lambda file: file.stem)
def test_a_stored_campaign_restores_audits_opens_and_plays_on(browse, file):
    akkad("restore", file)
    assert akkad("audit").startswith("No fault")
    gm = Member.objects.filter(role="gm").earliest("pk")
    sheet = gm.party.sheets.filter(status="active").earliest("pk")
    for user in (gm.user, sheet.owner):
        statuses = walk(browse(user))
        assert statuses.keys() >= {"sheets:sheet", "campaigns:log", "campaigns:chapter"}
        assert {kind: found for kind, found in statuses.items() if max(found) >= 400} == {}
    with acting(gm) as ledger:
        [award] = give_award(ledger, [sheet.pk], Award(xp=100))
    stored = Act.objects.filter(changes__sheet=sheet, pk__lt=award.pk).latest("pk")
    with acting(gm) as ledger:
        undo(ledger, [stored.pk, *(act.pk for act in in_the_way(gm.party, [stored]))])
    assert akkad("audit").startswith("No fault")
