"""The fixed cast: a GM, a player, the player's teammate, and a stranger to their campaign."""

import pytest
from django.test import Client

from akkad.accounts.models import User

PASSWORD = "seven clay tablets"


def account(name):
    return User.objects.create_user(name, password=PASSWORD)


@pytest.fixture
def gm(db):
    return account("gm")


@pytest.fixture
def player(db):
    return account("player")


@pytest.fixture
def teammate(db):
    return account("teammate")


@pytest.fixture
def stranger(db):
    return account("stranger")


@pytest.fixture
def browse(db):
    """browse(user) is a client signed in as them; browse() is a visitor's."""

    def client_of(user=None):
        client = Client()
        if user:
            client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        return client

    return client_of
