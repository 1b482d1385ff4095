"""`make installs`: the main job, on Akkad as a host installs it, far from the checkout."""

import subprocess
import sys

import pytest

from tests.browser.test_main_job import test_build_approve_log_a_chapter_and_level_up  # noqa: F401
from tests.server import CHECKOUT, host_environment, serving


@pytest.fixture(params=["wheel", "git"])
def site_url(request, tmp_path):
    def call(*words):
        subprocess.run(words, check=True, cwd=tmp_path, env=host_environment(tmp_path / "data"))

    pip, akkad = tmp_path / "venv/bin/pip", tmp_path / "venv/bin/akkad"
    call(sys.executable, "-m", "venv", "venv")
    source = f"git+{CHECKOUT.as_uri()}"
    if request.param == "wheel":
        call(pip, "wheel", "--quiet", "--no-deps", CHECKOUT)
        [source] = tmp_path.glob("*.whl")
    call(pip, "install", "--quiet", "--constraint", CHECKOUT / "constraints.txt", source)
    with serving(tmp_path / "data", command=[akkad]) as url:
        yield url
        call(akkad, "audit")
        call(akkad, "backup")
