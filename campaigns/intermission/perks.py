"""The work that traits allow between chapters."""

from collections.abc import Sequence

from django.db.models import Max

from akkad.rules import perks
from akkad.rules.catalogue import Gear
from akkad.rules.perks import Finds
from akkad.rules.refusal import Refusal
from akkad.rules.results import change_purse
from akkad.rules.wording import counted
from campaigns.chapters.period import Period, period_of
from campaigns.gm_tools.awards import hand_over
from campaigns.models import Campaign
from sheets.ledger.writer import Ledger
from sheets.models import Act, Change, Sheet, Status
from sheets.operations import require_in_company


def begin_work(ledger: Ledger, sheet_id: int, perk: str) -> tuple[Sheet, Period]:
    sheet, period = require_in_company(ledger.sheet(sheet_id)), period_of(ledger.party.pk)
    period.require_intermission()
    sheet.character = perks.use(sheet.character, perk, period.number)
    return sheet, period


def deployed(sheets: Sequence[Sheet], period: Period) -> set[int]:
    """Those who were in play, and alive, when the chapter closed."""
    if period.chapter is None or period.chapter.closed_at_id is None or not sheets:
        return set()
    earlier = Change.objects.filter(sheet__in=sheets, act__lt=period.chapter.closed_at_id)
    latest = earlier.values("sheet").annotate(last=Max("pk")).values("last")
    return set(
        Change.objects.filter(pk__in=latest, after__status=Status.ACTIVE).values_list("sheet", flat=True)
    )


def scavenge(ledger: Ledger, sheet_id: int) -> Act:
    sheet, period = begin_work(ledger, sheet_id, perks.SCAVENGER)
    if not deployed([sheet], period):
        raise Refusal(
            f"{sheet} was not in play when chapter {period.number} closed, so has nothing to search."
        )
    finds = Finds(**Campaign.objects.get(pk=ledger.party.pk).finds)
    chance = perks.scavenging_chance(sheet.character, ledger.book)
    die, found = perks.scavenge(sheet.character, ledger.book, finds, period.number, ledger.dice(sheet))
    if isinstance(found, Gear):
        named = hand_over(ledger, sheet, found)
    else:
        sheet.character = change_purse(sheet.character, found or 0)
        named = counted(found, "Aurum") if found else "nothing"
    return ledger.record(
        Act.Kind.PERK, f"{sheet} scavenges, rolls {die} against {chance}% and finds {named}."
    )
