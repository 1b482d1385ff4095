import pytest
from django.test import Client


@pytest.fixture
def caller(db):
    """A bot: no account and no CSRF token."""
    return Client(enforce_csrf_checks=True)


@pytest.fixture
def check(caller):
    def post(body, content_type="application/json"):
        return caller.post("/api/v1/check", body, content_type=content_type)

    return post


@pytest.fixture
def sheet():
    """Gericht, the book's example character."""
    return {
        "name": "Gericht",
        "stats": {"VIT": 16, "MGT": 4, "SKI": 7, "SPD": 6, "SRT": 1, "MND": 5, "LUK": 6},
        "growths": {"VIT": 50, "MGT": 60, "SKI": 45, "SPD": 30, "SRT": 25, "MND": 60, "LUK": 30},
        "ranks": {"blades": "D", "mysticism": "D"},
        "traits": ["Quick Learner", "Mystical Musing"],
        "gear": [
            {"name": "Seep", "equipped": True},
            {"name": "Flame"},
            {"name": "Leather & Hide", "equipped": True},
        ],
    }
