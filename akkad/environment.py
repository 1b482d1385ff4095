"""Reading the host's settings. A wrong one stops the program with a sentence."""

import os
import re
import secrets
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from platformdirs import user_data_path

RATE = re.compile(r"([1-9]\d{0,8}) ?(?:/|per) ?(s|sec|second|m|min|minute|h|hr|hour|d|day)", re.IGNORECASE)
SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
OLDEST_SQLITE = (3, 35)  # for RETURNING
ESCAPES = "in a user or password, write / as %2F, @ as %40, # as %23 and ? as %3F"


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def number(name: str, default: int, lowest: int = 0) -> int:
    given = text(name, str(default))
    if not given.isdecimal() or int(given) < lowest:
        raise ImproperlyConfigured(f"{name} must be a whole number, {lowest} or more, not {given!r}.")
    return int(given)


def choice(name: str, *choices: str) -> str:
    """The first is the default."""
    given = text(name, choices[0])
    if given.lower() not in choices:
        raise ImproperlyConfigured(f"{name} must be {' or '.join(choices)}, not {given!r}.")
    return given.lower()


def read_rate(given: str, name: str = "A rate") -> tuple[int, int]:
    """Calls allowed, and in how many seconds."""
    if not (found := RATE.fullmatch(given)):
        raise ImproperlyConfigured(f"{name} must look like 120/m (per s, m, h or d), not {given!r}.")
    return int(found[1]), SECONDS[found[2][0].lower()]


def rate(name: str, default: str) -> str:
    read_rate(text(name, default), name)
    return text(name, default)


def hosts(name: str) -> list[str]:
    """Servers that are reached by https, each with its port unless that is 443."""
    given = [one.removeprefix("https://").rstrip("/") for one in text(name).lower().replace(",", " ").split()]
    if not all(re.fullmatch(r"[a-z0-9.-]+(:[0-9]{1,5})?", one) for one in given):
        raise ImproperlyConfigured(f"{name} must list servers like push.example.org:8443, with no path or *.")
    return [one.removesuffix(":443") for one in given]


def public_url() -> SplitResult | None:
    if not (given := text("AKKAD_URL")):
        return None
    with suppress(ValueError):
        url = urlsplit(given.lower())
        if url.scheme in ("http", "https") and url.hostname and url.port != 0 and not url.path.strip("/"):
            return url
    raise ImproperlyConfigured(
        f"AKKAD_URL must be an address with no path, like https://akkad.example.org, not {given!r}."
    )


def _split(url: str) -> SplitResult:
    parts = urlsplit(url)
    if "@" in parts.path + parts.fragment:
        raise ValueError("The password ended the address early.")
    return parts


def mail_server(site: SplitResult | None) -> dict[str, Any]:
    """Django's EMAIL_ settings, or none."""
    if not (url := text("AKKAD_MAIL_URL")):
        return {}
    if site is None:
        raise ImproperlyConfigured("AKKAD_MAIL_URL must come with AKKAD_URL, where the links in mail lead.")
    with suppress(ValueError):
        parts = _split(url)
        if parts.scheme in ("smtp", "smtp+tls", "smtp+ssl") and parts.port:
            sender = text("AKKAD_MAIL_FROM", f"akkad@{site.hostname}")
            return {**environ.Env.email_url_config(url), "DEFAULT_FROM_EMAIL": sender, "EMAIL_TIMEOUT": 10}
    raise ImproperlyConfigured(f"AKKAD_MAIL_URL must look like smtp+tls://user:password@host:587; {ESCAPES}.")


def data_folder() -> Path:
    folder = Path(text("AKKAD_DATA") or user_data_path("akkad", appauthor=False)).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"AKKAD_DATA cannot be the folder {folder}: {error.strerror}.") from None
    return folder


def secret_key(folder: Path) -> str:
    if given := text("AKKAD_SECRET_KEY"):
        return given
    kept = folder / "secret-key"
    try:
        kept.touch(mode=0o600)
        with kept.open("r+", encoding="ascii") as file:
            locks.lock(file, locks.LOCK_EX)  # processes that start together must agree on it
            if not (key := file.read().strip()):
                file.write(key := secrets.token_urlsafe(50))
        return key
    except OSError as error:
        raise ImproperlyConfigured(f"The secret key cannot be kept in {kept}: {error.strerror}.") from None


def _database_at(url: str) -> dict[str, Any]:
    with suppress(ValueError):
        if url.startswith("sqlite://") or _split(url).scheme in ("postgres", "postgresql"):
            return dict(environ.Env.db_url_config(url))
    raise ImproperlyConfigured(
        f"DATABASE_URL must look like postgres://user:password@host/database; {ESCAPES}."
    )


def database(folder: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    found: dict[str, Any] = _database_at(url) if url else {"NAME": folder / "akkad.sqlite3"}
    if url.lower().startswith("postgres"):
        pool = {"min_size": 1, "max_size": 8, "timeout": 10}
        return found | {"CONN_HEALTH_CHECKS": True, "OPTIONS": found.get("OPTIONS", {}) | {"pool": pool}}
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise ImproperlyConfigured(
            f"SQLite must be 3.35 or later, and this Python has {sqlite3.sqlite_version}: "
            "use a Python with a newer one, or set DATABASE_URL to PostgreSQL."
        )
    # SQLite has no row locks, so a transaction takes the write lock as it begins, and waits its turn.
    options = {"transaction_mode": "IMMEDIATE", "timeout": 30, "init_command": "PRAGMA journal_mode=WAL"}
    return found | {"ENGINE": "django.db.backends.sqlite3", "CONN_MAX_AGE": None, "OPTIONS": options}
