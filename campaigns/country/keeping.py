"""Where a campaign's country is kept, and the one way to change it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from uuid import UUID

from django.http import Http404

from akkad.rules.dice import Dice
from akkad.rules.refusal import Refusal
from akkad.systems.grancrest import founding, play
from akkad.systems.grancrest.changes import changes
from akkad.systems.grancrest.country import Country
from campaigns.chapters.lifecycle import latest_chapter
from campaigns.notices.acts import writing
from sheets.ledger.writer import Ledger
from sheets.models import Act, Member, Party, Sheet, SheetKind


def _in_use(party: Party) -> Sheet | None:
    row = party.sheets.country()
    return row if row and row.content.in_use else None


def read(sheet: Sheet, party: Party) -> Country:
    """An intermission belongs to the chapter to come, so what was spent is back once a chapter closes."""
    latest = latest_chapter(party.pk)
    number = latest.number + (not latest.is_open) if latest else 1
    return play.in_chapter(sheet.content, number)


def country_of(member: Member) -> tuple[Sheet, Country]:
    if (sheet := _in_use(member.party)) is None:
        raise Http404
    return sheet, read(sheet, member.party)


@dataclass
class Desk:
    """The country, locked for writing."""

    ledger: Ledger
    sheet: Sheet
    country: Country
    said: str = "Nothing has changed."

    @property
    def dice(self) -> Dice:
        return self.ledger.dice(self.sheet)

    def write(self, after: Country, sentence: str, note: str = "") -> None:
        if after == self.country:
            return
        self.sheet.content = after
        self.ledger.record(Act.Kind.COUNTRY, sentence, details=changes(self.country, after), note=note)
        self.country, self.said = after, sentence


def _desk(ledger: Ledger, row: Sheet, version: int | None = None) -> Desk:
    sheet = ledger.sheet(row.pk, version)
    return Desk(ledger, sheet, read(sheet, ledger.party))


@contextmanager
def changing(member: Member, once: UUID, version: int | None = None) -> Iterator[Desk]:
    with writing(member, once) as ledger:
        row = _in_use(ledger.party)
        if row is None:
            raise Refusal("The country rules are switched off in this campaign. A GM can switch them on.")
        yield _desk(ledger, row, version)


def switch_on(ledger: Ledger, rank: str) -> None:
    """The rank is for a first country only: one that was set aside comes back as it was."""
    row = ledger.party.sheets.country()
    if row is None:
        blank = founding.at_rank(Country(in_use=False), rank)
        row = Sheet.common(ledger.party, SheetKind.COUNTRY, "The country", blank)
        row.save()
    desk = _desk(ledger, row)
    sentence = f"The country rules are switched on, at the rank of {desk.country.rank.name}."
    desk.write(replace(desk.country, in_use=True), sentence)
