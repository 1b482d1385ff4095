"""`make stored`: keeps a site and its interface in tests/stored/, under this version's number."""

import json
import re
from importlib.metadata import version

import pytest

from akkad.rules.battle.map_text import EXAMPLE
from campaigns.battles.models import BattleStep, WatchLink
from campaigns.models import Campaign
from sheets.models import Sheet
from tests.codecs.shapes import write_shapes
from tests.hosting.host import akkad
from tests.release.everything import play_everything
from tests.release.interface import interface
from tests.server import CHECKOUT

STORED = CHECKOUT / "tests" / "stored"


def write_json(file, data):
    rows = (f"{json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in data.items())
    file.write_text("{\n" + ",\n".join(rows) + "\n}\n")


def replies(client):
    """What the API tells this user, by address."""
    campaigns = [f"/api/v1/campaigns/{pk}" for pk in Campaign.objects.values_list("pk", flat=True)]
    urls = [url + rest for url in campaigns for rest in ("", "/log", "/battle")]
    urls += [f"/api/v1/sheets/{pk}" for pk in Sheet.objects.values_list("pk", flat=True)]
    return {url: reply.json() for url in urls if (reply := client.get(url)).status_code == 200}


def links(client):
    """The addresses that people have posted, which need no account."""
    urls = [f"/battles/pictures/{step.token}.png" for step in BattleStep.objects.all()]
    urls += [f"/shared/sheet/{sheet.share_token}/" for sheet in Sheet.objects.exclude(share_token="")]
    urls += [f"/shared/campaign/{one.party.share_token}/" for one in Campaign.objects.all()]
    urls += [link.get_absolute_url() for link in WatchLink.objects.all()]
    return [url for url in urls if client.get(url).status_code == 200]


@pytest.mark.django_db(transaction=True)
def test_store(browse, gm, player, teammate):
    folder = STORED / re.match(r"\d+\.\d+\.\d+", version("akkad"))[0]
    play_everything(browse, gm, player, teammate)
    assert akkad("audit").startswith("No fault")
    folder.mkdir()
    akkad("backup", folder / "site.zip")
    for campaign in Campaign.objects.filter(party__members__user=gm):  # a practice has no file
        file = browse(gm).get(f"/campaigns/{campaign.pk}/download/").getvalue()
        (folder / f"{campaign.pk}-{campaign.party.system}.akkad").write_bytes(file)
    gericht = Sheet.objects.filter(name="Gericht").earliest("pk")
    (folder / "sheet.json").write_bytes(browse(player).get(f"/sheets/{gericht.pk}/sheet.json").content)
    (folder / "map.txt").write_text(EXAMPLE)
    write_shapes(folder)
    write_json(folder / "replies.json", replies(browse(gm)))
    write_json(folder / "links.json", {"links": links(browse())})
    for part, described in interface().items():
        write_json(folder / f"{part}.json", described if isinstance(described, dict) else {part: described})
