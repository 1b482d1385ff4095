import json
import ssl
from dataclasses import dataclass, field
from email.message import Message
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Lock, Thread
from urllib.parse import parse_qsl, urlsplit

import trustme
from django.conf import settings


@cache
def certified():
    """A server's TLS context, and the file of the authority that vouches for it."""
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(file := settings.AKKAD_DATA / "authority.pem")
    return tls, str(file)


def trusting(*stand_ins):
    """The environment of a site that uses them all."""
    hosts = " ".join(one.host for one in stand_ins if isinstance(one, StandIn))
    merged = {name: value for one in stand_ins for name, value in one.environment.items()}
    return merged | {"AKKAD_NOTICE_HOSTS": hosts}


@dataclass
class Call:
    method: str
    path: str
    query: dict
    headers: Message
    body: bytes


@dataclass
class Reply(Exception):
    status: int
    data: object = None
    headers: dict = field(default_factory=dict)


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        url, body = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = self.server.take(Call(self.command, url.path, dict(parse_qsl(url.query)), self.headers, body))
        said = b"" if reply.data is None else json.dumps(reply.data).encode()
        self.send_response(reply.status)
        for name, value in ({"Content-Length": len(said)} | reply.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(said)

    do_GET = do_POST = do_PATCH = do_DELETE = answer

    def log_message(self, *ignored):
        pass


class StandIn:
    """`calls` has every request. Each of `mishaps` meets one: a Reply, None for none, or a function."""

    def __init__(self):
        self.calls, self.mishaps, self.lock = [], [], Lock()

    def __enter__(self):
        tls, authority = certified()
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.socket, self.server.take = tls.wrap_socket(self.server.socket, True), self.take
        self.host = f"127.0.0.1:{self.server.server_port}"
        self.environment = {"AKKAD_NOTICE_HOSTS": self.host, "SSL_CERT_FILE": authority}
        Thread(target=self.server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *ignored):
        self.server.shutdown()
        self.server.server_close()

    def take(self, call):
        with self.lock:
            self.calls.append(call)
            mishap = self.mishaps.pop(0) if self.mishaps else None
        if reply := mishap() if callable(mishap) else mishap:
            return reply
        with self.lock:
            try:
                return self.answer(call)
            except Reply as refusal:
                return refusal
