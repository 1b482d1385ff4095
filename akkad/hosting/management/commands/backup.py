from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from akkad.hosting.backups import back_up, new_path


class Command(BaseCommand):
    help = "Writes the whole site to one file. The site can go on running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "to", nargs="?", type=Path, help="a new file, or a folder; default: backups in the data folder"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        to = options["to"]
        path = new_path(folder=to) if to is None or to.is_dir() else to
        self.stdout.write(f"Backed up {back_up(path).rows:,} rows to {path}")
