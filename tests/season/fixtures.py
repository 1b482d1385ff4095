import os

import pytest

from tests.season.site import Site, empty_postgresql
from tests.season.story import Season
from tests.server import own_database
from tests.stand_ins.mail import MailServer

NO_POSTGRESQL = "PostgreSQL's initdb is not installed, so the season moves to a second site on SQLite."


@pytest.fixture
def browse():
    """Everyone signs in for themselves, so the season needs no database of the tests'."""


@pytest.fixture
def mail():
    with MailServer() as stand_in:
        yield stand_in


@pytest.fixture
def second_database(subtests):
    with empty_postgresql() as database:
        with subtests.test("the move to PostgreSQL"):
            if not database:
                (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(NO_POSTGRESQL)
        yield database


@pytest.fixture
def host(tmp_path, mail, second_database, django_db_blocker):
    with own_database() as database, django_db_blocker.unblock():
        site = Site(tmp_path / "first", database, mail)
        yield site
        site.stop()


@pytest.fixture
def site_url(host):
    return host.url


@pytest.fixture
def play(host, mail, visit, second_database, capfd):
    """play(rounds) plays the whole season, during which the site must log no error."""

    def season_of(rounds):
        season = Season(host, mail, visit, second_database, rounds)
        season.play()
        host.stop()
        assert capfd.readouterr().err == ""
        return season

    return season_of
