"""Who may see and do what. Whatever a user may not see is a 404, as if it did not exist."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest

from akkad.rules.refusal import Refusal
from akkad.web.errors import NotPartOfGame
from akkad.web.lookups import Lookup
from akkad.web.queries import Prepared
from sheets.models import Member, Sheet, SheetKind, Status
from sheets.models.party import AKKAD
from sheets.models.sheet import Sheets
from sheets.systems import SYSTEMS

VISITOR = "visitor"


def _admit(request: HttpRequest, system: str) -> None:
    """Only a route that says so, with `sheets.routing`, is shown another game than Akkad."""
    if system != AKKAD and not getattr(request, "any_system", False):
        ours, theirs = SYSTEMS[AKKAD].name, SYSTEMS[system].name
        raise NotPartOfGame(f"That page is for {ours}, and the game here is {theirs}.")


def _note_visit(request: HttpRequest, member: Member) -> None:
    """A page that was left open and a program with a token both call without anyone being there."""
    if "HX-Request" not in request.headers and "Bearer" not in request.headers.get("Authorization", ""):
        member.note_visit()


@Prepared
def _seat_with_party(party_id: int, user: int) -> QuerySet[Member]:
    # Every page's tabs ask whether there is a country, so the answer comes with the seat.
    country = Sheet.objects.filter(party=party_id, kind=SheetKind.COUNTRY)
    seats = Member.with_practice.annotate(country_state=country.values("state")[:1])
    return seats.select_related("party", "user").filter(party=party_id, user=user)


@Prepared
def _seat(party_id: int, user: int) -> QuerySet[Member]:
    return Member.objects.filter(party=party_id, user=user)


@Prepared
def _sheet(pk: int) -> QuerySet[Sheet]:
    return (
        Sheet.objects.select_related("party", "owner")
        .characters()
        .filter(pk=pk)
        .exclude(status=Status.UNKEPT)
    )


@Lookup
def find_member(request: HttpRequest, party_id: int) -> Member:
    member = _seat_with_party.or_404(party_id, request.user.pk)
    _note_visit(request, member)
    return member


def member_of(request: HttpRequest, party_id: int, or_practice: bool = False) -> Member:
    """A practice battle's party has no pages but the battle's own."""
    member = find_member(request, party_id)
    if member.is_practice and not or_practice:
        raise Http404
    _admit(request, member.party.system)
    return member


def gm_of(request: HttpRequest, party_id: int) -> Member:
    member = member_of(request, party_id)
    if not member.is_gm:
        raise PermissionDenied("Only a GM of this campaign can do that.")
    return member


def own_sheets(request: HttpRequest) -> Sheets:
    if request.user.is_authenticated:
        return Sheet.objects.owned_by(request.user.pk)
    return Sheet.objects.filter(~Q(visitor=""), visitor=request.session.get(VISITOR, ""), owner=None)


def is_own(request: HttpRequest, sheet: Sheet) -> bool:
    if request.user.is_authenticated:
        return sheet.owner_id == request.user.pk
    return bool(sheet.visitor) and sheet.visitor == request.session.get(VISITOR)


@dataclass(frozen=True)
class Viewing:
    sheet: Sheet
    member: Member | None
    is_owner: bool

    @property
    def is_gm(self) -> bool:
        return self.member is not None and self.member.is_gm

    @property
    def may_act(self) -> bool:
        """A GM may act for any player."""
        return self.member is not None and (self.is_owner or self.is_gm)

    @property
    def may_share(self) -> bool:
        """A player who has left the campaign can still take their link back."""
        return self.is_owner or self.is_gm

    def acting_member(self) -> Member:
        if self.member is None or not self.may_act:
            raise PermissionDenied(f"Only {self.sheet}'s player or a GM can do that.")
        return self.member

    def approved_sheet(self) -> Sheet:
        if not self.sheet.is_approved:
            raise Refusal(f"{self.sheet} is not approved yet. Until then, all is done in the builder.")
        return self.sheet


class SignInNeeded(Exception):
    """A visitor asked a public view for something that is not a visitor's."""


@Lookup
def find_viewing(request: HttpRequest, pk: int) -> Viewing:
    """A draft is its owner's alone; a GM sees it once submitted, and the company once approved."""
    sheet = _sheet.first(pk)
    if not request.user.is_authenticated:
        if sheet and is_own(request, sheet):
            return Viewing(sheet, None, is_owner=True)
        raise SignInNeeded
    if sheet is None:
        raise Http404
    member = _seat.first(sheet.party_id or 0, request.user.pk)
    if member and sheet.party:
        member.party, member.user = sheet.party, request.user
        _note_visit(request, member)
    viewing = Viewing(sheet, member, is_own(request, sheet))
    if (
        viewing.is_owner
        or (member and sheet.is_approved)
        or (viewing.is_gm and sheet.status == Status.SUBMITTED)
    ):
        return viewing
    raise Http404


def view_sheet(request: HttpRequest, pk: int) -> Viewing:
    viewing = find_viewing(request, pk)
    _admit(request, viewing.sheet.system)
    return viewing


def acting_for(request: HttpRequest, pk: int) -> tuple[Member, Sheet]:
    """An approved character, and its player or a GM."""
    viewing = view_sheet(request, pk)
    return viewing.acting_member(), viewing.approved_sheet()


def gm_over(request: HttpRequest, pk: int) -> tuple[Member, Sheet]:
    member, sheet = acting_for(request, pk)
    if not member.is_gm:
        raise PermissionDenied("Only a GM of this campaign can do that.")
    return member, sheet


def own_sheet(request: HttpRequest, pk: int) -> Sheet:
    viewing = view_sheet(request, pk)
    if not viewing.is_owner:
        raise PermissionDenied(f"Only {viewing.sheet}'s player can do that.")
    if viewing.sheet.is_approved and viewing.member is None and request.method == "POST":
        raise PermissionDenied(f"{viewing.sheet} belongs to a campaign that you are no longer in.")
    return viewing.sheet
