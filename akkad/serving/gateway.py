"""An ASGI application that does the waiting on an event loop, and runs the site itself on threads.

Django's own would start a thread and a database connection for every request, and read a body of any size
for any length of time.
"""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import closing
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.core import signals
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.http import HttpRequest, HttpResponseBase
from django.urls import Resolver404, resolve

from akkad.serving.bodies import Intake, Receive, Unread
from akkad.serving.threads import Threads
from akkad.web.errors import explain
from akkad.web.limits import MEGABYTE, declared_length, largest_body
from akkad.web.requests import client_address

Scope = dict[str, Any]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]
Answer = tuple[HttpResponseBase, IO[bytes]]

FRAMING = (b"content-length", b"transfer-encoding")


def _largest_for(request: HttpRequest) -> int:
    try:
        return largest_body(resolve(request.path_info).func)
    except Resolver404:
        return 0


def _with_length(scope: Scope, size: int) -> Scope:
    headers = [(name, value) for name, value in scope["headers"] if name not in FRAMING]
    return scope | {"headers": [*headers, (b"content-length", b"%d" % size)]}


def _written_out(response: Any) -> Answer:
    """So that a slow download holds no thread either."""
    content = SpooledTemporaryFile(MEGABYTE)  # noqa: SIM115 - `_send` closes it
    for piece in response:
        content.write(piece)
    return response, content


async def _send(send: Send, response: HttpResponseBase, content: IO[bytes]) -> None:
    cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    headers = [(name.encode(), value.encode("latin-1")) for name, value in (*response.items(), *cookies)]
    with content:
        left = content.tell()
        content.seek(0)
        await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
        for start in range(0, left or 1, MEGABYTE):
            piece = {"body": content.read(MEGABYTE), "more_body": start + MEGABYTE < left}
            await send({"type": "http.response.body", **piece})


class Gateway:
    def __init__(self) -> None:
        self._site, self._intake, self._threads = BaseHandler(), Intake(), Threads()
        self._site.load_middleware()
        resolve("/")  # imports every view now, and not on the event loop

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Django insists on UTF-8 here, where a browser's %-escapes would get U+FFFD.
        scope["query_string"] = scope["query_string"].decode(errors="replace")
        head = ASGIRequest(scope, BytesIO())
        try:
            answer = await self._answer(head, receive)
        except Unread as fault:
            status, cause = fault.args
            answer = _written_out(explain(head, status, "Nothing was saved", cause))
        await _send(send, *answer)

    async def _answer(self, head: ASGIRequest, receive: Receive) -> Answer:
        if head.method in ("GET", "HEAD"):
            return await self._threads.run(self._respond, head)
        with self._intake.place_for(client_address(head)) as body:
            await self._intake.fill(body, receive, declared_length(head), _largest_for(head))
            # One that was too large keeps its true length, by which the site refuses it.
            request = ASGIRequest(_with_length(dict(head.scope), body.size), body.file)
            return await self._threads.run(self._respond, request)

    def _respond(self, request: HttpRequest) -> Answer:
        signals.request_started.send(sender=Gateway)
        with closing(self._site.get_response(request)) as response:
            return _written_out(response)
