"""Where a campaign's country is kept, and the one way to change it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from pydantic import TypeAdapter

from akkad.rules.dice import Dice
from akkad.rules.refusal import Refusal
from akkad.systems.grancrest import founding, play
from akkad.systems.grancrest.changes import changes
from akkad.systems.grancrest.country import Country
from campaigns.chapters.lifecycle import latest_chapter
from sheets.ledger.writer import Ledger, writing
from sheets.models import Act, Member, Party, Sheet, Status

COUNTRY = TypeAdapter(Country)


def country_rows(party: Party) -> QuerySet[Sheet]:
    return party.sheets.filter(status=Status.COUNTRY)


def read(sheet: Sheet, party: Party) -> Country:
    """An intermission belongs to the chapter to come, so what was spent is back once a chapter closes."""
    latest = latest_chapter(party.pk)
    number = latest.number + (not latest.is_open) if latest else 1
    return play.in_chapter(COUNTRY.validate_python(sheet.state), number)


def country_of(member: Member) -> tuple[Sheet, Country]:
    sheet = get_object_or_404(country_rows(member.party), state__in_use=True)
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
        self.sheet.state = COUNTRY.dump_python(after, mode="json")
        self.ledger.record(Act.Kind.COUNTRY, sentence, details=changes(self.country, after), note=note)
        self.country, self.said = after, sentence


def _desk(ledger: Ledger, row: Sheet, version: int | None = None) -> Desk:
    sheet = ledger.sheet(row.pk, version)
    return Desk(ledger, sheet, read(sheet, ledger.party))


@contextmanager
def changing(member: Member, once: UUID, version: int | None = None) -> Iterator[Desk]:
    with writing(member, once) as ledger:
        row = country_rows(ledger.party).filter(state__in_use=True).first()
        if row is None:
            raise Refusal("The country rules are switched off in this campaign. A GM can switch them on.")
        yield _desk(ledger, row, version)


def switch_on(ledger: Ledger, rank: str) -> None:
    """The rank is for a first country only: one that was set aside comes back as it was."""
    row = country_rows(ledger.party).first()
    if row is None:
        blank = COUNTRY.dump_python(founding.at_rank(Country(in_use=False), rank), mode="json")
        row = ledger.party.sheets.create(
            system="grancrest", status=Status.COUNTRY, name="The country", state=blank
        )
    desk = _desk(ledger, row)
    sentence = f"The country rules are switched on, at the rank of {desk.country.rank.name}."
    desk.write(replace(desk.country, in_use=True), sentence)
