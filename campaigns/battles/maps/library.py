"""Every write to a map. An edit applies to the map as it is now, so two tabs add to each other's work."""

from collections.abc import Callable
from uuid import UUID

from django.db import transaction

from akkad.rules.battle.plan import LONGEST_NAME, Plan
from akkad.rules.refusal import Refusal
from akkad.stored import PLAN
from campaigns.battles.maps.picture.keeping import recut
from campaigns.battles.models import Map
from sheets.ledger.writer import lock

MOST_MAPS = 100
MOST_UNDOS = 100


class Stale(Refusal):
    """The map has changed since the page was drawn."""


def _locked(seen: Map) -> Map:
    lock(seen.campaign_id)
    return Map.objects.get(pk=seen.pk)


def _check_room(campaign_id: int) -> None:
    if Map.objects.filter(campaign=campaign_id, discarded=False).count() >= MOST_MAPS:
        raise Refusal(f"A library holds at most {MOST_MAPS} maps. Discard one that you no longer need.")


def _save(row: Map, once: UUID, plan: Plan) -> None:
    row.show(plan)
    row.once, row.version = once, row.version + 1
    row.save()


def _record(row: Map, once: UUID, what: str, plan: Plan) -> None:
    if not 0 < len(plan.name) <= LONGEST_NAME:
        raise Refusal(f"A map needs a name of at most {LONGEST_NAME} letters.")
    row.revision += 1
    _save(row, once, plan)
    row.revisions.exclude(number__range=(row.revision - MOST_UNDOS, row.revision - 1)).delete()
    row.revisions.create(number=row.revision, what=what, state=row.state)


@transaction.atomic
def add_map(campaign_id: int, once: UUID, plan: Plan) -> Map:
    lock(campaign_id)
    if already := Map.objects.filter(campaign=campaign_id, once=once).first():
        return already
    _check_room(campaign_id)
    row = Map(campaign_id=campaign_id)
    _record(row, once, "A new map", recut(campaign_id, plan, plan))
    return row


@transaction.atomic
def edit(seen: Map, once: UUID, what: str, change: Callable[[Plan], Plan], version: int | None = None) -> Map:
    """Give a `version` if the change would overwrite whatever has been done since."""
    row = _locked(seen)
    if row.once == once:
        return row
    if version not in (None, row.version):
        raise Stale(
            "This map has changed since you opened the page. What you typed is still here: "
            "save again to put it in place of that change, which Undo can bring back."
        )
    if (plan := recut(row.campaign_id, row.plan, change(row.plan))) != row.plan:
        _record(row, once, what, plan)
    return row


@transaction.atomic
def step(seen: Map, once: UUID, version: int, back: bool) -> Map:
    """Undo, or redo."""
    row, verb = _locked(seen), "undo" if back else "redo"
    if row.once == once:
        return row
    if version != row.version:
        raise Stale(f"The map has changed in another tab. Here it is: look before you {verb}.")
    row.revision += -1 if back else 1
    if not (revision := row.revisions.filter(number=row.revision).first()):
        raise Refusal(f"There is nothing to {verb}.")
    _save(row, once, PLAN.load(revision.state))
    return row


def steps_of(row: Map) -> dict[str, str | None]:
    """What Undo would take back, and what Redo would do again."""
    near = row.revisions.filter(number__range=(row.revision - 1, row.revision + 1))
    steps = dict(near.values_list("number", "what"))
    return {
        "undo": steps.get(row.revision) if row.revision - 1 in steps else None,
        "redo": steps.get(row.revision + 1),
    }


@transaction.atomic
def set_discarded(seen: Map, discarded: bool) -> None:
    row = _locked(seen)
    if row.discarded and not discarded:
        _check_room(row.campaign_id)
    row.discarded = discarded
    row.save(update_fields=["discarded"])
