"""A campaign's page of pace and absence, and the GM's buttons on the battle."""

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from akkad.rules.battle.tactics import Policy
from akkad.rules.refusal import Refusal
from akkad.web.requests import SignedIn
from akkad.web.zones import learn_zone
from campaigns.battles.models import Battle, Rhythm
from campaigns.battles.pace.absence import set_away
from campaigns.battles.pace.clock import timed
from campaigns.battles.pace.forms import AwayForm, RhythmForm, StandingForm
from campaigns.battles.pace.reminding import nudge
from campaigns.battles.play.objectives import require_play
from campaigns.battles.play.vantage import gm_vantage
from campaigns.notices.acts import writing
from sheets.access import gm_of, member_of
from sheets.fields import cleaned, once_of
from sheets.merging import editing, merged
from sheets.models import Member


def _rhythm(pk: int) -> Rhythm:
    return Rhythm.objects.filter(campaign=pk).first() or Rhythm(campaign_id=pk)


def _seats(member: Member) -> list[Member]:
    return list(member.party.members.select_related("user", "deputy__user").order_by("role", "joined"))


def _subject(member: Member, seats: list[Member], asked: str | None) -> Member:
    """Whose absence it is."""
    if found := next((seat for seat in seats if str(seat.pk) == (asked or str(member.pk))), None):
        return found
    raise Refusal("That person is no longer in this campaign.")


def _standing_form(data: QueryDict | None, member: Member, seats: list[Member]) -> StandingForm:
    company = list(member.party.sheets.in_company().select_related("standing_order").order_by("name"))
    users = {member.user_id, *(seat.user_id for seat in seats if seat.stand_in_id == member.pk)}
    sheets = [sheet for sheet in company if member.is_gm or sheet.owner_id in users]
    return StandingForm(data, sorted(sheets, key=lambda sheet: sheet.owner_id != member.user_id), company)


@require_safe
def pace_page(request: SignedIn, pk: int) -> HttpResponse:
    member, rhythm = member_of(request, pk), _rhythm(pk)
    seats = _seats(member)
    subject = _subject(member, seats, request.GET.get("for") if member.is_gm else None)
    context = {
        "member": member,
        "rhythm": rhythm,
        "rhythm_form": member.is_gm and RhythmForm(None, rhythm, member.user.time_zone),
        "standing_form": _standing_form(None, member, seats),
        "policies": list(Policy),
        "subject": subject,
        "away_form": AwayForm(None, subject, seats, member.user.zone),
        "seats": [seat for seat in seats if member.is_gm or seat.is_away],
    }
    return render(request, "battles/pace/pace.html", context)


@require_POST
def set_rhythm(request: SignedIn, pk: int) -> HttpResponse:
    gm = gm_of(request, pk)
    with editing(request, pk):
        rhythm = _rhythm(pk)
        timing, was_automatic = (rhythm.beat, rhythm.paused), rhythm.is_automatic
        cleaned(form := merged(RhythmForm(request.POST, rhythm, gm.user.time_zone)))
        form.save()
        if battle := Battle.objects.filter(campaign=pk, running=True).first():
            with timed(gm, battle.number) as keeper:
                keeper.adopt(is_retimed=timing != (rhythm.beat, rhythm.paused), was_automatic=was_automatic)
    messages.success(request, "The rhythm is saved.")
    return redirect("battles:pace", pk)


@require_POST
def set_standing_orders(request: SignedIn, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    with editing(request, pk):
        form = merged(_standing_form(request.POST, member, _seats(member)))
        if any(name.startswith("sheet-") and name not in form.fields for name in request.POST):
            raise Refusal("One of those characters is not yours to order now. Reload the page.")
        cleaned(form)
        form.save()
    messages.success(request, "The standing orders are saved.")
    return redirect("battles:pace", pk)


@require_POST
def away(request: SignedIn, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    learn_zone(request)
    with writing(member, once_of(request)) as ledger:
        seats, until, deputy = _seats(member), None, None
        subject = _subject(member, seats, request.POST.get("member"))
        if "back" not in request.POST:
            given = cleaned(AwayForm(request.POST, subject, seats, request.user.zone))
            until, deputy = given["until"], given["deputy"]
        act = set_away(ledger, subject.pk, until, deputy)
    messages.success(request, act.sentence)
    return redirect("battles:pace", pk)


@require_POST
def clock(request: SignedIn, pk: int, battle: int) -> HttpResponse:
    vantage = gm_vantage(request, pk, battle)
    with timed(vantage.member, battle) as keeper:
        match request.POST.get("do"):
            case "nudge":
                messages.success(
                    request, nudge(vantage.member, keeper.battle, keeper.table.state, keeper.clock)
                )
            case "pause":
                keeper.pause()
            case "carry on":
                require_play(keeper.table.state)
                keeper.carry_on()
            case _:
                raise Refusal("That button is not known. Reload the page.")
    return redirect(vantage.url)
