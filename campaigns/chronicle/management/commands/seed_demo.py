from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import transaction

from campaigns.battles.demo import play_battle
from campaigns.chronicle.demo import write_story
from campaigns.demo import play_demo
from campaigns.notices.models import Notice


class Command(BaseCommand):
    help = "Plays the campaigns that `akkad demo` serves."

    @transaction.atomic
    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.AKKAD_DEMO:
            raise CommandError("This is a step of `akkad demo`, and never touches a real database.")
        gm = play_demo()
        write_story(gm)
        play_battle(gm.user)
        Notice.after_restore()
