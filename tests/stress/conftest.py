import pytest
from django.conf import settings
from django.db import connection

from tests.server import url_of_database
from tests.stress.onlooker import watched  # noqa: F401


@pytest.fixture(scope="session")
def site(django_db_setup):
    """The settings that put a server on the tests' own database."""
    return {
        "DATABASE_URL": url_of_database(connection.settings_dict["NAME"]),
        "AKKAD_SECRET_KEY": settings.SECRET_KEY,
        "AKKAD_WRITE_RATE": settings.AKKAD_WRITE_RATE,
    }
