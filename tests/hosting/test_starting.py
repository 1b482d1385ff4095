"""What stops a start is named in one sentence."""

import os
import shutil
import sqlite3
import sys

import psycopg
import pytest
from django.core.exceptions import ImproperlyConfigured

from akkad import environment
from tests.server import AKKAD, free_port, own_database, run


def start(folder, *under, **more):
    """What `akkad serve` says, run under another command."""
    started = run(folder, "serve", "--port", str(free_port()), command=[*under, *AKKAD], **more)
    [complaint] = started.stderr.splitlines()
    assert started.returncode == 1
    return complaint


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "secret-key").write_text("k" * 50)
    return tmp_path


@pytest.fixture
def bound_by_permissions():
    if sys.platform != "linux" or not shutil.which("setpriv"):
        pytest.skip("needs util-linux")
    return ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []


def test_a_read_only_folder_is_named(folder, bound_by_permissions):
    folder.chmod(0o500)
    said = start(folder, *bound_by_permissions)
    assert said == f"The data folder {folder} cannot be written to: Permission denied."


def test_a_read_only_database_is_named(folder, bound_by_permissions):
    (folder / "akkad.sqlite3").touch(0o400)
    assert "akkad.sqlite3 is read-only" in start(folder, *bound_by_permissions)


@pytest.mark.skipif(not shutil.which("prlimit"), reason="needs util-linux")
def test_a_folder_with_no_room_is_named(folder):
    said = start(folder, "prlimit", "--fsize=20000", PYTHONDONTWRITEBYTECODE="1")
    assert said == f"The data folder {folder} cannot be written to: File too large."


def test_an_old_sqlite_is_named(monkeypatch, tmp_path):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(ImproperlyConfigured, match=r"3\.35 or later"):
        environment.database(tmp_path)


@pytest.mark.parametrize("password", ["se/cret", "12/secret", "se#cret", "se?cret", "se[cret"])
def test_a_password_that_breaks_the_address_is_explained_and_not_repeated(monkeypatch, tmp_path, password):
    monkeypatch.setenv("DATABASE_URL", f"postgres://akkad:{password}@localhost/akkad")
    with pytest.raises(ImproperlyConfigured, match="write / as %2F") as fault:
        environment.database(tmp_path)
    assert "cret" not in str(fault.value)


def test_an_escaped_password_is_read(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgres://akkad:a%2Fb%40c%23d%3F@localhost/akkad")
    assert environment.database(tmp_path)["PASSWORD"] == "a/b@c#d?"


@pytest.mark.skipif(not os.environ.get("DATABASE_URL", "").startswith("postgres"), reason="needs PostgreSQL")
def test_postgresql_in_another_encoding_is_refused_before_anything_is_made(folder):
    with own_database("ENCODING 'SQL_ASCII' LOCALE 'C' TEMPLATE template0") as database:
        assert "createdb --encoding=UTF8" in start(folder, **database)
        assert "must be UTF8" in run(folder, "restore", "any.zip", **database).stderr
        with psycopg.connect(database["DATABASE_URL"]) as connection:
            assert not connection.execute("SELECT 1 FROM pg_tables WHERE schemaname = 'public'").fetchall()
