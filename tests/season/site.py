"""What a host does: restoring, serving, stopping and moving a site, always at one address."""

import os
import shutil
import signal
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import environ
from django.conf import settings
from django.db import connections
from django.db.utils import ConnectionHandler
from django_tasks_db.models import DBTaskResult

from campaigns.notices.models import Notice, Parcel
from tests.notices.errands import until
from tests.server import free_port, own_database, run, running


def postgresql_programs():
    """Their folder, if they are installed. Debian keeps it off the PATH."""
    found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), *filter(None, [shutil.which("initdb")])]
    return Path(found[-1]).resolve().parent if found else None


@contextmanager
def empty_postgresql():
    """A database's setting: on the tests' own server, or else on a throwaway one. Without either, none."""
    if os.environ.get("DATABASE_URL", "").startswith("postgres") or not (programs := postgresql_programs()):
        with own_database() as setting:
            yield setting
        return
    user = None if os.geteuid() else "nobody"  # PostgreSQL refuses to run as root
    with TemporaryDirectory(prefix="akkad-") as folder:

        def call(program, *words):
            words = [programs / program, f"--pgdata={folder}/data", *words]
            subprocess.run(words, check=True, user=user, cwd=folder, stdout=subprocess.DEVNULL)

        if user:
            shutil.chown(folder, user)
        call("initdb", "--no-sync", "--auth=trust", "--username=akkad", "--encoding=UTF8", "--locale=C")
        options = (
            f"-k {folder} -p 5432 -c listen_addresses= -c fsync=off"  # a socket in its folder, and no port
        )
        call("pg_ctl", "start", f"--log={folder}/log", f"--options={options}")
        try:
            yield {"DATABASE_URL": f"postgres://akkad@/postgres?host={quote(folder)}&port=5432"}
        finally:
            call("pg_ctl", "stop", "--mode=immediate")


class Site:
    def __init__(self, folder, database, mail):
        self.folder, self.database, self.port = folder, database, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.settings = mail.environment | {
            "AKKAD_URL": self.url,
            "AKKAD_SECRET_KEY": settings.SECRET_KEY,
            "AKKAD_NOTICE_DELAY": "0",
            "AKKAD_WRITE_RATE": settings.AKKAD_WRITE_RATE,
            "AKKAD_WORK_RATE": settings.AKKAD_WORK_RATE,
        }
        self._serving = ExitStack()

    def command(self, *words):
        done = run(self.folder, *words, **self.settings, **self.database)
        assert (done.returncode, done.stderr) == (0, ""), done.stdout + done.stderr
        return done.stdout

    def start(self):
        serving = running(self.folder, port=self.port, **self.settings, **self.database)
        _, self._server = self._serving.enter_context(serving)

    def stop(self):
        self._serving.close()

    def lose_power(self):
        os.killpg(self._server.pid, signal.SIGKILL)
        self.stop()

    def move(self, database):
        """As the manual has it. A restore drops what waits to be sent, so the worker finishes first."""
        self.drain()
        self.stop()
        self.command("backup", file := self.folder / "moving.zip")
        self.folder, self.database = self.folder.with_name("second"), database
        self.command("restore", file)
        self.start()

    @contextmanager
    def looking(self):
        """Lends this process's models the site's database, to read."""
        url = self.database.get("DATABASE_URL", f"sqlite:///{self.folder}/akkad.sqlite3")
        own = connections["default"]
        connections["default"] = ConnectionHandler({"default": environ.Env.db_url_config(url)})["default"]
        try:
            yield
        finally:
            connections["default"].close()
            connections["default"] = own

    def settle(self):
        """Waits until the worker has nothing left to do."""
        with self.looking():
            until(lambda: not (DBTaskResult.objects.ready() | DBTaskResult.objects.running()).exists())

    def drain(self):
        """Waits until every notice has been sent."""
        with self.looking():
            until(lambda: not (Notice.objects.exclude(due=None).exists() or Parcel.objects.exists()))
