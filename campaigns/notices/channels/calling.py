"""One HTTPS request. `http.client` follows no redirect and logs no address, as higher libraries would."""

import json
import math
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from http.client import HTTPException, HTTPSConnection
from ssl import SSLError
from typing import Any

from django.utils import timezone

from campaigns.notices.channel import Failed, Outcome, RetryAfter
from campaigns.notices.channels.addresses import Address

TIMEOUT = 10
LONGEST_ANSWER = 2**18
USUAL_PAUSE = 60
NOT_ACCEPTED = Failed("This site no longer accepts that address.")


class Undelivered(Exception):
    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome


@dataclass(frozen=True)
class Answer:
    status: int
    retry_after: str
    data: Mapping[str, Any]

    @property
    def is_good(self) -> bool:
        return 200 <= self.status < 300

    @property
    def pause(self) -> float:
        """Discord gives seconds in the body. The header has seconds or a date."""
        with suppress(TypeError, ValueError):
            if math.isfinite(seconds := float(self.data.get("retry_after", self.retry_after))):
                return seconds
        with suppress(TypeError, ValueError):
            return (parsedate_to_datetime(self.retry_after) - timezone.now()).total_seconds()
        return USUAL_PAUSE

    def setback(self, service: str) -> Outcome:
        """What a bad status means at any service."""
        if self.status == 429:
            return RetryAfter(self.pause)
        if 300 <= self.status < 400:
            return Failed(f"{service} answered with a redirect, which this site does not follow.")
        if self.status >= 500:
            return Failed(f"{service} is having trouble (error {self.status}).")
        return Failed(f"{service} refused the message (error {self.status}).", self.status in (400, 413))


def _data(body: bytes) -> Mapping[str, Any]:
    with suppress(ValueError):
        if isinstance(data := json.loads(body), dict):
            return data
    return {}


def call(service: str, method: str, to: Address, headers: Mapping[str, str], body: bytes | None) -> Answer:
    try:
        with closing(HTTPSConnection(to.host, timeout=TIMEOUT)) as connection:
            connection.request(method, to.path, body, headers)
            reply = connection.getresponse()
            return Answer(reply.status, reply.getheader("Retry-After", ""), _data(reply.read(LONGEST_ANSWER)))
    except (OSError, HTTPException) as error:
        how = " over a secure line" if isinstance(error, SSLError) else ""
        raise Undelivered(Failed(f"{service} could not be reached{how}.")) from None
