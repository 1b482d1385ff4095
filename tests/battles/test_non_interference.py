"""Whatever is hidden from the company changes nothing that a player can fetch. `SEEDS=50` runs more."""

import json
import os
import re
from difflib import unified_diff
from hashlib import sha256
from html import unescape
from itertools import islice

import pytest
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.urls import resolve, reverse

from campaigns.battles.models import WatchLink
from tests.battles.twins import Twin, normalised
from tests.battles.war import state_of, url
from tests.characters import ALICIA, ENHEDU
from tests.company import enlist

ROUNDS = 2
INBOX = "/notices/"  # every channel carries its words
LINK = re.compile(
    r'(?:href|hx-get|src)="(?:http://testserver)?(/(?:campaigns|sheets|battles|forecast)[^"#]*)'
)


def fetched(client, path):
    response = client.get(path)
    is_text = response["Content-Type"].startswith(("text/", "application/json"))
    body = response.text if is_text else sha256(response.getvalue()).hexdigest()
    return f"{response.status_code} {response.get('Location', '')}\n{body}"


def watched(client, battle):
    """What an open page and a bot keep asking for."""
    paths = [url(battle), url(battle, "latest/"), f"/api/v1/campaigns/{battle.campaign_id}/battle"]
    unit = next(unit.id for unit in state_of(battle).units if unit.is_character)
    paths += [
        url(battle, rest) for rest in ("news/", "overlay/", f"units/{unit}/overlay/", f"units/{unit}/leads/")
    ]
    company = [each.id for each in state_of(battle).units if each.is_character]
    paths += [url(battle, f"units/{each}/peril/") for each in company]
    paths += [url(battle, f"units/{company[-1]}/peril/?assume=e1&assume=e2"), url(battle, "talk/")]
    return [(path, fetched(client, path)) for path in paths]


def explored(client, battle):
    """All that links lead to, with one page of a kind outside the battle, and what can be guessed."""
    guesses = [
        *(f"steps/{number}/" for number in range(1, 13)),
        *("replay/", "replay/?after=2", "steps/"),
        *("rounds/1/", "rounds/2/?full", "rounds/3/"),
        *(f"units/e{number}/" for number in range(1, 7)),
    ]
    waiting = ["/", url(battle), *(url(battle, guess) for guess in guesses)]
    waiting += [reverse("battles:bestiary", args=[battle.campaign_id])]
    waiting += [f"{reverse('battles:forecast')}?campaign={battle.campaign_id}"]
    found, kinds = [], []
    for path in waiting:
        kinds.append(resolve(path.split("?")[0]).view_name)
        if kinds.count(kinds[-1]) <= 1 or ("/battles/" in path and "?" not in path):
            found.append((path, fetched(client, path)))
            links = dict.fromkeys(map(unescape, LINK.findall(found[-1][1])))
            waiting += [link for link in links if link not in waiting]
    assert {"chronicle:chapter", "chronicle:book"} <= set(kinds)
    assert {"battles:battle_picture", "battles:history", "campaigns:dice", "campaigns:log"} <= set(kinds)
    return found


def replayed(client, battle):
    """Every piece of the replay, and what is behind a watch link."""
    link = WatchLink.objects.create(battle=battle, token="watching").get_absolute_url()
    found = [(path, fetched(client, path)) for path in (link, f"{link}?before=4", f"{link}replay/")]
    for path in (url(battle, "reel/"), f"{link}reel/"):
        while path:
            found.append((path, json.dumps(piece := client.get(path).json(), indent=0)))
            path = piece["following"]
    assert any('"walk"' in text for _, text in found)
    return found


def seen_in(twin, client):
    seen, slip = [], twin.shared.randrange(2, 3 * ROUNDS)
    for phase in range(3 * ROUNDS):
        twin.meddle_in_secret()
        if phase == slip:
            twin.take_a_step_back()
            twin.meddle_in_secret()
        twin.give_orders()
        seen += watched(client, twin.battle)
        twin.resolve()
        seen.append((INBOX, fetched(client, INBOX)))
    twin.give_orders()
    assert any("If all of them attack" in text for _, text in seen)
    assert any("is wanted" in text for path, text in seen if path == INBOX)
    seen += explored(client, twin.battle) + replayed(client, twin.battle)
    company = twin.battle.campaign.party.sheets.in_play().order_by("pk")
    seen += [(path := f"/sheets/{sheet.pk}/record/", fetched(client, path)) for sheet in company]
    return [(normalised(path), normalised(text)) for path, text in seen]


def take_back_ids():
    """PostgreSQL keeps counting through a rollback."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), apps.get_models()):
                cursor.execute(statement)


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "1"))))
def test_what_is_hidden_changes_nothing_that_a_player_sees(
    browse, gm, player, campaign, chapter, gericht, monkeypatch, seed
):
    company = [gericht, enlist(player, ALICIA, campaign), enlist(player, ENHEDU, campaign)]
    sights, units = [], []
    for is_other in (False, True):
        with transaction.atomic():
            take_back_ids()
            twin = Twin(seed, is_other, gm, campaign, company, monkeypatch)
            sights.append(seen_in(twin, browse(player)))
            units.append(len(state_of(twin.battle).units))
            transaction.set_rollback(True)
    assert units[1] >= units[0] + 5
    changes = (
        line[:400]
        for (path, one), (other_path, other) in zip(*sights, strict=True)
        if (path, one) != (other_path, other)
        for line in (path, other_path, *unified_diff(one.splitlines(), other.splitlines(), n=0, lineterm=""))
    )
    if found := list(islice(changes, 40)):
        pytest.fail("\n".join(found))
