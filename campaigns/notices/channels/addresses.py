"""Which of the addresses that users give may be called. Only the text is judged: nothing is looked up."""

import re
from dataclasses import dataclass

from django.conf import settings

DISCORD = re.compile(r"((ptb|canary)\.)?discord(app)?\.com")
PUSH_SERVICES = re.compile(
    r"fcm\.googleapis\.com|jmt\d+\.google\.com"
    r"|([a-z0-9-]+\.)+(push\.services\.mozilla\.com|push\.apple\.com|notify\.windows\.com)"
)
# Stricter than any URL parser, so that no two could disagree about the host.
ADDRESS = re.compile(r"https://([a-z0-9.-]+(?::\d{1,5})?)(/[\w.~%/?=&:+,-]{0,2000})", re.ASCII | re.I)


@dataclass(frozen=True, repr=False)
class Address:
    host: str  # with its port, unless that is 443
    path: str  # with its query


def accepted(text: str, hosts: re.Pattern[str]) -> Address | None:
    if not (found := ADDRESS.fullmatch(text)):
        return None
    host = found[1].lower().removesuffix(":443")
    return Address(host, found[2]) if hosts.fullmatch(host) or host in settings.AKKAD_NOTICE_HOSTS else None


def site_url() -> str:
    """Where links lead, or nothing on a site that has no public address."""
    return settings.AKKAD_URL.geturl().rstrip("/") if settings.AKKAD_URL else ""
