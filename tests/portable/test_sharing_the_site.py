"""A campaign's file holds nobody else up. tests/stress/moving.py times the same on a real server."""

import gzip
import json
import zlib
from datetime import timedelta
from io import BytesIO
from uuid import uuid4

import pytest
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.portable.unpacking import unpack
from sheets.models import Act, Member, Party, Sheet
from tests.battles.war import begin
from tests.company import once
from tests.hosting.host import akkad
from tests.portable.test_campaign_file import packed


def with_long_entries(data, count, details):
    header, *lines, _ = gzip.decompress(data).splitlines()
    entry = next(line for line in map(json.loads, lines) if line["table"] == "sheets.act")
    entry["row"]["details"] = details
    lines += [json.dumps(entry, separators=(",", ":")).encode()] * count
    return gzip.compress(b"\n".join([header, *lines, json.dumps({"rows": len(lines)}).encode()]), 1)


@pytest.mark.parametrize(
    ("count", "details", "reason"),
    [
        (3, ["x" * 3_900_000], "unusually long rows"),
        (1, [[]] * 10, "should be text"),
        (1, [[]] * 200_000, "300,000 values"),
    ],
    ids=["long", "nested", "many"],
)
def test_log_rows_that_would_swamp_a_page_are_refused(campaign, restore, count, details, reason):
    answer = restore(with_long_entries(packed(campaign), count, details))
    assert (answer.status_code, reason in answer.text, Party.objects.count()) == (409, True, 1)


def test_one_long_entry_is_restored(campaign, restore):
    restore(with_long_entries(packed(campaign), 1, ["x" * 3_900_000]))
    assert len(Act.objects.latest("pk").details[0]) == 3_900_000


def test_a_download_that_could_not_be_restored_warns_first(browse, gm, campaign, restore):
    Act.objects.bulk_create(Act(party=campaign.party, batch=uuid4(), note="x" * 3_000_000) for _ in range(3))
    url = reverse("portable:download", args=[campaign.pk])
    warning = browse(gm).get(url)
    assert (warning.status_code, "akkad backup" in warning.text) == (409, True)
    file = b"".join(browse(gm).get(f"{url}?anyway=1").streaming_content)
    assert "akkad backup" in restore(file).text


def test_a_step_that_inflates_past_all_use_is_refused(browse, gm, campaign, chapter, gericht, restore):
    begin(gm, campaign, gericht).steps.update(packed_events=zlib.compress(b" " * 20_000_000))
    file = browse(gm).get(reverse("portable:download", args=[campaign.pk]), {"anyway": 1})
    assert "too large" in restore(b"".join(file.streaming_content)).text


@pytest.mark.django_db(transaction=True)
def test_a_download_takes_no_write_lock(campaign, gericht, django_assert_max_num_queries):
    with django_assert_max_num_queries(100) as queries:
        packed(campaign)
    statements = [query["sql"] for query in queries]
    assert [sql for sql in statements if "IMMEDIATE" in sql or "UPDATE" in sql.split()] == []


@pytest.mark.django_db(transaction=True)
def test_a_restore_commits_as_it_goes_and_seats_its_gm_last(stranger, campaign, gericht):
    file, between_turns = BytesIO(packed(campaign)), []

    def watch(execute, sql, *more):
        if sql.startswith("INSERT"):
            table = sql.split('"')[1]
            connection.on_commit(lambda: between_turns.append((table, stranger.memberships.exists())))
        return execute(sql, *more)

    with connection.execute_wrapper(watch):
        unpack(stranger, uuid4(), file)
    seen = {table for table, is_seated in between_turns if is_seated}
    assert seen == {"sheets_member", "campaigns_invitation", "campaigns_claim"}
    assert ("sheets_change", False) in between_turns


@pytest.fixture
def halfway(campaign, gericht):
    """What a server that stopped in a restore has left."""

    def leave(ago, form=None):
        party = Party.objects.create(arriving=timezone.now() - ago, restored_by=form or uuid4())
        Sheet.objects.create(party=party, status="active", state=gericht.state)
        return party

    return leave


def test_half_a_campaign_is_no_fault_and_the_next_restore_clears_it_away(campaign, halfway, restore):
    left = halfway(timedelta(hours=1))
    assert akkad("audit").startswith("No fault in 1 campaign,")
    restore(packed(campaign))
    assert not Sheet.objects.filter(party=left.pk).exists()
    assert Party.objects.count() == Campaign.objects.count() == 2


def test_a_site_restores_one_campaign_at_a_time(stranger, campaign, halfway, restore):
    form = once()
    halfway(timedelta(seconds=1), form["once"])
    assert "That campaign is being restored" in restore(packed(campaign), **form).text
    assert "Another campaign is being restored" in restore(packed(campaign)).text
    assert not Member.objects.filter(user=stranger).exists()
