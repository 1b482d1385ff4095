"""Undo and redo, each written to the ledger as one entry."""

from collections import Counter
from collections.abc import Collection, Sequence

from akkad.rules.dice import BlankDice
from akkad.rules.refusal import Refusal
from sheets.ledger.undo.effects import Effect
from sheets.ledger.undo.obstacles import Later, Undoing, needing, read_effects
from sheets.ledger.undo.reckoning import Company, Reckoning
from sheets.ledger.undo.titles import retitled
from sheets.ledger.writer import Ledger
from sheets.models import Act, Change, Party, Sheet

UNDONE, REDONE = "Undone", "Redone"


def summed_up(deed: str, acts: Sequence[Act]) -> str:
    return f"{deed}: {acts[0]}" if len(acts) == 1 else f"{deed}: {len(acts):,} entries."


def _locked(ledger: Ledger) -> Company:
    return Company({sheet.pk: sheet for sheet in ledger.every_sheet()}, ledger.book, ledger.dice)


def _effects(company: Company, acts: Sequence[Act]) -> list[Effect]:
    return list(read_effects(company, Change.objects.filter(act__in=acts)))


def foresee(party: Party, acts: Sequence[Act]) -> Undoing:
    """What undoing these would take and do. It neither spends nor shows a roll."""
    company = Company(party.sheets.in_bulk(), party.book, lambda sheet: BlankDice())
    return Undoing(company, _effects(company, acts))


def in_the_way(party: Party, acts: Sequence[Act]) -> list[Act]:
    """The other entries that need these, newest first."""
    return sorted((effect.act for effect in foresee(party, acts).in_the_way), key=lambda act: -act.pk)


def _write(
    ledger: Ledger, deed: str, acts: Sequence[Act], effects: Sequence[Effect], reckoning: Reckoning
) -> None:
    titles = retitled(effects, forward=deed == REDONE)
    changed = {pk for pk, moment in reckoning.after.items() if moment.snapshot != moment.sheet.snapshot}
    for moment in reckoning.after.values():
        try:
            moment.sheet.codec.load(moment.snapshot["state"])
        except ValueError:
            raise Refusal(f"That would give {moment.sheet} a number too large for a sheet.") from None
        moment.sheet.restore(moment.snapshot)
    for pk, title in titles.items():
        Sheet.objects.filter(pk=pk).update(title=title)
    about = ledger.sheets({pk for effect in effects for pk in effect.steps})
    details = [act.sentence for act in acts] if len(acts) > 1 else []
    entry = ledger.record(Act.Kind.UNDO, summed_up(deed, acts), about, details)
    ledger.save()
    of_others = [one for one in ledger.sheets(changed) if one.owner_id not in (None, ledger.member.user_id)]
    entry.changes.filter(sheet__in=of_others).update(is_news=True)


def undo(ledger: Ledger, act_ids: Collection[int]) -> list[Act]:
    acts = list(ledger.party.acts.filter(pk__in=act_ids).order_by("-pk"))
    if not acts or len(acts) < len(set(act_ids)):
        raise Refusal("There is no such entry in this campaign's log.")
    for act in acts:
        if act.undone or not act.is_reversible:
            raise Refusal(f"This {'is already' if act.undone else 'cannot be'} undone: {act}")
    company = _locked(ledger)
    undoing = Undoing(company, _effects(company, acts))
    for effect, reason in undoing.in_the_way.items():
        raise Refusal(f"Another entry is in the way: {effect.act} {reason} Reload the page to undo both.")
    _write(ledger, UNDONE, acts, undoing.effects, undoing.reckoning)
    ledger.party.acts.filter(pk__in=act_ids).update(undone=True, undone_in=ledger.once)
    return acts


def _undone_with(party: Party, act: Act) -> tuple[list[Act], Act | None]:
    """All that one undo took, oldest first, and that undo's entry."""
    undos = party.acts.filter(kind=Act.Kind.UNDO, sentence__startswith=UNDONE, pk__gt=act.pk).order_by("-pk")
    if act.undone_in:
        together = party.acts.filter(undone_in=act.undone_in).order_by("pk")
        return list(together), undos.filter(batch=act.undone_in).first()
    # In 0.1.0 an undo kept only the sentences of what it took.
    loose = party.acts.filter(undone=True, undone_in=None).order_by("-pk")
    for entry in undos.exclude(batch__in=party.acts.exclude(undone_in=None).values("undone_in")):
        named = Counter(entry.details or [entry.sentence.removeprefix(f"{UNDONE}: ")])
        taken = []
        for other in loose.filter(pk__lt=entry.pk, sentence__in=named) if act.sentence in named else ():
            named[other.sentence] -= 1
            taken += [other] * (named[other.sentence] >= 0)
        if act in taken:
            return taken[::-1], entry
    return [act], None


def redo(ledger: Ledger, act_id: int) -> list[Act]:
    """Brings back all that was undone together with this entry, or nothing."""
    act = ledger.party.acts.filter(pk=act_id, undone=True).first()
    if act is None:
        raise Refusal("That entry is not undone, so there is nothing to redo.")
    company, (acts, entry) = _locked(ledger), _undone_with(ledger.party, act)
    effects = _effects(company, acts)
    for effect, reason in needing(company, effects, Later(company).than(effects)).items():
        raise Refusal(f"That cannot be redone while this entry stands: {effect.act} {reason}")
    undoing = next(iter(_effects(company, [entry] if entry else [])), None)
    reckoning = Reckoning(company, effects, forward=True, undoing=undoing)
    if reckoning.shortfalls:
        raise Refusal(f"That cannot be redone: {reckoning.shortfalls[0]}")
    _write(ledger, REDONE, acts, effects, reckoning)
    ledger.party.acts.filter(pk__in=[act.pk for act in acts]).update(undone=False, undone_in=None)
    return acts
