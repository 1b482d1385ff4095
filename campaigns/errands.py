"""What waits for a user, for their home page. `seats` are theirs in the campaigns that are not archived."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse

from akkad.systems.grancrest.country import Stage
from akkad.systems.highrealm.tracker import Tracker
from akkad.web.addresses import address
from akkad.web.queries import Prepared
from campaigns.models import Proposal
from sheets.models import Change, Member, Sheet, SheetKind, Status
from sheets.systems import system_of
from sheets.systems.adapter import Errand

GONE = {Status.DEAD: "has fallen in", Status.RETIRED: "has retired from"}


def _as_gm(run_by_me: Sequence[int]) -> Iterator[Errand]:
    for sheet in Sheet.objects.filter(party__in=run_by_me, status=Status.SUBMITTED).select_related("party"):
        url = address("campaigns:review", sheet.pk)
        yield Errand(f"{sheet} asks to join {sheet.party}.", "Review", url)
    for proposal in Proposal.objects.filter(campaign__in=run_by_me, answer=Proposal.Answer.WAITING):
        url = address("campaigns:rules", proposal.campaign_id)
        yield Errand(f"{proposal.by_name} proposes {proposal} as homebrew.", "Answer", url)


def _of_character(sheet: Sheet, closed_chapter: int | None) -> Iterator[Errand]:
    builder = address("sheets:builder", sheet.pk)
    if sheet.status == Status.RETURNED:
        yield Errand(f"The GM sent {sheet} back.", "Read why", builder)
    elif sheet.status == Status.DRAFT:
        draft = f"The rebuild of {sheet}" if sheet.rebuilds_id else sheet
        yield Errand(f"{draft} is not submitted yet.", "Carry on", builder)
    elif sheet.is_approved:
        yield from system_of(sheet).errands(sheet, closed_chapter)


@Prepared
def _news(user: int) -> QuerySet[Change, Any]:
    news = Change.objects.filter(sheet__in=Sheet.objects.filter(owner=user), is_news=True)
    return news.order_by("act").values_list("sheet", "act__actor_name", "act__sentence")


@Prepared
def _countries_and_trackers(user: int) -> QuerySet[Sheet]:
    parties = Member.objects.filter(user=user, party__archived=False).values("party")
    return Sheet.objects.filter(party__in=parties, kind__in=(SheetKind.COUNTRY, SheetKind.TRACKER)).order_by(
        "pk"
    )


def _placed(errand: Errand, sheet: Sheet, mine: Sequence[Sheet]) -> Errand:
    """Names the campaign if the character has a namesake in another, as a restored one has."""
    if any(other.name == sheet.name and other.party_id != sheet.party_id for other in mine):
        return errand._replace(sentence=f"{sheet.party}: {errand.sentence}")
    return errand


def _undone(user: int, mine: Sequence[Sheet]) -> Iterator[Errand]:
    latest = {pk: rest for pk, *rest in _news(user)}
    for sheet in (sheet for sheet in mine if sheet.pk in latest):
        by, sentence = latest[sheet.pk]
        url = address("campaigns:news", sheet.pk)
        errand = Errand(f"{sheet}'s sheet was changed by {by}. {sentence}", "See what changed", url)
        yield _placed(errand, sheet, mine)


def _of_country(seat: Member, row: Sheet) -> Iterator[Errand]:
    country, url = row.content, address("campaigns:country", seat.party_id)
    named = country.name or f"The country of {seat.party}"
    if country.in_use and seat.is_gm and country.stage == Stage.SUBMITTED:
        yield Errand(f"{named} waits to be founded.", "Review", url)
    elif country.in_use and not seat.is_gm and country.stage == Stage.RETURNED:
        yield Errand(f"{named} was sent back by the GM.", "Read why", url)


def _of_tracker(seat: Member, row: Sheet, mine: Sequence[Sheet]) -> Iterator[Errand]:
    tracker: Tracker = row.content
    url = address("systems:tracker", seat.party_id)
    if tracker.acting:
        unit = tracker.unit(tracker.acting)
        own = next((one for one in mine if one.uid == unit.sheet and one.status == Status.ACTIVE), None)
        if own or (seat.is_gm and not unit.sheet):
            yield Errand(f"It is {own or unit.name}'s turn in {seat.party}.", "Take the turn", url)
    elif tracker.units and seat.is_gm:
        yield Errand(f"The battle in {seat.party} waits for you to call a turn.", "Open the tracker", url)


def _for_a_character(seat: Member, mine: Sequence[Sheet]) -> Iterator[Errand]:
    if seat.is_gm or any(sheet.is_editable or sheet.is_in_company for sheet in mine):
        return
    url = f"{reverse('sheets:start')}?campaign={seat.party_id}"
    if gone := [sheet for sheet in mine if sheet.is_approved]:
        last = max(gone, key=lambda sheet: sheet.pk)
        sentence = f"{last} {GONE[Status(last.status)]} {seat.party}. You can play on with a new character."
        yield Errand(sentence, "Build one", url)
    else:
        yield Errand(f"You have no character in {seat.party}.", "Build one", url)


def errands(
    seats: Sequence[Member], mine: Sequence[Sheet], closed_chapters: Mapping[int, int | None]
) -> Iterator[Errand]:
    if not seats:
        return
    user = seats[0].user_id
    seat_in = {seat.party_id: seat for seat in seats}
    mine_in = {pk: [sheet for sheet in mine if sheet.party_id == pk] for pk in seat_in}
    if run_by_me := [seat.party_id for seat in seats if seat.is_gm]:
        yield from _as_gm(run_by_me)
    seated = [sheet for sheet in mine if sheet.party_id in seat_in]
    yield from _undone(user, seated)
    for row in _countries_and_trackers(user):
        if (seat := seat_in.get(row.party_id or 0)) is None:
            continue
        if row.kind == SheetKind.COUNTRY:
            yield from _of_country(seat, row)
        else:
            yield from _of_tracker(seat, row, mine_in[seat.party_id])
    for pk, seat in seat_in.items():
        for sheet in mine_in[pk]:
            yield from (_placed(one, sheet, seated) for one in _of_character(sheet, closed_chapters.get(pk)))
        yield from _for_a_character(seat, mine_in[pk])
