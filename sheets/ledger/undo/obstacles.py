"""Which standing entries need the ones that are to be undone. Only entries that might are read."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from operator import attrgetter

from django.db.models import Q, QuerySet

from akkad.rules.refusal import Refusal
from sheets.ledger.undo.effects import GEAR, Effect, step_of
from sheets.ledger.undo.facts import Key
from sheets.ledger.undo.reckoning import Company, Reckoning, Shortfall
from sheets.models import Act, Change

BATCH = 200
MOST_SPARED = 12  # each try at sparing an entry is a whole reckoning


def _standing() -> QuerySet[Change]:
    return Change.objects.filter(act__undone=False).exclude(act__kind=Act.Kind.UNDO)


def read_effects(company: Company, changes: QuerySet[Change]) -> Iterator[Effect]:
    """Oldest first. `changes` must hold every change of each entry."""
    for act, of_act in groupby(
        changes.select_related("act").order_by("act").iterator(BATCH), attrgetter("act")
    ):
        steps = {
            change.sheet_id: step_of(change, company.sheet(change.sheet_id), company.book)
            for change in of_act
        }
        yield Effect.of(act, steps, company.book)


class Claims:
    """All that some entries changed, to hold a later entry against."""

    def __init__(self, company: Company) -> None:
        self._company = company
        self._touched: set[Key] = set()
        self._founded: set[Key] = set()
        self._drafts: set[int] = set()

    def add(self, effect: Effect) -> None:
        self._touched |= effect.touches
        self._founded |= effect.founds
        self._drafts |= effect.approvals.keys()

    def why_needed_by(self, later: Effect) -> str:
        if sheets := self._drafts & later.steps.keys():
            return f"It needs {self._company.sheet(min(sheets))} to be approved."
        belonging = {key for key in later.touches if key[:-1] in self._founded or key in self._founded}
        ended = {key for key in self._touched if key[:-1] in later.founds} if later.founds else set()
        return self.reason(belonging | ended | (self._touched & later.settles))

    def reason(self, keys: Collection[Key]) -> str:
        if not keys:
            return ""
        key = min(keys, key=str)
        return f"It {'needs' if key[0] == GEAR else 'sets'} {self._company.name(key)}."


class Later:
    """The standing entries that could need some others, read as they are asked for."""

    def __init__(self, company: Company) -> None:
        self._company = company
        self._asked: Q | None = None
        self._read: dict[int, Effect] = {}

    def _could_need(self, effects: Collection[Effect]) -> Q:
        by_kinds: dict[tuple[str, ...] | None, set[int]] = defaultdict(set)
        for effect in effects:
            for pk, (before, _) in effect.steps.items():
                kinds = before.keeper.kinds_that_set() if effect.only_counts else None
                by_kinds[None if kinds is None else tuple(kinds)].add(pk)
        # A piece may have been mended, sold or corrected in other hands.
        if any(key[0] == GEAR for effect in effects for key in effect.touches):
            by_kinds[Act.Kind.SHOP, Act.Kind.CORRECTION] = set(self._company.sheets)
        which = Q(pk=None)
        for kinds, pks in sorted(by_kinds.items(), key=str):
            which |= Q(sheet__in=sorted(pks)) & (Q() if kinds is None else Q(act__kind__in=kinds))
        return which & Q(act__gt=min(effect.act.pk for effect in effects))

    def than(self, effects: Collection[Effect], read_more: bool = True) -> list[Effect]:
        if read_more and effects and (which := self._could_need(effects)) != self._asked:
            self._asked = which
            changes = Change.objects.filter(act__in=_standing().filter(which).values("act"))
            self._read |= {effect.act.pk: effect for effect in read_effects(self._company, changes)}
        return list(self._read.values())


def in_order(effects: Iterable[Effect]) -> list[Effect]:
    return sorted({effect.act.pk: effect for effect in effects}.values(), key=lambda effect: effect.act.pk)


def needing(company: Company, effects: Sequence[Effect], later: Iterable[Effect]) -> dict[Effect, str]:
    """Each later entry that needs one of these, or one that does, with the reason."""
    claims, chosen, found = Claims(company), {effect.act.pk for effect in effects}, {}
    for effect in in_order([*later, *effects]):
        if effect.act.pk in chosen:
            claims.add(effect)
        elif reason := claims.why_needed_by(effect):
            found[effect] = reason
            claims.add(effect)
    return found


def _lowered(short: Shortfall, change: Change, company: Company) -> int:
    before, after = step_of(change, short.sheet, company.book)
    if before.is_draft or after.is_draft:
        return 0
    was, now = (moment.keeper.margins(moment.content).get(short.key) for moment in (before, after))
    if was and now:
        return was.left - now.left
    return int(bool(now and now.is_need))


def _spenders(company: Company, shortfalls: Sequence[Shortfall], chosen: Collection[int]) -> dict[int, str]:
    """The newest entries that used up what is short, until they make it good."""
    lacking, found = {short: short.by for short in shortfalls}, {}
    history = _standing().filter(sheet__in={short.sheet for short in shortfalls})
    for change in history.order_by("-act").iterator(BATCH):
        for short in [short for short in lacking if short.sheet.pk == change.sheet_id]:
            if change.act_id not in chosen and (by := _lowered(short, change, company)) > 0:
                found[change.act_id], lacking[short] = str(short), lacking[short] - by
                if lacking[short] <= 0:
                    del lacking[short]
        if not lacking:
            break
    if not found:
        raise Refusal(f"{shortfalls[0]} No entry accounts for that, so make a correction instead.")
    return found


class Undoing:
    """Some entries, all that must go with them and why, and what the sheets then come to."""

    def __init__(self, company: Company, chosen: Sequence[Effect]) -> None:
        self._company, self._chosen, self._later = company, chosen, Later(company)
        spenders: dict[Effect, str] = {}
        while shortfalls := self._reckon(spenders):
            reasons = _spenders(company, shortfalls, {effect.act.pk for effect in self.effects})
            found = read_effects(company, Change.objects.filter(act__in=reasons))
            spenders |= {effect: reasons[effect.act.pk] for effect in found}
        if 1 < len(spenders) <= MOST_SPARED:
            for spared in reversed(in_order(spenders)):
                others = {effect: reason for effect, reason in spenders.items() if effect is not spared}
                spenders = spenders if self._reckon(others, read_more=False) else others
            self._reckon(spenders, read_more=False)

    def _reckon(self, spenders: Mapping[Effect, str], read_more: bool = True) -> list[Shortfall]:
        self.in_the_way = dict(spenders)
        while True:
            self.effects = in_order([*self._chosen, *self.in_the_way])
            later = self._later.than(self.effects, read_more)
            if not (found := needing(self._company, self.effects, later)):
                self.reckoning = Reckoning(self._company, self.effects, forward=False)
                gone, claims = {effect.act.pk for effect in self.effects}, Claims(self._company)
                found = {
                    effect: claims.reason(lost)
                    for effect in later
                    if effect.act.pk not in gone and (lost := effect.settles & self.reckoning.lost)
                }
            if not found:
                return self.reckoning.shortfalls
            self.in_the_way |= found
