"""The real server, with no proxy. tests/stress has the cases that take a minute."""

import json
import socket
from select import select

import pytest

from tests.server import serving
from tests.serving.wire import Caller, answer_on, upload

PORTRAIT = "/sheets/1/portrait/"
JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def visitor(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("site"), AKKAD_WORKERS="1") as url:
        yield Caller(url)


def test_stalled_uploads_hold_up_nothing_even_for_their_sender(visitor):
    with visitor.stalling(PORTRAIT, 24) as lines:
        assert [visitor.ask("GET", path).status for path in ("/healthz", "/compendium/")] == [200, 200]
        assert select(lines, [], [], 0)[0] == []


def test_one_address_cannot_take_every_connection(visitor):
    headers, _ = upload("portrait", bytes(1000))
    lines = [visitor.begin("POST", PORTRAIT, headers) for _ in range(65)]
    assert "Too much is being sent" in answer_on(select(lines, [], [], 60)[0][0]).text
    for line in lines:
        line.shutdown(socket.SHUT_WR)
        line.recv(1)
        line.close()


def test_an_upload_that_is_too_large_is_heard_out_and_then_told_the_limit(visitor):
    answer = visitor.ask("POST", PORTRAIT, *upload("portrait", bytes(13_000_000)))
    assert (answer.status, answer.text) == (413, "That is more than 10 MB. Send less.")


def test_an_absurd_upload_is_refused_before_it_is_sent(visitor):
    assert visitor.ask("POST", PORTRAIT, {"Content-Length": 10**12}).status == 413


def test_a_chunked_call_is_read_like_any_other(visitor):
    call = json.dumps({"level": "the first"}).encode()
    whole, chunked = (
        visitor.ask("POST", "/api/v1/forecast", JSON, body) for body in (call, iter([call[:5], call[5:]]))
    )
    assert "attacker" in chunked.text
    assert (chunked.status, chunked.text) == (whole.status, whole.text)


def test_a_chunked_call_has_the_same_limit(visitor):
    answer = visitor.ask("POST", "/api/v1/forecast", JSON, iter([bytes(1_000_000)] * 12))
    assert (answer.status, "256 KiB" in answer.text) == (413, True)


@pytest.mark.parametrize(
    ("line", "status"),
    [("GET /compendium/?q=é".encode(), 200), (b"GET /%FF%00/", 404), (b"HEAD /healthz", 200)],
)
def test_an_odd_request_line_is_no_fault(visitor, line, status):
    with socket.create_connection(("127.0.0.1", int(visitor.url.rpartition(":")[2]))) as raw:
        raw.sendall(line + b" HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert raw.recv(12) == b"HTTP/1.1 %d" % status
