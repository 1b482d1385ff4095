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
            parties = Party.objects.filter(arriving=None).exclude(members__is_practice=True)
            for party in parties.order_by("pk"):
                for fault in faults(party):
                    self.stdout.write(f"{party} (campaign {party.pk}): {fault}")
                    found += 1
            checked = (
                f"{counted(parties.count(), 'campaign')}, "
                f"{counted(Sheet.objects.filter(party__in=parties).count(), 'sheet')} "
                f"and {counted(Roll.objects.filter(party__in=parties).count(), 'roll')}"
            )
        if found:
            raise CommandError(f"{counted(found, 'fault')} in {checked}. Nothing was changed.")
        self.stdout.write(f"No fault in {checked}.")
