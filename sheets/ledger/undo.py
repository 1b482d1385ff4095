"""Undo and redo restore snapshots, so no action needs inverse code."""

from collections.abc import Collection, Sequence

from django.db.models import QuerySet

from akkad.rules.refusal import Refusal
from sheets.ledger.writer import Ledger
from sheets.models import Act, Change, Party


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
    for change in Change.objects.filter(act__in=acts):
        changes[change.act_id].append(change)
    ledger.sheets({change.sheet_id for of_act in changes.values() for change in of_act})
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
        sheets = ledger.sheets(change.sheet_id for change in changes[act.pk])
        for sheet, change in zip(sheets, changes[act.pk], strict=True):
            if sheet.snapshot != change.after:
                raise Refusal(f"{sheet} has changed outside the log since. Make a correction instead.")
            sheet.restore(change.before)
        ledger.record(Act.Kind.UNDO, f"Undone: {act}", sheets)
    ledger.party.acts.filter(pk__in=act_ids).update(undone=True)
    return acts


def redo(ledger: Ledger, act_id: int) -> Act:
    """Takes back an undo, while the sheets are still as it left them."""
    act = ledger.party.acts.filter(pk=act_id, undone=True).first()
    if act is None:
        raise Refusal("That entry is not undone, so there is nothing to redo.")
    if not act.is_redoable:
        raise Refusal("A purchase cannot be redone. Buy the piece again.")
    changes = _changes_of(ledger, [act])[act.pk]
    sheets = ledger.sheets(change.sheet_id for change in changes)
    overtaken = _standing_changes(ledger.party).filter(sheet__in=sheets, act__gt=act.pk).exists()
    for sheet, change in zip(sheets, changes, strict=True):
        if overtaken or sheet.snapshot != change.before:
            raise Refusal(f"{sheet} has changed since. Redo earlier entries first, or enter this afresh.")
        sheet.restore(change.after)
    ledger.record(Act.Kind.UNDO, f"Redone: {act}", sheets)
    ledger.party.acts.filter(pk=act.pk).update(undone=False)
    return act
