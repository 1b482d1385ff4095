from typing import Any

from django.core.management import BaseCommand, CommandError

from akkad.hosting.schema import one_moment
from akkad.rules.wording import counted
from sheets.ledger.audit import faults
from sheets.models import Party, Roll, Sheet


class Command(BaseCommand):
    help = (
        "Checks every sheet against its log, and every roll against its secret. The site can go on running."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        found = 0
        with one_moment():
            for party in Party.objects.order_by("pk"):
                for fault in faults(party):
                    self.stdout.write(f"{party} (campaign {party.pk}): {fault}")
                    found += 1
            checked = (
                f"{counted(Party.objects.count(), 'campaign')}, "
                f"{counted(Sheet.objects.exclude(party=None).count(), 'sheet')} "
                f"and {counted(Roll.objects.count(), 'roll')}"
            )
        if found:
            raise CommandError(f"{counted(found, 'fault')} in {checked}. Nothing was changed.")
        self.stdout.write(f"No fault in {checked}.")
