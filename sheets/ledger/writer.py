"""The one way to change a sheet after approval."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.web.queries import insert_rows, update_rows
from sheets.ledger.dice import DiceCup, SealedDice
from sheets.models import Act, Change, Member, Party, Sheet, SheetKind, Status

GUARDED = "state status version level_seen"


class Ledger:
    """An operation loads sheets here, changes them in memory and records each act. It never saves them."""

    def __init__(self, member: Member, party: Party, once: UUID) -> None:
        self.member, self.party, self.once = member, party, once
        self.cup = DiceCup(party)
        self._sheets: dict[int, Sheet] = {}
        self._recorded: dict[int, dict[str, Any]] = {}
        self._acts: list[Act] = []
        self._changes: list[Change] = []
        self.changes: list[Change] = []  # all of this operation's, saved or not
        self.followed: set[int] = set()  # sheets whose players heard of these changes as they happened

    @property
    def book(self) -> Rulebook:
        return self.party.book

    def _load(self, which: Q) -> list[Sheet]:
        found = []
        for row in self.party.sheets.filter(which).select_for_update().order_by("pk"):
            sheet = self._sheets.setdefault(row.pk, row)
            self._recorded.setdefault(sheet.pk, sheet.snapshot)
            found.append(sheet)
        self.cup.expect(f"sheet {sheet.uid}" for sheet in found)
        return found

    def sheets(self, ids: Iterable[int]) -> list[Sheet]:
        wanted = list(ids)
        if missing := set(wanted) - self._sheets.keys():
            self._load(Q(pk__in=missing))
        if not self._sheets.keys() >= set(wanted):
            raise Refusal("That character is no longer in this campaign.")
        return [self._sheets[pk] for pk in wanted]

    def every_sheet(self) -> list[Sheet]:
        return self._load(Q())

    def in_play(self) -> list[Sheet]:
        return self._load(Q(status=Status.ACTIVE))

    def sheet(self, pk: int, version: int | None = None) -> Sheet:
        """Give the `version` that the user saw wherever the form makes no sense against another."""
        [sheet] = self.sheets([pk])
        if version not in (None, sheet.version):
            raise Refusal(f"{sheet} has changed since this page was opened. Reload it and look again.")
        return sheet

    def store(self) -> Sheet:
        loaded = [sheet for sheet in self._sheets.values() if sheet.is_store]
        return (loaded or self._load(Q(kind=SheetKind.STORE)))[0]

    def dice(self, sheet: Sheet) -> SealedDice:
        return SealedDice(self.cup, f"sheet {sheet.uid}", str(sheet))

    def record(
        self,
        kind: Act.Kind,
        sentence: str,
        about: Sequence[Sheet] = (),
        details: Iterable[str] = (),
        note: str = "",
    ) -> Act:
        """Closes one act, with every change and roll since the last. `about` adds unchanged sheets."""
        act = Act(
            party=self.party,
            actor=self.member.user,
            actor_name=self.member.user.username,
            kind=kind,
            sentence=sentence,
            details=list(details),
            note=note,
            rolls=self.cup.take_thrown(),
            batch=self.once,
        )
        self._acts.append(act)
        for sheet in self._sheets.values():
            before, after = self._recorded[sheet.pk], sheet.snapshot
            if after != before and sheet.engaged:
                raise Refusal(f"{sheet} is in a battle. That can be done once it has ended.")
            if after != before or sheet in about:
                act.on_own |= self.member.is_gm and sheet.owner_id == self.member.user_id
                self._changes.append(Change(act=act, sheet=sheet, before=before, after=after))
                self.changes.append(self._changes[-1])
                self._recorded[sheet.pk] = after
                sheet.version += 1
                sheet.forget_lost_levels()
        return act

    def save(self) -> None:
        """Runs by itself at the end. Call it sooner where a row needs an act's id."""
        Act.objects.bulk_create(self._acts)
        rows = [(each.act.pk, each.sheet.pk, each.before, each.after) for each in self._changes]
        insert_rows(Change, "act sheet before after", rows)
        update_rows(Sheet, GUARDED, {change.sheet for change in self._changes})
        self.cup.save()
        self._acts, self._changes = [], []


def lock(party_id: int, even_archived: bool = False) -> Party:
    """Inside a transaction, waits until nobody else is writing to this party."""
    party = Party.objects.select_for_update(no_key=True).get(pk=party_id)
    if party.archived and not even_archived:
        raise Refusal(f"{party} is archived, so nothing in it can change. A GM can bring it back.")
    return party


@contextmanager
def writing(member: Member, once: UUID, even_archived: bool = False) -> Iterator[Ledger]:
    """All or nothing, one writer at a time, and at most once for each form that was sent."""
    with transaction.atomic():
        party = lock(member.party_id, even_archived)
        if party.acts.filter(batch=once).exists():
            raise Refusal("That was already saved, and has not been done twice. Reload the page to see it.")
        ledger = Ledger(member, party, once)
        yield ledger
        ledger.save()
