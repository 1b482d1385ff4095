"""Reads everything in a restored campaign as its pages will, so that a bad file fails now and not then."""

from collections.abc import Collection
from typing import Any

from akkad.rules.battle.ground import TERRAIN_OF, check_size
from akkad.rules.battle.map_text import write_plan
from akkad.rules.derived import derive
from akkad.rules.perks import Finds
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Stat
from campaigns.battles.field.state import FIELD
from campaigns.battles.models.map import PLAN, MapRevision
from campaigns.country.keeping import COUNTRY
from campaigns.models import Campaign
from sheets.models import Change, Sheet, Status
from sheets.models.sheet import APPROVED, CHARACTER, STORE


def _read(snapshot: dict[str, Any], book: Rulebook) -> None:
    status, state = Status(snapshot["status"]), snapshot["state"]
    if status in (Status.COUNTRY, Status.FIELD):
        (COUNTRY if status == Status.COUNTRY else FIELD).validate_python(state)
        return
    if status == Status.STORE:
        names = [piece.name for piece in STORE.validate_python(state).gear]
    else:
        character = CHARACTER.validate_python(state)
        if not character.stats.keys() == character.growths.keys() == set(Stat):
            raise ValueError("a character lacks a stat")
        derive(character, book)
        names = [piece.name for piece in character.gear] + [held.name for held in character.traits]
        if status not in APPROVED:
            return
    if unknown := set(names) - book.gear.keys() - book.traits.keys():
        raise ValueError(f"it names “{min(unknown)}”, which is not in its rules")


def _read_map(state: Any) -> None:
    plan = PLAN.validate_python(state)
    rows = plan.ground.rows
    if len(set(map(len, rows))) != 1 or not set("".join(rows)) <= TERRAIN_OF.keys():
        raise ValueError("a map cannot be drawn")
    check_size(plan.ground.height, plan.ground.width)
    write_plan(plan)


def inspect(campaign: Campaign, sheet_ids: Collection[int]) -> None:
    party = campaign.party
    book = party.book
    sheets = Sheet.objects.filter(party=party)
    if sheets.count() != len(sheet_ids) or sheets.filter(status=Status.STORE).count() != 1:
        raise ValueError("its sheets and its store do not belong together")
    if list(campaign.chapters.values_list("number", flat=True)) != list(
        range(1, campaign.chapters.count() + 1)
    ):
        raise ValueError("a chapter is missing")
    Finds(**campaign.finds)
    for sheet in sheets.iterator(100):
        _read(sheet.snapshot, book)
    for change in Change.objects.filter(act__party=party).iterator(100):
        _read(change.before, book)
        _read(change.after, book)
    for review in campaign.reviews.all():
        CHARACTER.validate_python(review.seen["state"])
    for maps in (campaign.maps.all(), MapRevision.objects.filter(map__campaign=campaign)):
        for state in maps.values_list("state", flat=True).iterator(100):
            _read_map(state)
    # Each of these names itself from its JSON.
    for row in (*campaign.proposals.all(), *campaign.foes.all()):
        str(row)
