import gc
import secrets
from random import Random

import pytest
from hypothesis import HealthCheck, settings

pytest_plugins = ["tests.cast", "tests.company", "tests.notices.post_office"]
pytest.register_assert_rewrite("tests.season")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """The collector would walk every loaded module and test again and again: a tenth of the run."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def same_dice_every_run(request, monkeypatch):
    """A campaign's dice follow from its secret and its sheets' ids, and both are drawn here."""
    drawn = Random(request.node.nodeid)
    monkeypatch.setattr(secrets, "token_hex", lambda size: drawn.randbytes(size).hex())
