"""Reading one's own campaigns. Access is decided by the same functions as for the pages."""

import json
from datetime import datetime
from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Query, Router
from ninja.security import HttpBearer
from pydantic import BaseModel, ConfigDict, Field

from akkad.api.errors import Error
from campaigns.battles.play.export import battle_data
from campaigns.models import Chapter
from campaigns.systems.battle import tracker_data
from sheets.access import member_of, own_sheets, view_sheet
from sheets.fields import HIGHEST_ID
from sheets.forum.sheet import sheet_json
from sheets.models import Member, Sheet, Status
from sheets.models.party import AKKAD
from sheets.prose.literal import Format, for_programs
from sheets.systems.views.sheet import game_json

LOG_PAGE = 100
REFUSALS = dict.fromkeys((401, 404, 422, 429), Error)


class PersonalToken(HttpBearer):
    """The gate has read the token already. A browser that is signed in needs none."""

    def __call__(self, request: HttpRequest) -> bool:
        return self.authenticate(request, "")

    def authenticate(self, request: HttpRequest, token: str) -> bool:
        return request.user.is_authenticated


router = Router(auth=PersonalToken())


class FromRow(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class Seat(BaseModel):
    id: int
    name: str
    role: str = Field(description="Yours: gm or player.")
    archived: bool


class Seats(BaseModel):
    campaigns: list[Seat]


class SheetLine(BaseModel):
    id: int
    name: str
    status: str
    system: str
    player: str | None
    campaign: int | None


class SheetLines(BaseModel):
    sheets: list[SheetLine]


class WholeSheet(SheetLine):
    sheet: dict[str, Any] = Field(description="As its page downloads it: for Akkad, a SheetDocument.")


class ChapterLine(FromRow):
    number: int
    title: str
    summary: str
    summary_format: Format = "plain"
    thread_url: str
    is_open: bool

    @classmethod
    def of(cls, chapter: Chapter) -> "ChapterLine":
        line = cls.model_validate(chapter)
        line.summary, line.summary_format = for_programs(chapter.summary)
        return line


class WholeCampaign(Seat):
    seal: str = Field(description="The SHA-256 of the dice secret.")
    chapters: list[ChapterLine]
    sheets: list[SheetLine] = Field(description="The approved characters.")


class LoggedRoll(BaseModel):
    ref: str
    purpose: str
    sides: int
    result: int


class Entry(FromRow):
    id: int
    kind: str
    actor_name: str
    sentence: str
    details: list[str]
    note: str
    rolls: list[LoggedRoll]
    undone: bool
    created: datetime


class Entries(BaseModel):
    entries: list[Entry]


class CurrentBattle(BaseModel):
    battle: dict[str, Any] | None


def _seat(member: Member) -> Seat:
    return Seat(id=member.party_id, name=member.party.name, role=member.role, archived=member.party.archived)


def _line(sheet: Sheet) -> SheetLine:
    return SheetLine(
        id=sheet.pk,
        name=sheet.name,
        status=sheet.status,
        system=sheet.system,
        player=sheet.owner.username if sheet.owner else None,
        campaign=sheet.party_id,
    )


@router.get("/campaigns", response={200: Seats, **REFUSALS}, operation_id="my_campaigns")
def my_campaigns(request: HttpRequest) -> Seats:
    """Every campaign that you are in."""
    seats = Member.objects.filter(user=request.user.pk).select_related("party").order_by("party")
    return Seats(campaigns=[_seat(member) for member in seats])


@router.get("/campaigns/{int:campaign}", response={200: WholeCampaign, **REFUSALS}, operation_id="campaign")
def campaign(request: HttpRequest, campaign: int) -> WholeCampaign:
    """Its chapters and its company."""
    member = member_of(request, campaign)
    sheets = member.party.sheets.approved().select_related("owner").order_by("name")
    return WholeCampaign(
        **vars(_seat(member)),
        seal=member.party.seal,
        chapters=[ChapterLine.of(chapter) for chapter in Chapter.objects.filter(campaign=campaign)],
        sheets=[_line(sheet) for sheet in sheets],
    )


@router.get("/campaigns/{int:campaign}/log", response={200: Entries, **REFUSALS}, operation_id="log")
def log(
    request: HttpRequest, campaign: int, after: Annotated[int, Query(ge=0, le=HIGHEST_ID)] = 0
) -> Entries:
    """Up to 100 entries, oldest first. Pass the last id that you have as `after` to get the next."""
    acts = member_of(request, campaign).party.acts.filter(pk__gt=after).order_by("pk")[:LOG_PAGE]
    return Entries(entries=[Entry.model_validate(act) for act in acts])


@router.get(
    "/campaigns/{int:campaign}/battle", response={200: CurrentBattle, **REFUSALS}, operation_id="battle"
)
def battle(request: HttpRequest, campaign: int) -> CurrentBattle:
    """The battle under way, without what is hidden from you. In Highrealm, the tracker."""
    member = member_of(request, campaign)
    return CurrentBattle(
        battle=battle_data(member) if member.party.system == AKKAD else tracker_data(member.party)
    )


@router.get("/sheets", response={200: SheetLines, **REFUSALS}, operation_id="my_sheets")
def my_sheets(request: HttpRequest) -> SheetLines:
    """Your own characters and drafts."""
    mine = own_sheets(request).exclude(status__in=(Status.DISCARDED, Status.ABSORBED))
    return SheetLines(sheets=[_line(sheet) for sheet in mine.select_related("owner").order_by("pk")])


@router.get("/sheets/{int:sheet}", response={200: WholeSheet, **REFUSALS}, operation_id="sheet")
def sheet(request: HttpRequest, sheet: int) -> WholeSheet:
    """Any sheet whose page you can open."""
    viewing = view_sheet(request, sheet)
    text = sheet_json(viewing.sheet) if viewing.sheet.system == AKKAD else game_json(viewing)
    return WholeSheet(**vars(_line(viewing.sheet)), sheet=json.loads(text))
