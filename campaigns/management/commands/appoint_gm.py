from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from akkad.accounts.recovery import account_named
from campaigns.members.membership import appoint_gm
from campaigns.models import Campaign


class Command(BaseCommand):
    help = "Makes someone a GM of a campaign whose own GM has gone. The campaign's log says so."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", type=int, help="its number: 7 for the address /campaigns/7/")
        parser.add_argument("name", nargs="+", help="the new GM, who need not be a member")

    def handle(self, *args: Any, **options: Any) -> None:
        real = Campaign.objects.exclude(party__members__is_practice=True)
        campaign = real.filter(party__pk=options["campaign"], party__arriving=None).first()
        if campaign is None:
            raise CommandError(f"There is no campaign {options['campaign']}. Its number is in its address.")
        self.stdout.write(appoint_gm(campaign, account_named(" ".join(options["name"]))).sentence)
