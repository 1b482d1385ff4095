"""The `akkad` command."""

import argparse
import errno
import os
import signal
import socket
import sys
from concurrent.futures import ProcessPoolExecutor
from tempfile import TemporaryDirectory
from typing import Any

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command, execute_from_command_line
from django.db import connection
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server.common import AbstractServer

from akkad.background.supervising import supervised_worker
from akkad.hosting.faults import in_one_sentence
from akkad.hosting.locks import alone_in_folder
from akkad.playtesting import command as playtesting

EVERY_INTERFACE = ("0.0.0.0", "::")
FOR_HOSTS = """for hosts (each takes --help):
  check --deploy          say which settings are missing, or that the worker has stopped
  worker                  send notices and keep deadlines, apart from `serve`
  backup [TO]             write the whole site to one file, while it runs
  restore FILE            bring a backup back, into SQLite or PostgreSQL
  audit                   check every sheet against its log, and every roll
  add_user NAME           make an account, and print its password link
  reset_link NAME         print a link that resets a forgotten password
  appoint_gm NUMBER NAME  give an abandoned campaign a new GM

`akkad help` lists the other management commands."""


def _port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 2**16):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 1 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="akkad", epilog=FOR_HOSTS, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(dest="command", required=True)
    for name, purpose in (
        ("serve", "migrate the database and serve the site"),
        ("demo", "serve a throwaway campaign, with one-click sign-in"),
    ):
        command = commands.add_parser(name, help=purpose, description=purpose)
        command.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        command.add_argument("--port", type=_port, default=8000, help="default: %(default)s")
    commands.add_parser("playtest", help=playtesting.PURPOSE)
    return parser


@in_one_sentence()
def _prepare() -> None:
    django.setup()
    call_command("migrate", verbosity=0)
    with alone_in_folder("static"):
        call_command("collectstatic", interactive=False, verbosity=0)
    call_command("clearsessions")
    call_command("forget_visitor_drafts", verbosity=0)
    if settings.AKKAD_DEMO:
        call_command("seed_demo")
    connection.close()


def _free_address(host: str, port: int) -> str:
    """Granian takes no name, and would share a port with another Akkad, each taking half the requests."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with socket.create_server((host, port), family=family) as trial:
        return str(trial.getsockname()[0])


def _stop_with_terminal(server: AbstractServer[Any]) -> None:
    """Granian takes a hang-up as an order to reload. Under nohup it stays ignored."""
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        server.on_startup(lambda: signal.signal(signal.SIGHUP, server.signal_handler_interrupt))


def serve(host: str, port: int) -> None:
    host = host.strip("[]")
    named = f"[{host}]" if ":" in host else host
    os.environ.pop("AKKAD_DEBUG", None)
    if not os.environ.get("AKKAD_URL"):
        os.environ.setdefault("AKKAD_HOSTS", "*" if host in EVERY_INTERFACE else named)
    try:
        address = _free_address(host, port)
    except (OSError, TypeError) as error:
        is_taken = getattr(error, "errno", None) == errno.EADDRINUSE
        advice = "Is Akkad running already? Try another --port." if is_taken else "Check --host and --port."
        sys.exit(f"Cannot listen on {named}:{port}. {advice}\n{error}")
    # In a process of its own, so that the workers inherit neither its connections nor its memory.
    with ProcessPoolExecutor(1) as apart:
        apart.submit(_prepare).result()
    server = Granian(
        "akkad.asgi:application",
        address=address,
        port=port,
        interface=Interfaces.ASGINL,
        websockets=False,
        workers=settings.AKKAD_WORKERS,
        respawn_failed_workers=True,
        workers_kill_timeout=10,
        log_level=LogLevels.error,
    )
    _stop_with_terminal(server)
    server.on_startup(lambda: print(f"Akkad is at http://{named}:{port}/ (Ctrl+C stops it)", flush=True))
    with supervised_worker():
        server.serve()


def demo(host: str, port: int) -> None:
    with TemporaryDirectory(prefix="akkad-demo-", ignore_cleanup_errors=True) as folder:
        # One-click sign-in must never meet real data.
        for name in ("DATABASE_URL", "AKKAD_SECRET_KEY", "AKKAD_URL", "AKKAD_MAIL_URL", "AKKAD_SIGN_UP"):
            os.environ.pop(name, None)
        os.environ.update(AKKAD_DATA=folder, DJANGO_SETTINGS_MODULE="akkad.demo_settings")
        serve(host, port)


@in_one_sentence()
def _obey(word: str) -> None:
    if word in ("serve", "demo", "-h", "--help"):
        given = _parser().parse_args(sys.argv[1:] or [word])
        (serve if given.command == "serve" else demo)(given.host, given.port)
        return
    if word == "playtest":
        playtesting.obey(sys.argv[2:])
        return
    if word == "runserver":
        os.environ.setdefault("AKKAD_DEBUG", "true")
    execute_from_command_line(sys.argv)


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "akkad.settings")
    try:
        _obey(sys.argv[1] if len(sys.argv) > 1 else "--help")
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(str(error))
