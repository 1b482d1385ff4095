"""One limit for everything costly. Requests are timed, so a new costly page needs no limit of its own."""

import time
from collections.abc import Callable
from math import ceil
from threading import Lock
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from akkad.environment import read_rate
from akkad.web.rates import caller, slow_down

MOST_REMEMBERED = 10_000

Account = tuple[str, str]  # a caller and a route


def _account(request: HttpRequest) -> Account:
    return caller(request), request.resolver_match.route if request.resolver_match else ""


class WorkRateMiddleware:
    """Each caller may spend AKKAD_WORK_RATE of this process's time on each route."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self._paid_off: dict[Account, float] = {}  # when the work done so far will have been earned
        self._lock = Lock()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        began = time.thread_time()
        response = self.get_response(request)
        if account := getattr(request, "work_account", None):
            self._charge(account, time.thread_time() - began)
        return response

    def process_view(self, request: HttpRequest, *ignored: Any) -> HttpResponse | None:
        account, period = _account(request), read_rate(settings.AKKAD_WORK_RATE)[1]
        if (wait := self._paid_off.get(account, 0) - time.monotonic() - period) > 0:
            return slow_down(request, "Too much at once", "That takes the site a lot of work.", ceil(wait))
        request.__dict__["work_account"] = account  # now, since the view may sign someone in
        return None

    def _charge(self, account: Account, spent: float) -> None:
        (allowed, period), now = read_rate(settings.AKKAD_WORK_RATE), time.monotonic()
        with self._lock:
            self._paid_off[account] = max(self._paid_off.get(account, 0), now) + spent * period / allowed
            if len(self._paid_off) > MOST_REMEMBERED:
                self._paid_off = {one: at for one, at in self._paid_off.items() if at > now}
