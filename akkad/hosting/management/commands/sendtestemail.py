from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.management.commands import sendtestemail

from akkad.hosting.checks import mail_advice


class Command(sendtestemail.Command):
    help = "Sends a letter to each address, through AKKAD_MAIL_URL."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.AKKAD_SENDS_MAIL:
            raise CommandError("No mail server is set. Set AKKAD_MAIL_URL.")
        try:
            super().handle(*args, **options)
        except OSError as error:
            raise CommandError(mail_advice(error)) from None
