"""Rate limits, counted in the database so that every process shares them."""

import time
from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from akkad.accounts.models import Allowance
from akkad.environment import read_rate
from akkad.rules.wording import counted
from akkad.web.errors import explain
from akkad.web.requests import client_address

View = TypeVar("View", bound=Callable[..., Any])

# One statement, so that simultaneous calls are all counted.
COUNT = """
    INSERT INTO accounts_allowance AS kept (key, ends, used) VALUES (%(key)s, %(ends)s, 1)
    ON CONFLICT (key) DO UPDATE SET
        used = CASE WHEN kept.ends > %(now)s THEN kept.used + 1 ELSE 1 END,
        ends = CASE WHEN kept.ends > %(now)s THEN kept.ends ELSE %(ends)s END
    RETURNING used, ends
"""


def caller(request: HttpRequest) -> str:
    return f"user {request.user.pk}" if request.user.is_authenticated else client_address(request)


def slow_down(request: HttpRequest, heading: str, cause: str, wait: int) -> HttpResponse:
    response = explain(request, 429, heading, f"{cause} Wait {counted(wait, 'second')}, then try again.")
    response["Retry-After"] = str(wait)
    return response


def exceeded(request: HttpRequest, bucket: str, rate: str) -> int:
    """Counts one call, and gives the seconds to wait if it was one too many; otherwise 0."""
    allowed, seconds = read_rate(rate)
    now = int(time.time())
    with connection.cursor() as cursor:
        cursor.execute(COUNT, {"key": f"{bucket}/{caller(request)}", "now": now, "ends": now + seconds})
        [(used, ends)] = cursor.fetchall()
    if used == 1:
        Allowance.objects.filter(ends__lt=now).delete()
    return int(ends - now) if used > allowed else 0


def unmetered(view: View) -> View:
    """For a live check, which runs at every keystroke and only ever overwrites one row."""
    view.__dict__["is_unmetered"] = True
    return view


class WriteRateMiddleware(MiddlewareMixin):
    """Counts every form that is sent. The API has a rate of its own."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *ignored: Any
    ) -> HttpResponse | None:
        if request.method != "POST" or hasattr(view, "csrf_exempt") or hasattr(view, "is_unmetered"):
            return None
        if not (wait := exceeded(request, "writes", settings.AKKAD_WRITE_RATE)):
            return None
        return slow_down(request, "Nothing was saved", "That is a lot of changes at once.", wait)
