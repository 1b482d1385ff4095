import os
import re
import signal
import socket
import sys
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from tests.server import AKKAD, run, running, serving

# Even if the tests themselves run under nohup.
HEARING_HANGUPS = ["env", "--default-signal=HUP", *AKKAD] if sys.platform == "linux" else AKKAD


def read(url):
    with urlopen(url) as response:
        return response.read().decode()


def test_serve_makes_its_data_folder_and_serves_pages_and_files_without_debug(tmp_path):
    folder = tmp_path / "new folder"
    with serving(folder, host="localhost") as url:
        home = read(url)
        theme = url + re.search(r"/static/css/site\.bundle\.\w+\.css", home)[0]
        assert "--lapis" in read(theme)
        with urlopen(Request(theme, headers={"Accept-Encoding": "br"})) as packed:
            assert packed.headers["Content-Encoding"] == "br"
        font = re.search(r"\.\./(vendor/fonts/marcellus\.\w+\.woff2)", read(theme))[1]
        assert urlopen(f"{url}/static/{font}").read(4) == b"wOF2"
        scripts = re.findall(r'<script defer src="([^"]+)"', home)
        assert len(scripts) == 1
        assert re.search(r"var htmx=.*window\.Tap =.*window\.Outbox =", read(url + scripts[0]), re.S)
        assert "Be the GM" not in home
        with pytest.raises(HTTPError) as missing:
            read(f"{url}/nowhere/")
        assert b"Lost in the sands" in missing.value.read()
    key = (folder / "secret-key").read_text()
    assert run(folder, "migrate", "--check").returncode == 0
    assert (folder / "secret-key").read_text() == key != ""


def test_a_second_site_refuses_the_port_of_the_first_before_it_touches_its_data(tmp_path):
    # As Granian listens, which lets a second server that does likewise share the port.
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as first:
        second = run(tmp_path / "second", "serve", "--port", str(first.getsockname()[1]))
    assert "Is Akkad running already?" in second.stderr
    assert not (tmp_path / "second").exists()


def test_the_demo_leaves_the_data_folder_alone_and_ends_with_its_terminal(tmp_path):
    with running(tmp_path, "demo", HEARING_HANGUPS, TMPDIR=str(tmp_path)) as (url, demo):
        assert "Be the GM" in read(url)
        assert [folder.name[:11] for folder in tmp_path.iterdir()] == ["akkad-demo-"]
        os.killpg(demo.pid, signal.SIGHUP)
        assert demo.wait(30) == 0
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("AKKAD_API_RATE", "lots"),
        ("DATABASE_URL", "mysql://db"),
        ("AKKAD_URL", "example.org"),
        ("AKKAD_SIGN_UP", "sometimes"),
        ("AKKAD_MAIL_URL", "smtp://mail.example.org:25"),
    ],
)
def test_a_wrong_setting_is_one_sentence(tmp_path, name, value):
    [complaint] = run(tmp_path, "serve", **{name: value}).stderr.splitlines()
    assert complaint.startswith(f"{name} must")


def test_the_models_need_no_new_migration(tmp_path):
    assert run(tmp_path, "makemigrations", "--check", "--dry-run").returncode == 0
