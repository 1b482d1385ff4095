from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import transaction

from campaigns.demo import play_demo


class Command(BaseCommand):
    help = "Plays the campaign that `akkad demo` serves."

    @transaction.atomic
    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.AKKAD_DEMO:
            raise CommandError("This is a step of `akkad demo`, and never touches a real database.")
        play_demo()
