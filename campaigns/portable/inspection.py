"""Reads everything in a restored campaign as its pages will, so that a bad file fails now and not then."""

from collections.abc import Collection
from typing import Any

from akkad.rules.battle.events import Step
from akkad.rules.battle.ground import TERRAIN_OF, check_size
from akkad.rules.battle.map_text import write_plan
from akkad.rules.battle.secrecy import view
from akkad.rules.perks import Finds
from akkad.rules.rulebook import Rulebook
from akkad.stored import ORDER, PLAN, STORE
from campaigns.battles.models.battle import Battle
from campaigns.battles.models.map import MapRevision
from campaigns.models import Campaign
from sheets.models import Change, Party, Sheet, SheetKind, Status
from sheets.systems import SYSTEMS, system_of
from sheets.systems.akkad import require_known


def _read(sheet: Sheet, snapshot: dict[str, Any], party: Party) -> None:
    if sheet.is_character:
        system_of(party).inspect(Status(snapshot["status"]), snapshot["state"], party.book)
    elif sheet.is_store:
        require_known((piece.name for piece in STORE.load(snapshot["state"]).gear), party.book)
    else:
        sheet.codec.load(snapshot["state"])


def _read_map(state: Any) -> None:
    plan = PLAN.load(state)
    rows = plan.ground.rows
    if len(set(map(len, rows))) != 1 or not set("".join(rows)) <= TERRAIN_OF.keys():
        raise ValueError("a map cannot be drawn")
    check_size(plan.ground.height, plan.ground.width)
    write_plan(plan)


def _read_battle(battle: Battle, book: Rulebook) -> None:
    count = 0
    for count, step in enumerate(battle.steps.order_by("number").iterator(100), 1):
        if step.number != count or step.parent >= count or (count > 1 and not step.parent):
            raise ValueError("a battle's steps are out of order")
        view(Step(step.state, step.events), book)
    if not 0 < count == battle.head:
        raise ValueError("a battle's step is missing")
    for posted in battle.orders.all():
        ORDER.loads(posted.data)


def inspect(campaign: Campaign, sheet_ids: Collection[int]) -> None:
    party = campaign.party
    sheets = Sheet.objects.filter(party=party)
    if sheets.count() != len(sheet_ids) or sheets.filter(kind=SheetKind.STORE).count() != 1:
        raise ValueError("its sheets and its store do not belong together")
    if party.system not in SYSTEMS:
        raise ValueError("its game is not known here")
    common = {row.kind for row in system_of(party).common_rows(party)}
    missing = common - set(sheets.values_list("kind", flat=True))
    if missing or sheets.characters().exclude(system=party.system).exists():
        raise ValueError("its sheets are not those of its game")
    if list(campaign.chapters.values_list("number", flat=True)) != list(
        range(1, campaign.chapters.count() + 1)
    ):
        raise ValueError("a chapter is missing")
    Finds(**campaign.finds)
    for sheet in sheets.iterator(100):
        _read(sheet, {"status": sheet.status, "state": sheet.state}, party)
    for change in Change.objects.filter(act__party=party).select_related("sheet").iterator(100):
        _read(change.sheet, change.before, party)
        _read(change.sheet, change.after, party)
    for review in campaign.reviews.all():
        _read(review.sheet, {"status": Status.SUBMITTED, "state": review.seen["state"]}, party)
    for maps in (campaign.maps.all(), MapRevision.objects.filter(map__campaign=campaign)):
        for state in maps.values_list("state", flat=True).iterator(100):
            _read_map(state)
    for battle in campaign.battles.all():
        _read_battle(battle, party.book)
    # Each of these names itself from its JSON.
    for row in (*campaign.proposals.all(), *campaign.foes.all()):
        str(row)
