"""Campaign files on the real server, under a cap on memory, while another table plays."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from http.client import HTTPConnection
from pathlib import Path
from threading import Event
from time import perf_counter
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse

from campaigns.battles.models import BattleStep
from campaigns.members import membership
from sheets.models import Change, Party
from tests.battles.war import begin
from tests.bench.bench_battle import big_map
from tests.bench.long_campaign import muster, play
from tests.cast import account
from tests.characters import GERICHT
from tests.company import enlist
from tests.hosting.host import akkad
from tests.portable.test_campaign_file import packed
from tests.portable.test_sharing_the_site import with_long_entries
from tests.server import AKKAD, running, url_of_database
from tests.stress.crowd import CSRF_TOKEN, Person, Record

CAPPED = ["prlimit", f"--as={2 * 2**30}", *AKKAD]
LONGEST_WAIT, MOST_MEGABYTES = 1, 400

pytestmark = pytest.mark.django_db(transaction=True)


def peak_megabytes(group):
    peaks = []
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError, IndexError):
            if os.getpgid(int(status.parent.name)) == group:
                peaks.append(int(status.read_text().split("VmHWM:")[1].split()[0]) // 1024)
    return max(peaks)


class Mover:
    def __init__(self, url, session):
        self.host, self.session = urlsplit(url).netloc, session

    def _ask(self, path, body=None):
        headers = {
            "Cookie": f"sessionid={self.session}; csrftoken={CSRF_TOKEN}",
            "Content-Type": MULTIPART_CONTENT,
            "X-CSRFToken": CSRF_TOKEN,
        }
        with closing(HTTPConnection(self.host, timeout=900)) as line:
            line.request("POST" if body else "GET", path, body, headers)
            response = line.getresponse()
            return response.status, response.read()

    def download(self, campaign, query=""):
        return self._ask(reverse("portable:download", args=[campaign.pk]) + query)

    def restore(self, file):
        form = {"once": uuid4(), "file": SimpleUploadedFile("a.akkad", file)}
        return self._ask(reverse("portable:restore"), encode_multipart(BOUNDARY, form))


@pytest.fixture
def watched(tmp_path, settings, browse, gm, capfd):
    """Gives the GM's hands. Meanwhile another GM makes awards and asks for /healthz, and neither may wait."""
    other = account("other")
    table = membership.found(other, uuid4(), "Another table")
    person = Person(browse(other).cookies["sessionid"].value, table.pk, [enlist(other, GERICHT, table).pk])
    site = {
        "DATABASE_URL": url_of_database(connection.settings_dict["NAME"]),
        "AKKAD_SECRET_KEY": settings.SECRET_KEY,
        "AKKAD_WRITE_RATE": settings.AKKAD_WRITE_RATE,
    }

    def take_a_turn(url, record):
        person.ask(url, record, reverse("campaigns:award", args=[table.pk]), to=person.company, aurums=1)
        person.ask(url, record, "/healthz")

    @contextmanager
    def watch():
        record, over = Record(), Event()

        def keep_playing(url):
            take_a_turn(url, record)
            while not over.wait(0.1):
                take_a_turn(url, record)

        with running(tmp_path, command=CAPPED, **site) as (url, server), ThreadPoolExecutor(1) as pool:
            for _ in range(8):  # a worker's first request is slow
                take_a_turn(url, Record())
            playing, start = pool.submit(keep_playing, url), perf_counter()
            try:
                yield Mover(url, browse(gm).cookies["sessionid"].value)
            finally:
                over.set()
            playing.result()
            peak = peak_megabytes(server.pid)
        with capfd.disabled():
            print(f"\n{connection.vendor}: {perf_counter() - start:.0f} s, {peak} MB; meanwhile {record}")
        assert (set(record.statuses), 2 * len(record.acknowledged)) == ({200}, len(record.answers))
        assert max(seconds for _, seconds in record.answers) < LONGEST_WAIT
        assert peak < MOST_MEGABYTES

    return watch


@pytest.mark.parametrize("size", [22, 200])
def test_200_chapters_are_downloaded_and_restored_while_others_play(gm, player, campaign, watched, size):
    play(gm, campaign, muster(player, campaign, size), 200)
    with watched() as mover:
        status, file = mover.download(campaign)
        assert (status, mover.restore(file)[0]) == (200, 302)
    copy = gm.memberships.exclude(party=campaign.pk).get().party
    assert Change.objects.filter(act__party=copy).count() == size * 201
    assert akkad("audit").startswith("No fault")


def test_a_small_file_of_huge_log_rows_is_refused(campaign, watched):
    file = with_long_entries(packed(campaign), 30, [[]] * 1_300_000)
    with watched() as mover:
        status, page = mover.restore(file)
    assert (status, b"nothing was restored" in page, Party.objects.count()) == (409, True, 2)


def fight(gm, campaign, company, battles, steps):
    for _ in range(battles):
        battle = begin(gm, campaign, *company, text=big_map())
        opening = battle.steps.get()
        later = [
            BattleStep(battle=battle, number=number, parent=number - 1, round=number, phase=opening.phase)
            for number in range(2, steps + 1)
        ]
        for step in later:
            step.state, step.events = replace(opening.state, round=step.round), opening.events
        BattleStep.objects.bulk_create(later)
        campaign.battles.update(running=False, abandoned=True, head=steps)
        campaign.party.sheets.update(engaged=False)


@pytest.mark.parametrize(("battles", "fits"), [(12, True), (48, False)])
def test_battles_of_300_steps_are_taken_back_or_the_download_warns(
    gm, player, campaign, chapter, watched, battles, fits
):
    fight(gm, campaign, muster(player, campaign), battles, 300)
    with watched() as mover:
        status, answer = mover.download(campaign)
        if fits:
            assert (status, mover.restore(answer)[0]) == (200, 302)
        else:
            assert (status, b"akkad backup" in answer) == (409, True)
    assert BattleStep.objects.count() == battles * 300 * (1 + fits)
