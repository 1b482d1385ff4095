"""The roster and the log as CSV."""

from collections.abc import Iterator

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from akkad.rules.terms import Mastery, Stat
from akkad.web.downloads import csv_download
from akkad.web.requests import SignedIn
from campaigns.chapters.lifecycle import by_period
from campaigns.models import Chapter
from sheets.access import member_of
from sheets.figures import Figures
from sheets.models import Act, Sheet
from sheets.models.party import AKKAD

ROSTER_HEADER = (
    *("Name", "Title", "Player", "Standing", "Level", "XP", "Aurums"),
    *Stat,
    *("ACC", "AVO", "DEF", "RES", "MVT", "Attack speed"),
    *(f"{stat} growth" for stat in Stat),
    *(f"{mastery.label} {column}" for mastery in Mastery for column in ("rank", "weapon XP")),
    *("Traits", "Gear"),
)
LOG_HEADER = ("When (UTC)", "Period", "Kind", "By", "Entry", "Details", "Note", "Rolls", "Undone")


def _roster_row(sheet: Sheet, figures: Figures) -> Iterator[object]:
    character, derived = figures.character, figures.derived
    yield from (sheet.name, sheet.title, sheet.owner.username if sheet.owner else "")
    yield from (sheet.get_status_display(), character.level, character.xp, character.aurums)
    yield from (derived.stats[stat] for stat in Stat)
    defences = derived.avoidance, derived.defense, derived.resistance
    yield from (
        total.value for total in (derived.accuracy, *defences, derived.movement, derived.attack_speed)
    )
    yield from (character.growths[stat] for stat in Stat)
    for skill in figures.masteries:
        yield from (skill.rank or "", skill.weapon_xp)
    yield ", ".join(map(str, character.traits))
    yield ", ".join(
        f"{line.gear.name} {line.piece.condition}/{line.gear.condition}{' equipped' * line.piece.equipped}"
        for line in figures.gear
    )


@require_safe
def roster(request: SignedIn, pk: int) -> HttpResponse:
    party = member_of(request, pk).party
    sheets = party.sheets.approved().filter(system=AKKAD).select_related("owner").order_by("name")
    rows = (_roster_row(sheet, Figures(sheet.character, party.book)) for sheet in sheets)
    return csv_download(f"{party} roster", [ROSTER_HEADER, *rows])


def _log_row(period: str, act: Act) -> tuple[str, ...]:
    rolls = "; ".join(f"{roll['purpose']}: {roll['result']}" for roll in act.rolls)
    facts = f"{act.created:%Y-%m-%d %H:%M:%S}", period, act.kind, act.actor_name
    return *facts, act.sentence, "\n".join(act.details), act.note, rolls, "yes" * act.undone


@require_safe
def log(request: SignedIn, pk: int) -> HttpResponse:
    party = member_of(request, pk).party
    periods = by_period(party.acts.order_by("pk"), list(Chapter.objects.filter(campaign=pk)))
    rows = (_log_row(period, act) for period, acts in periods for act in acts)
    return csv_download(f"{party} log", [LOG_HEADER, *rows])
