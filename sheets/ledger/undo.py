"""Undo and redo restore snapshots, so no action needs inverse code."""

from collections.abc import Collection, Sequence
from typing import Any

from django.db.models import QuerySet

from akkad.rules.refusal import Refusal
from sheets.ledger.writer import Ledger
from sheets.models import Act, Change, Party

LONGEST_REDO = 500


def _standing_changes(party: Party) -> QuerySet[Change]:
    return Change.objects.filter(act__party=party, act__undone=False).exclude(act__kind=Act.Kind.UNDO)


def in_the_way(party: Party, acts: Sequence[Act]) -> list[Act]:
    """The later acts that stand on these, or on one another, newest first."""
    chosen = {act.pk for act in acts}
    touched: dict[int, set[int]] = {}
    later = _standing_changes(party).filter(act__gte=min(chosen)).order_by("act")
    for act_id, sheet_id in later.values_list("act", "sheet"):
        touched.setdefault(act_id, set()).add(sheet_id)
    affected: set[int] = set()
    blocking = []
    for act_id, sheets in touched.items():
        if act_id in chosen or sheets & affected:
            affected |= sheets
            blocking.append(act_id)
    return list(party.acts.filter(pk__in=set(blocking) - chosen).order_by("-pk"))


def _changes_of(ledger: Ledger, acts: Sequence[Act]) -> dict[int, list[Change]]:
    changes: dict[int, list[Change]] = {act.pk: [] for act in acts}
    for change in Change.objects.filter(act__in=acts, sheet__party=ledger.party):
        changes[change.act_id].append(change)
    found = [change for of_act in changes.values() for change in of_act]
    for change, sheet in zip(found, ledger.sheets(change.sheet_id for change in found), strict=True):
        change.before, change.after = sheet.upgraded(change.before), sheet.upgraded(change.after)
    return changes


def undo(ledger: Ledger, act_ids: Collection[int]) -> list[Act]:
    acts = list(ledger.party.acts.filter(pk__in=act_ids).order_by("-pk"))
    if not acts or len(acts) < len(set(act_ids)):
        raise Refusal("There is no such entry in this campaign's log.")
    for act in acts:
        if act.undone or not act.is_reversible:
            raise Refusal(f"This {'is already' if act.undone else 'cannot be'} undone: {act}")
    if blocking := in_the_way(ledger.party, acts):
        raise Refusal(f"A later entry stands on that one and must be undone with it: {blocking[-1]}")
    changes = _changes_of(ledger, acts)
    for act in acts:
        for change in changes[act.pk]:
            sheet = ledger.sheet(change.sheet_id)
            if sheet.snapshot != change.after:
                raise Refusal(f"{sheet} has changed outside the log since. Make a correction instead.")
            sheet.restore(change.before)
    _record(ledger, acts, changes, undone=True)
    return acts


def _record(ledger: Ledger, acts: Sequence[Act], changes: dict[int, list[Change]], undone: bool) -> None:
    sheets = ledger.sheets({change.sheet_id for act in acts for change in changes[act.pk]})
    details = [act.sentence for act in acts] if len(acts) > 1 else []
    ledger.record(Act.Kind.UNDO, summed_up("Undone" if undone else "Redone", acts), sheets, details)
    ledger.party.acts.filter(pk__in=[act.pk for act in acts]).update(undone=undone)


def summed_up(deed: str, acts: Sequence[Act]) -> str:
    return f"{deed}: {acts[0]}" if len(acts) == 1 else f"{deed}: {len(acts)} entries."


def _leading_to(ledger: Ledger, last: Act) -> list[Act]:
    """The undone acts that take the sheets from where they are to the end of this one, oldest first."""
    earlier = list(ledger.party.acts.filter(undone=True, pk__lte=last.pk).order_by("-pk")[:LONGEST_REDO])
    changes, chain = _changes_of(ledger, earlier), []
    wanted: dict[int, Any] = {}
    for act in earlier:
        if act == last or any(wanted.get(change.sheet_id) == change.after for change in changes[act.pk]):
            chain.append(act)
            wanted |= {change.sheet_id: change.before for change in changes[act.pk]}
            wanted = {pk: state for pk, state in wanted.items() if ledger.sheet(pk).snapshot != state}
    return chain[::-1]


def redo(ledger: Ledger, act_id: int) -> list[Act]:
    """Takes back an undo, with the undone entries that it stood on, while no later entry stands."""
    last = ledger.party.acts.filter(pk=act_id, undone=True).first()
    if last is None:
        raise Refusal("That entry is not undone, so there is nothing to redo.")
    acts = _leading_to(ledger, last)
    changes = _changes_of(ledger, acts)
    for act in acts:
        if not act.is_redoable:
            raise Refusal(f"A purchase cannot be redone, so buy the piece again: {act}")
        later = _standing_changes(ledger.party).filter(act__gt=act.pk)
        for change in changes[act.pk]:
            sheet = ledger.sheet(change.sheet_id)
            if sheet.snapshot != change.before or later.filter(sheet=sheet).exists():
                raise Refusal(f"{sheet} has changed since that was undone. Enter it afresh.")
            sheet.restore(change.after)
    _record(ledger, acts, changes, undone=False)
    return acts


def next_to_redo(ledger: Ledger, redone: Sequence[Act]) -> Act | None:
    """An entry that stood on these and is still undone, though it could follow them again."""
    later = Change.objects.filter(
        sheet__changes__act__in=redone, act__undone=True, act__gt=min(act.pk for act in redone)
    )
    for change in later.select_related("act").order_by("act")[:LONGEST_REDO]:
        sheet = ledger.sheet(change.sheet_id)
        if change.act.is_redoable and sheet.upgraded(change.before) == sheet.snapshot:
            return change.act
    return None
