from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command

from akkad.accounts.forms import NameForm


class Command(BaseCommand):
    help = "Makes an account, and prints the link at which its owner chooses a password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="+")

    def handle(self, *args: Any, **options: Any) -> None:
        form = NameForm({"username": " ".join(options["name"])})
        if not form.is_valid():
            raise CommandError(form.errors["username"][0])
        form.instance.set_unusable_password()
        call_command("reset_link", "--", form.save().username, stdout=self.stdout)
