"""The site in this process, set to use the stand-ins."""

from urllib.parse import urlsplit

import environ
import pytest

from tests.stand_ins.discord import Discord
from tests.stand_ins.mail import MailServer
from tests.stand_ins.push import PushService


@pytest.fixture
def public_site(settings):
    settings.AKKAD_URL, settings.IS_HTTPS = urlsplit("https://akkad.example.org"), True


@pytest.fixture
def trust(public_site, settings, monkeypatch):
    def trusted(stand_in):
        monkeypatch.setenv("SSL_CERT_FILE", stand_in.environment["SSL_CERT_FILE"])
        settings.AKKAD_NOTICE_HOSTS = stand_in.environment.get("AKKAD_NOTICE_HOSTS", "").split()
        return stand_in

    return trusted


@pytest.fixture
def discord(trust):
    with Discord() as stand_in:
        yield trust(stand_in)


@pytest.fixture
def service(trust):
    with PushService() as stand_in:
        yield trust(stand_in)


@pytest.fixture
def mail(trust, settings):
    with MailServer() as stand_in:
        for name, value in environ.Env.email_url_config(stand_in.url).items():
            setattr(settings, name, value)
        settings.AKKAD_SENDS_MAIL, settings.DEFAULT_FROM_EMAIL = True, "akkad@akkad.example.org"
        yield trust(stand_in)
