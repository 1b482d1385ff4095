"""Requests written by hand, so that they can be slow, stalled or too large."""

import socket
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPResponse
from ssl import SSLContext
from time import sleep
from urllib.parse import urlsplit
from uuid import uuid4

CSRF_TOKEN = "a" * 32
BOUNDARY = "between-the-parts"


def upload(name, data):
    """The headers and body of a form with one file."""
    part = f"--{BOUNDARY}\r\nContent-Disposition: form-data; name="
    head = f'{part}"once"\r\n\r\n{uuid4()}\r\n{part}"{name}"; filename="file"\r\n\r\n'
    body = head.encode() + data + f"\r\n--{BOUNDARY}--\r\n".encode()
    return {"Content-Type": f"multipart/form-data; boundary={BOUNDARY}", "Content-Length": len(body)}, body


def paced(body, per_second):
    for start in range(0, len(body), per_second // 10):
        yield body[start : start + per_second // 10]
        sleep(0.1)


def answer_on(line):
    with closing(HTTPResponse(line)) as response:
        response.begin()
        response.text = response.read().decode(errors="replace")
    return response


@dataclass
class Caller:
    url: str
    session: str = ""
    tls: SSLContext | None = None
    headers: dict = field(default_factory=dict)

    def begin(self, method, path, headers=None, body=None):
        """Sends as much as it is given, and gives the open socket."""
        site = urlsplit(self.url)
        line = HTTPConnection(site.netloc)
        line.sock = socket.create_connection(("127.0.0.1", site.port), timeout=120)
        if self.tls:
            line.sock = self.tls.wrap_socket(line.sock, server_hostname=site.hostname)
        usual = {
            "Cookie": f"csrftoken={CSRF_TOKEN}; sessionid={self.session}",
            "X-CSRFToken": CSRF_TOKEN,
            "Origin": self.url,
            "HX-Request": "true",
        }
        line.request(method, path, body, usual | self.headers | (headers or {}))
        return line.sock

    def ask(self, method, path, headers=None, body=None):
        with self.begin(method, path, headers, body) as line:
            return answer_on(line)

    @contextmanager
    def stalling(self, path, count):
        """That many uploads, each of which stops a tenth of the way in."""
        headers, body = upload("portrait", bytes(1_000_000))
        with ExitStack() as lines:
            yield [
                lines.enter_context(self.begin("POST", path, headers, body[:100_000])) for _ in range(count)
            ]
