from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import transaction

from campaigns.battles.demo import play_battle
from campaigns.demo import play_demo
from campaigns.notices.models import Notice


class Command(BaseCommand):
    help = "Plays the campaigns that `akkad demo` serves."

    @transaction.atomic
    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.AKKAD_DEMO:
            raise CommandError("This is a step of `akkad demo`, and never touches a real database.")
        play_battle(play_demo().user)
        Notice.after_restore()
