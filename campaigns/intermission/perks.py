"""The work that traits allow between chapters."""

from collections.abc import Mapping, Sequence

from django.db.models import Max

from akkad.rules import perks
from akkad.rules.catalogue import Gear
from akkad.rules.perks import Finds
from akkad.rules.refusal import Refusal
from akkad.rules.results import change_purse
from akkad.rules.wording import counted, listed
from campaigns.chapters.period import Period, period_of
from campaigns.gm_tools.awards import hand_over
from campaigns.models import Campaign
from sheets.ledger.writer import Ledger
from sheets.models import Act, Change, Sheet, Status
from sheets.operations import require_in_company


def _begin(ledger: Ledger, sheet_id: int, perk: str) -> tuple[Sheet, Period]:
    sheet, period = require_in_company(ledger.sheet(sheet_id)), period_of(ledger.party.pk)
    period.require_intermission()
    sheet.character = perks.use(sheet.character, perk, period.number)
    return sheet, period


def grind(ledger: Ledger, sheet_id: int, repairs: Mapping[tuple[int, str], int]) -> Act:
    """`repairs` is condition to restore, by the bearer's sheet and the piece's id."""
    smith, _ = _begin(ledger, sheet_id, perks.GRINDSTONE)
    ledger.sheets(bearer_id for bearer_id, _ in repairs)
    points, spent, mended = perks.grindstone_points(smith.character).value, 0, []
    for (bearer_id, piece_id), amount in repairs.items():
        bearer = require_in_company(ledger.sheet(bearer_id))
        piece = bearer.character.piece(piece_id)
        gear = ledger.book.gear[piece.name]
        bearer.character = bearer.character.with_piece(perks.grind(piece, gear, amount))
        spent += amount * perks.grinding_cost(gear)
        mended.append(f"{bearer}'s {gear.name} by {amount}")
    if not spent:
        raise Refusal("Enter how much condition to restore to at least one piece.")
    if spent > points:
        raise Refusal(f"That takes {spent} points, and {smith} has {points}. Take back {spent - points}.")
    lapsed = [f"{counted(points - spent, 'point')} of {points} went unused."] if spent < points else []
    return ledger.record(Act.Kind.PERK, f"{smith} mends {listed(mended)}.", details=lapsed)


def muse(ledger: Ledger, sheet_id: int, spell_name: str) -> Act:
    sheet, _ = _begin(ledger, sheet_id, perks.MUSING)
    if (spell := ledger.book.gear.get(spell_name)) is None:
        raise Refusal("Choose a spell from the list.")
    sheet.character, is_finished = perks.muse(sheet.character, ledger.book, spell)
    if is_finished:
        return ledger.record(Act.Kind.PERK, f"{sheet} finishes writing {hand_over(ledger, sheet, spell)}.")
    written = sheet.character.tomes[spell.name]
    return ledger.record(
        Act.Kind.PERK, f"{sheet} writes a {spell.name} tome to {written} of {spell.condition}."
    )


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
    sheet, period = _begin(ledger, sheet_id, perks.SCAVENGER)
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
