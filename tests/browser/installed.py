"""`make installs`: the main job and the worker, on Akkad as a host installs it, far from the checkout."""

import subprocess
import sys

import pytest

from tests.browser import test_main_job
from tests.cast import PASSWORD
from tests.notices.errands import until
from tests.season.person import Person
from tests.server import CHECKOUT, free_port, host_environment, serving
from tests.stand_ins.mail import MailServer


@pytest.fixture
def mail():
    with MailServer() as stand_in:
        yield stand_in


@pytest.fixture(params=["wheel", "git"])
def site_url(request, tmp_path, mail, monkeypatch):
    def call(*words):
        subprocess.run(words, check=True, cwd=tmp_path, env=host_environment(tmp_path / "data"))

    monkeypatch.delenv("PYTHONPATH", raising=False)  # which could lend it what the package lacks
    pip, akkad, port = tmp_path / "venv/bin/pip", tmp_path / "venv/bin/akkad", free_port()
    call(sys.executable, "-m", "venv", "venv")
    source = f"git+{CHECKOUT.as_uri()}"
    if request.param == "wheel":
        call(pip, "wheel", "--quiet", "--no-deps", CHECKOUT)
        [source] = tmp_path.glob("*.whl")
    call(pip, "install", "--quiet", "--constraint", CHECKOUT / "constraints.txt", source)
    site = mail.environment | {"AKKAD_URL": f"http://127.0.0.1:{port}"}
    with serving(tmp_path / "data", command=[akkad], port=port, **site) as url:
        yield url
        call(akkad, "audit")
        call(akkad, "backup")


def test_the_main_job_and_the_worker(visit, site_url, mail):
    test_main_job.test_build_approve_log_a_chapter_and_level_up(visit)

    # No request sends mail or runs a playtest. The worker does one, and a process that it starts the other.
    gm = Person(site_url, "gm")
    gm.send("/accounts/sign-in/", "password", username=gm.name, password=PASSWORD)
    gm.send("/notices/settings/", "address", address=gm.address)
    assert until(lambda: mail.letters)[0]["To"] == gm.address
    assert gm.read("/healthz") == "ok"
    gm.send("/campaigns/1/maps/", "height", height=1, width=4, text="@ . . .\nEnemy A-4: Bandit, charge")
    playtest = gm.send("/campaigns/1/playtests/?map=1", "shift", **{"with": "company"})
    assert until(lambda: "Any fall" in gm.read(playtest))
