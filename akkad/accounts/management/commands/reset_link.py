from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from akkad.accounts.recovery import DAYS, account_named, reset_link


class Command(BaseCommand):
    help = "Prints a link at which someone chooses a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="+")

    def handle(self, *args: Any, **options: Any) -> None:
        user = account_named(" ".join(options["name"]))
        self.stdout.write(f"Give this to {user} alone. It sets their password, once, within {DAYS} days:")
        self.stdout.write(reset_link(user))
        if not settings.AKKAD_URL:
            self.stderr.write(
                "If the site is at another address, change the link's. Set AKKAD_URL to have it right."
            )
