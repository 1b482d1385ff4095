"""What released versions stored. It is never made again: every later version must open it."""

import json
import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import resolve

from akkad.accounts.models import User
from akkad.rules.battle.map_text import read_plan
from campaigns.battles.models import Battle
from sheets.models import Member, Sheet
from tests.battles.war import desk, rule, state_of
from tests.company import fresh, press
from tests.hosting.host import akkad
from tests.release.everything import done
from tests.release.store import STORED

pytestmark = pytest.mark.django_db(transaction=True)

LINK = re.compile(r'(?:href|hx-get|src)="(/(?:campaigns|sheets)/[^"#?]*)')
PAGES_OF_A_KIND = 3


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


def stored(pattern):
    files = sorted(STORED.rglob(pattern))
    return pytest.mark.parametrize("file", files, ids=[str(file.relative_to(STORED)) for file in files])


def opens(client):
    statuses = walk(client)
    assert statuses.keys() >= {"sheets:sheet", "campaigns:log", "campaigns:chapter"}
    assert {kind: found for kind, found in statuses.items() if max(found) >= 400} == {}


def play_on(client, party):
    """Ends any battle, logs an award, and then undoes the whole log and brings it back."""
    url = f"/campaigns/{party.pk}"
    for battle in Battle.objects.filter(campaign=party.pk, running=True):
        round = state_of(battle).round
        for _ in state_of(battle).sides:
            done(desk(client, battle))
        assert state_of(battle).round == round + 1
        done(rule(client, battle, "end/"))
    sheet = party.sheets.filter(status="active").earliest("pk")
    done(press(client, f"{url}/award/", to=sheet.pk, aurums=5, hp=-1))
    assert fresh(sheet).state != sheet.state
    standing = [act.pk for act in party.acts.filter(undone=False) if act.is_reversible]
    done(press(client, f"{url}/log/undo/", act=standing))
    assert not party.sheets.filter(status="active").exists()


@stored("*.zip")
def test_a_backup_restores_audits_opens_and_plays_on(browse, file):
    akkad("restore", file)
    assert akkad("audit").startswith("No fault")
    for name in ("gm", "player"):
        opens(browse(User.objects.get(username=name)))
    for gm in Member.objects.filter(role="gm"):
        play_on(browse(gm.user), gm.party)
    assert akkad("audit").startswith("No fault")


@stored("*.akkad")
def test_a_campaign_file_restores_audits_opens_and_plays_on(browse, gm, file):
    client = browse(gm)
    done(press(client, "/campaigns/restore/", file=SimpleUploadedFile(file.name, file.read_bytes())))
    assert akkad("audit").startswith("No fault")
    opens(client)
    play_on(client, gm.memberships.get().party)
    assert akkad("audit").startswith("No fault")


def lost(was, now, path=""):
    """Where a reply no longer says what it said. It may say more."""
    if isinstance(was, dict) and isinstance(now, dict):
        return [gone for key in was for gone in lost(was[key], now.get(key, ...), f"{path}/{key}")]
    if isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        return lost(dict(enumerate(was)), dict(enumerate(now)), path)
    return [] if was == now else [(path, was, now)]


@stored("replies.json")
def test_the_api_and_posted_links_say_what_they_said(browse, file):
    akkad("restore", file.with_name("site.zip"))
    client, replies = browse(User.objects.get(username="gm")), json.loads(file.read_text())
    assert lost(replies, {url: client.get(url).json() for url in replies}) == []
    links = json.loads(file.with_name("links.json").read_text())["links"]
    assert {browse().get(link).status_code for link in links} == {200}


@stored("sheet.json")
def test_a_sheet_is_imported_and_downloaded_as_it_was(browse, player, file):
    client = browse(player)
    done(press(client, "/build/import/", file=SimpleUploadedFile(file.name, file.read_bytes())))
    again = client.get(f"/sheets/{Sheet.objects.get().pk}/sheet.json").json()
    assert lost(json.loads(file.read_text()), again) == []


@stored("map.txt")
def test_map_text_is_read(file):
    plan = read_plan(file.read_text())
    assert (plan.name, plan.ground.rows[0], len(plan.placements)) == ("The toll house", "..f###", 3)
