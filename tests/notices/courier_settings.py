"""For a real worker that has the courier among its channels."""

from akkad.settings import *  # noqa: F403

ROOT_URLCONF = "tests.notices.courier"
