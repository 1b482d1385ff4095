"""Slow, stalled and oversized uploads: behind the manual's Caddy, behind its nginx, and with no proxy."""

import json
import ssl
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from random import Random
from urllib.parse import urlsplit

import pytest
import trustme
from django.urls import reverse
from PIL import Image

from akkad.accounts.models import Allowance
from tests.company import fresh
from tests.imaging.samples import saved
from tests.server import free_port, serving
from tests.serving.wire import Caller, paced, upload
from tests.stress import fronts

MEGABIT = 125_000  # bytes

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(scope="module", params=["caddy", "nginx", "bare"])
def visitor(request, tmp_path_factory, site):
    folder, port, authority = tmp_path_factory.mktemp(request.param), free_port(), trustme.CA()
    if request.param == "bare":
        with serving(folder, **site) as url:
            yield Caller(url)
        return
    authority.configure_trust(trust := ssl.create_default_context())
    authority.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(pem := folder / "site.pem")
    with serving(folder, **site, AKKAD_URL=f"https://localhost:{port}") as behind:
        command = getattr(fronts, request.param)(folder, port, urlsplit(behind).port, pem)
        with fronts.proxying(command, folder, port):
            yield Caller(f"https://localhost:{port}", tls=trust)


@pytest.fixture
def owner(visitor, browse, player):
    return replace(visitor, session=browse(player).cookies["sessionid"].value)


@pytest.fixture
def portrait(gericht):
    return reverse("sheets:change_portrait", args=[gericht.pk])


def test_pages_are_served_and_over_https_the_site_knows_it(visitor):
    page = visitor.ask("GET", reverse("accounts:sign_in"))
    assert (page.status, "Secure" in page.headers["Set-Cookie"]) == (200, bool(visitor.tls))


def test_a_chunked_call_is_read_and_counted_against_the_true_address(visitor):
    headers = {"Content-Type": "application/json", "X-Forwarded-For": "127.9.9.9"}
    answer = visitor.ask("POST", "/api/v1/forecast", headers, iter([b'{"distance"', b': "far"}']))
    assert "distance" in [fault["field"] for fault in json.loads(answer.text)["errors"]]
    assert Allowance.objects.get().key == "api/127.0.0.1"


@pytest.mark.parametrize("megabytes", [13, 40])
def test_a_large_picture_always_gets_the_sentence(owner, portrait, megabytes):
    answers = [owner.ask("POST", portrait, *upload("portrait", bytes(megabytes * 10**6))) for _ in range(10)]
    assert {(one.status, one.text) for one in answers} == {(413, "That is more than 10 MB. Send less.")}


def last_word(stalled):
    """Caddy passes the answer on only when the rest comes."""
    with suppress(OSError):
        stalled.sendall(bytes(1_000_000))
    with suppress(ConnectionError, ssl.SSLError):
        return stalled.recv(12)
    return b""


def test_stalled_uploads_hang_nothing_and_are_dropped_while_slow_ones_arrive(owner, portrait, gericht):
    def slowly(path, name, data):
        headers, body = upload(name, data)
        return owner.ask("POST", path, headers, paced(body, MEGABIT))

    noise = Random(0).randbytes(10**7)
    photo = saved(Image.frombytes("RGB", (1252, 1252), noise), "PNG")
    assert len(photo) > 4_700_000
    with ThreadPoolExecutor() as pool, owner.stalling(portrait, 24) as stalled:
        picture = pool.submit(slowly, portrait, "portrait", photo)
        file = pool.submit(slowly, reverse("portable:restore"), "file", noise)  # takes 80 seconds
        assert [owner.ask("GET", path).status for path in ("/healthz", "/")] == [200, 200]
        assert not picture.done()
        file.result()
        assert {last_word(line) for line in stalled} <= {b"HTTP/1.1 408", b""}
    assert (picture.result().status, bool(fresh(gericht).portrait)) == (200, True)
    assert (file.result().status, "not a campaign file" in file.result().text) == (409, True)
