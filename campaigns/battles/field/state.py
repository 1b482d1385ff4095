"""Who is on a chapter's field, and how they stand.

It is kept in a sheet of its own, so that the ledger undoes VIT and enemies along with XP and wear.
"""

from collections.abc import Iterable
from dataclasses import replace

from django.db.models import Q

from akkad.rules.combat.field import Field, Wounds
from akkad.rules.combat.fighter import Fighter, fresh_fighter
from akkad.rules.rulebook import Rulebook
from sheets.ledger.writer import Ledger
from sheets.models import Party, Sheet, SheetKind, Status


def field_uid(chapter_number: int) -> str:
    return f"field-{chapter_number}"


def sheets_on(chapter_number: int) -> Q:
    company = Q(system="akkad", status__in=(Status.ACTIVE, Status.DEAD))
    return company | Q(kind=SheetKind.STORE) | Q(kind=SheetKind.FIELD, uid=field_uid(chapter_number))


class Muster:
    """The company and its enemies as fighters. `put` changes the sheets in memory, for a ledger to record."""

    def __init__(self, sheets: Iterable[Sheet], book: Rulebook) -> None:
        self.book, sheets = book, sorted(sheets, key=lambda sheet: sheet.name.casefold())
        self.sheet = next((sheet for sheet in sheets if sheet.kind == SheetKind.FIELD), None)
        self.field: Field = self.sheet.content if self.sheet else Field()
        self.sheets = {
            sheet.uid: sheet
            for sheet in sheets
            if sheet.status == Status.ACTIVE
            or (sheet.status == Status.DEAD and sheet.uid in self.field.wounds)
        }
        self.company = {uid: self._fighter(sheet) for uid, sheet in self.sheets.items()}
        chest = sum(sheet.store.aurums for sheet in sheets if sheet.is_store)
        self.purse = chest + sum(each.character.aurums for each in self.company.values() if each.is_alive)

    @classmethod
    def read(cls, party: Party, chapter_number: int) -> "Muster":
        return cls(party.sheets.filter(sheets_on(chapter_number)), party.book)

    @classmethod
    def locked(cls, ledger: Ledger, chapter_number: int) -> "Muster":
        wanted = ledger.party.sheets.filter(sheets_on(chapter_number)).values_list("pk", flat=True)
        return cls(ledger.sheets(wanted), ledger.book)

    @property
    def fighters(self) -> dict[str, Fighter]:
        return self.company | self.field.enemies

    def put(self, fighter: Fighter) -> None:
        if sheet := self.sheets.get(fighter.id):
            sheet.character, self.company[fighter.id] = fighter.character, fighter
            self.field.wounds[fighter.id] = Wounds(fighter.vit, fighter.statuses)
        else:
            self.field.enemies[fighter.id] = fighter

    def _fighter(self, sheet: Sheet) -> Fighter:
        fighter = fresh_fighter(sheet.uid, str(sheet), sheet.character, self.book)
        return (
            replace(fighter, vit=0) if sheet.status == Status.DEAD else self.field.wounded(fighter, self.book)
        )
