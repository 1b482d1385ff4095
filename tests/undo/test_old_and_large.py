"""Entries written by 0.1.0, and entries far back in a long log."""

import re
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Campaign
from sheets.models import Act, Sheet
from tests.bench.long_campaign import muster, play
from tests.company import fresh, press
from tests.hosting.host import akkad
from tests.release.store import STORED
from tests.undo.conftest import Log


@pytest.mark.django_db(transaction=True)
def test_entries_written_by_the_first_release_are_undone_alone_and_redone_together(browse):
    akkad("restore", STORED / "0.1.0" / "site.zip")
    campaign = Campaign.objects.get(pk=1)
    log = Log(browse(campaign.party.members.get(role="gm").user), campaign)
    gericht, alicia, enhedu = Sheet.objects.filter(pk__in=[2, 3, 4]).order_by("pk")

    def entry(words):
        return log.party.acts.exclude(kind="undo").get(sentence__contains=words)

    log.undo(entry("Enhedu receives 700 Aurums"), entry("takes the title “Sage”"))
    assert fresh(enhedu).character == replace(enhedu.character, aurums=enhedu.character.aurums - 700)
    assert (fresh(gericht).title, fresh(alicia).version) == ("Scribe", alicia.version)
    log.redo(entry("Alicia gains 55 XP"))
    after = fresh(alicia).character
    assert (after.aurums, after.gear[-1].name) == (alicia.character.aurums - 20, "Khopesh")
    assert log.last.sentence == "Redone: 2 entries."
    assert akkad("audit").startswith("No fault")


def test_undoing_an_old_grid_reads_no_later_grid(gm, player, campaign, the_log):
    company = muster(player, campaign, size=4)
    play(gm, campaign, company, 6)
    grid = list(Act.objects.filter(kind="result").order_by("pk")[:4])
    with CaptureQueriesContext(connection) as asked:
        page = the_log.page(*grid)
    reads = [
        re.sub("^DECLARE .*? FOR ", "", query["sql"])
        for query in asked
        if '"sheets_change"."before"' in query["sql"]
    ]
    with connection.cursor() as cursor:
        rows = sum(len(cursor.execute(sql).fetchall()) for sql in reads)
    assert (rows, len(asked) <= 12) == (4, True)
    [named] = re.findall(r'name="act" value="(.*?)"', page.text)
    press(the_log.client, f"{the_log.url}undo/", act=named)
    # Five chapters of 70 XP are left.
    assert {(fresh(sheet).character.level, fresh(sheet).character.xp) for sheet in company} == {(4, 50)}
