"""Campaign files on the real server, under a cap on memory, while another table plays."""

from contextlib import closing, contextmanager
from dataclasses import replace
from http.client import HTTPConnection
from random import Random
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse

from campaigns.battles.models import BattleStep
from sheets.models import Change, Party
from tests.battles.war import begin
from tests.bench.bench_battle import big_map
from tests.bench.long_campaign import muster, play
from tests.hosting.host import akkad
from tests.portable.test_campaign_file import packed
from tests.portable.test_sharing_the_site import with_long_entries
from tests.stress.crowd import CSRF_TOKEN

pytestmark = pytest.mark.django_db(transaction=True)


class Mover:
    def __init__(self, url, session):
        self.host, self.session = urlsplit(url).netloc, session

    def _ask(self, path, body=None, **more):
        headers = {
            "Cookie": f"sessionid={self.session}; csrftoken={CSRF_TOKEN}",
            "Content-Type": MULTIPART_CONTENT,
            "X-CSRFToken": CSRF_TOKEN,
            **more,
        }
        with closing(HTTPConnection(self.host, timeout=900)) as line:
            line.request("POST" if body else "GET", path, body, headers)
            response = line.getresponse()
            return response.status, response.read()

    def download(self, campaign):
        return self._ask(reverse("portable:download", args=[campaign.pk]))

    def restore(self, file, **headers):
        form = {"once": uuid4(), "file": SimpleUploadedFile("a.akkad", file)}
        return self._ask(reverse("portable:restore"), encode_multipart(BOUNDARY, form), **headers)


@pytest.fixture
def moving(watched, browse, gm):
    @contextmanager
    def move():
        with watched() as url:
            yield Mover(url, browse(gm).cookies["sessionid"].value)

    return move


@pytest.mark.parametrize("size", [22, 200])
def test_200_chapters_are_downloaded_and_restored_while_others_play(gm, player, campaign, moving, size):
    play(gm, campaign, muster(player, campaign, size), 200)
    with moving() as mover:
        status, file = mover.download(campaign)
        assert (status, mover.restore(file)[0]) == (200, 302)
    copy = gm.memberships.exclude(party=campaign.pk).get().party
    assert Change.objects.filter(act__party=copy).count() == size * 201
    assert akkad("audit").startswith("No fault")


def test_a_small_file_of_huge_log_rows_is_refused(campaign, moving):
    file = with_long_entries(packed(campaign), 30, [[]] * 1_300_000)
    with moving() as mover:
        status, page = mover.restore(file, **{"HX-Request": "true"})
    assert (status, b"nothing was restored" in page, Party.objects.count()) == (409, True, 2)


def fight(gm, campaign, company, battles, steps):
    """Each step has its units in another order, so that it packs no better than a played one."""
    luck = Random(0)
    for _ in range(battles):
        battle = begin(gm, campaign, *company, text=big_map())
        opening = battle.steps.get()
        later = [
            BattleStep(battle=battle, number=number, parent=number - 1, round=number, phase=opening.phase)
            for number in range(2, steps + 1)
        ]
        for step in later:
            units = tuple(luck.sample(opening.state.units, len(opening.state.units)))
            step.state, step.packed_events = replace(opening.state, units=units), opening.packed_events
        BattleStep.objects.bulk_create(later)
        campaign.battles.update(running=False, abandoned=True, head=steps)
        campaign.party.sheets.update(engaged=False)


@pytest.mark.parametrize(("battles", "fits"), [(6, True), (48, False)])
def test_battles_of_300_steps_are_taken_back_or_the_download_warns(
    gm, player, campaign, chapter, moving, battles, fits
):
    fight(gm, campaign, muster(player, campaign), battles, 300)
    with moving() as mover:
        status, answer = mover.download(campaign)
        if fits:
            assert (status, mover.restore(answer)[0]) == (200, 302)
        else:
            assert (status, b"akkad backup" in answer) == (409, True)
    assert BattleStep.objects.count() == battles * 300 * (1 + fits)
