"""A request's body is read whole before it gets a thread, so a slow or stalled upload holds none."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from akkad.web.limits import MEGABYTE

LONGEST_SILENCE = 60  # seconds
SLOWEST_PACE = 1000  # bytes a second, after as long a start
SMALL = 64 * 1024  # kept in memory, and never refused for want of room
MOST_READ = 100 * MEGABYTE
MOST_AT_ONCE, ROOM_FOR_ADDRESS, ROOM_FOR_ALL = 64, 128 * MEGABYTE, 512 * MEGABYTE
CUT = "The line was cut before all of that arrived. Send it again."

Receive = Callable[[], Awaitable[Mapping[str, Any]]]


class Unread(Exception):
    """Its arguments are a status and a sentence."""


@dataclass(eq=False)
class Body:
    address: str
    file: IO[bytes]
    size: int = 0  # as sent
    kept: int = 0


async def _pieces(receive: Receive) -> AsyncIterator[bytes]:
    clock = asyncio.get_running_loop().time
    due, is_whole = clock() + LONGEST_SILENCE, False
    while not is_whole:
        try:
            async with asyncio.timeout_at(min(due, clock() + LONGEST_SILENCE)):
                message = await receive()
        except TimeoutError:
            raise Unread(408, "The line stalled before all of that arrived. Send it again.") from None
        if message["type"] != "http.request":
            raise Unread(400, CUT)
        due += len(message["body"]) / SLOWEST_PACE
        is_whole = not message.get("more_body")
        yield message["body"]


class Intake:
    """The bodies that one process holds."""

    def __init__(self) -> None:
        self._bodies: set[Body] = set()

    def _from(self, address: str) -> list[Body]:
        return [body for body in self._bodies if body.address == address]

    def _has_room(self, address: str) -> bool:
        theirs, everyones = (sum(body.kept for body in some) for some in (self._from(address), self._bodies))
        return theirs < ROOM_FOR_ADDRESS and everyones < ROOM_FOR_ALL

    @contextmanager
    def place_for(self, address: str) -> Iterator[Body]:
        if len(self._from(address)) >= MOST_AT_ONCE:
            raise Unread(429, "Too much is being sent from your address at once. Try again in a minute.")
        with SpooledTemporaryFile(SMALL) as file:
            self._bodies.add(body := Body(address, file))
            try:
                yield body
            finally:
                self._bodies.remove(body)

    async def fill(self, body: Body, receive: Receive, declared: int, largest: int) -> None:
        """What passes `largest` is read and dropped: a sender who is cut off never sees the answer."""
        if declared > max(largest, MOST_READ):
            body.size = declared
            return
        async for piece in _pieces(receive):
            body.size += len(piece)
            if max(body.size, declared) <= largest:
                self._keep(body, piece)
            elif body.size > MOST_READ:
                break
        if body.size < declared:
            raise Unread(400, CUT)
        body.file.seek(0)

    def _keep(self, body: Body, piece: bytes) -> None:
        no_room = Unread(503, "The site has no room for that upload just now. Try again in a few minutes.")
        if body.size > SMALL and not self._has_room(body.address):
            raise no_room
        try:
            body.kept += body.file.write(piece)
        except OSError:
            raise no_room from None
