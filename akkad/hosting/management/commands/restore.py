from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command

from akkad.hosting.backups import back_up, new_path, steps_of_this_database
from akkad.hosting.faults import insist_on_unicode
from akkad.hosting.locks import alone_with_schema
from akkad.hosting.restoring import forget_the_moment, inspect, is_in_use, restore


class Command(BaseCommand):
    help = "Brings back a file from `akkad backup`, made on either database by this or an earlier version."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="replace a site that is in use, after backing it up"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        insist_on_unicode()
        manifest = inspect(options["file"])
        with alone_with_schema():
            if is_in_use(steps_of_this_database()):
                if not options["replace"]:
                    raise CommandError(
                        "This database already holds a site. Add --replace to back that up and replace it."
                    )
                back_up(kept := new_path("before-restore"))
                self.stdout.write(f"What was here is kept in {kept}")
            restore(options["file"], manifest, self.stdout.write)
        call_command("migrate", verbosity=0, stdout=self.stdout)
        forget_the_moment()
        self.stdout.write(f"Restored the site as it was on {manifest.made:%Y-%m-%d at %H:%M} UTC.")
