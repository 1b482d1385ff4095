"""`akkad check --deploy` names the host's settings, where Django's own checks would name Django's."""

from typing import Any

from django.conf import settings
from django.core import checks, mail
from django.db import connection

from akkad import environment

SHORTEST_KEY = 50


def mail_advice(error: OSError) -> str:
    server = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
    return f"Mail cannot be sent through {server} ({error}). Check AKKAD_MAIL_URL and AKKAD_MAIL_FROM."


def failing_mail(**ignored: Any) -> list[checks.CheckMessage]:
    """Connects and signs in, and sends nothing."""
    if settings.AKKAD_SENDS_MAIL:
        try:
            with mail.get_connection():
                pass
        except OSError as error:
            return [checks.Warning(mail_advice(error), id="akkad.W100")]
    return []


def missing_settings(**ignored: Any) -> list[checks.CheckMessage]:
    faults = [
        (
            not settings.IS_HTTPS,
            "Set AKKAD_URL to the site's https:// address, so that passwords and cookies travel encrypted.",
        ),
        (
            settings.IS_HTTPS and not settings.AKKAD_PROXIES,
            "Set AKKAD_PROXIES to the number of proxies in front, or all visitors will share one rate limit.",
        ),
        (
            "*" in settings.ALLOWED_HOSTS,
            "Take * out of AKKAD_HOSTS, so that the site answers only to its own names.",
        ),
        (
            len(settings.SECRET_KEY) < SHORTEST_KEY or len(set(settings.SECRET_KEY)) < 5,
            f"Make AKKAD_SECRET_KEY at least {SHORTEST_KEY} random characters, so that nobody can guess it.",
        ),
        (
            connection.vendor == "postgresql" and not environment.text("AKKAD_SECRET_KEY"),
            "Set AKKAD_SECRET_KEY, so that every machine on this database accepts the same sign-ins.",
        ),
        (settings.DEBUG, "Unset AKKAD_DEBUG, which shows the site's insides to anyone who meets an error."),
    ]
    return [
        checks.Warning(advice, id=f"akkad.W{number:03}")
        for number, (is_so, advice) in enumerate(faults, 1)
        if is_so
    ]
