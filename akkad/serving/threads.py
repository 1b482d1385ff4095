"""Sharing out a process's threads. A request that is past its caller's share waits, and holds none."""

import asyncio
import sys
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

from django.conf import settings
from django.http import HttpRequest

from akkad.interpreter import with_room
from akkad.web.requests import client_address

THREADS, FOR_ADDRESS, FOR_PERSON = 6, 4, 2
# After each query a thread waits this long for every busy one to yield. Python's own is 5 ms.
SWITCH_SECONDS = 0.0005

Result = TypeVar("Result")


class Threads:
    def __init__(self) -> None:
        sys.setswitchinterval(SWITCH_SECONDS)
        self._shared = ThreadPoolExecutor(THREADS)
        self._for_health = ThreadPoolExecutor(1)  # a busy site is not a dead one
        self._shares: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    def _share(self, caller: Hashable, threads: int) -> asyncio.Semaphore:
        return self._shares.setdefault(caller, asyncio.Semaphore(threads))

    async def run(self, work: Callable[[HttpRequest], Result], request: HttpRequest) -> Result:
        loop = asyncio.get_running_loop()
        if request.path_info == "/healthz":
            return await loop.run_in_executor(self._for_health, work, request)
        # Nobody has checked these yet, so they only divide an address's share.
        proof = request.COOKIES.get(settings.SESSION_COOKIE_NAME), request.headers.get("Authorization")
        address = client_address(request)
        async with self._share((address, proof), FOR_PERSON), self._share(address, FOR_ADDRESS):
            return await loop.run_in_executor(self._shared, with_room, work, request)
