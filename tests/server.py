"""The real command, run as a host would run it."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import gettempdir
from urllib.parse import urlsplit
from urllib.request import urlopen
from uuid import uuid4

import psycopg

CHECKOUT = Path(__file__).parent.parent
AKKAD = [sys.executable, CHECKOUT / "manage.py"]


def host_environment(folder, **more):
    ours = ("AKKAD_", "DJANGO_", "DATABASE_URL", "PYTHONDONTWRITEBYTECODE")  # compiling is a third of a start
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {"AKKAD_DATA": str(folder)} | more


def run(folder, *words, command=AKKAD, **more):
    environment = host_environment(folder, **more)
    return subprocess.run([*command, *words], env=environment, capture_output=True, text=True, timeout=180)


def url_of_database(name):
    """A database on the server that the tests use, or a SQLite file."""
    server = urlsplit(os.environ.get("DATABASE_URL", ""))
    is_postgresql = server.scheme.startswith("postgres")
    return f"postgres://{server.netloc}/{name}?{server.query}" if is_postgresql else f"sqlite:///{name}"


@contextmanager
def own_database(options=""):
    """The setting for an empty database, when the tests run on PostgreSQL. SQLite needs none."""
    url = os.environ.get("DATABASE_URL", "")
    if not url.startswith("postgres"):
        yield {}
        return
    name = f"akkad_{uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} {options}")
    try:
        yield {"DATABASE_URL": url_of_database(name)}
    finally:
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def running(folder, word="serve", command=AKKAD, host="127.0.0.1", port=None, **more):
    """Gives the site's address, once it answers, and its process, which leads a group of its own."""
    port = port or free_port()
    url = f"http://127.0.0.1:{port}"
    words, environment = (
        [*command, word, "--host", host, "--port", str(port)],
        host_environment(folder, **more),
    )
    server = subprocess.Popen(words, env=environment, cwd=gettempdir(), start_new_session=True)
    try:
        for _ in range(900):
            assert server.poll() is None, "the server stopped"
            with suppress(OSError), urlopen(f"{url}/healthz", timeout=30):
                break
            time.sleep(0.2)
        yield url, server
    finally:
        server.terminate()
        server.wait(30)


@contextmanager
def serving(folder, word="serve", **more):
    with running(folder, word, **more) as (url, _):
        yield url
