"""Rate limits, counted in the database so that every process shares them."""

import time

from django.db import connection
from django.http import HttpRequest

from akkad.accounts.models import Allowance
from akkad.environment import read_rate
from akkad.web.requests import client_address

# One statement, so that simultaneous calls are all counted.
COUNT = """
    INSERT INTO accounts_allowance AS kept (key, ends, used) VALUES (%(key)s, %(ends)s, 1)
    ON CONFLICT (key) DO UPDATE SET
        used = CASE WHEN kept.ends > %(now)s THEN kept.used + 1 ELSE 1 END,
        ends = CASE WHEN kept.ends > %(now)s THEN kept.ends ELSE %(ends)s END
    RETURNING used, ends
"""


def exceeded(request: HttpRequest, bucket: str, rate: str) -> int:
    """Counts one call, and gives the seconds to wait if it was one too many; otherwise 0."""
    allowed, seconds = read_rate(rate)
    who = f"user {request.user.pk}" if request.user.is_authenticated else client_address(request)
    now = int(time.time())
    with connection.cursor() as cursor:
        cursor.execute(COUNT, {"key": f"{bucket}/{who}", "now": now, "ends": now + seconds})
        [(used, ends)] = cursor.fetchall()
    if used == 1:
        Allowance.objects.filter(ends__lt=now).delete()
    return int(ends - now) if used > allowed else 0
