from collections.abc import Iterator, Mapping, Sequence

from django.contrib.auth.decorators import login_not_required
from django.db.models import OuterRef, Subquery
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from akkad.web.requests import Request
from campaigns.models import Chapter, Proposal
from sheets.access import own_sheets
from sheets.models import Member, Sheet, Status
from sheets.systems import system_of
from sheets.systems.adapter import Errand


def errands(
    members: Sequence[Member], mine: Sequence[Sheet], closed_chapters: Mapping[int, int | None]
) -> Iterator[Errand]:
    run_by_me = [member.party_id for member in members if member.is_gm]
    for sheet in Sheet.objects.filter(party__in=run_by_me, status=Status.SUBMITTED).select_related("party"):
        yield Errand(
            f"{sheet} asks to join {sheet.party}.", "Review", reverse("campaigns:review", args=[sheet.pk])
        )
    for proposal in Proposal.objects.filter(campaign__in=run_by_me, answer=Proposal.Answer.WAITING):
        url = reverse("campaigns:rules", args=[proposal.campaign_id])
        yield Errand(f"{proposal.by_name} proposes {proposal} as homebrew.", "Answer", url)
    in_play = {member.party_id for member in members}
    for sheet in mine:
        if sheet.party_id not in in_play:
            continue
        if sheet.status == Status.RETURNED:
            yield Errand(f"The GM sent {sheet} back.", "Read why", reverse("sheets:builder", args=[sheet.pk]))
        elif sheet.status == Status.DRAFT and sheet.party:
            yield Errand(
                f"{'The rebuild of ' * bool(sheet.rebuilds_id)}{sheet} is not submitted yet.",
                "Carry on",
                reverse("sheets:builder", args=[sheet.pk]),
            )
        elif sheet.is_approved:
            yield from system_of(sheet).errands(sheet, closed_chapters.get(sheet.party_id))
    playing_in = {sheet.party_id for sheet in mine if sheet.is_editable or sheet.is_in_company}
    for member in members:
        if not member.is_gm and member.party_id not in playing_in:
            url = f"{reverse('sheets:start')}?campaign={member.party_id}"
            yield Errand(f"You have no character in {member.party}.", "Build one", url)


@login_not_required
@require_safe
def home(request: Request) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(
            request, "campaigns/welcome.html", {"drafts": own_sheets(request).filter(status=Status.DRAFT)}
        )
    chapters = Chapter.objects.filter(campaign=OuterRef("party")).order_by("-number")
    members = list(
        Member.objects.filter(user=request.user)
        .select_related("party")
        .annotate(chapter=Subquery(chapters.filter(closed_at=None).values("title")[:1]))
        .annotate(latest=Subquery(chapters.values("number")[:1]))
        .order_by("party__archived", "party__name")
    )
    mine = list(own_sheets(request).select_related("party").order_by("status", "name"))
    current = [member for member in members if not member.party.archived]
    closed_chapters = {member.party_id: member.latest for member in current if not member.chapter}
    context = {
        "members": members,
        "errands": list(errands(current, mine, closed_chapters)),
        "sheets": [sheet for sheet in mine if sheet.status not in (Status.DISCARDED, Status.ABSORBED)],
        "discarded": [sheet for sheet in mine if sheet.status == Status.DISCARDED],
    }
    return render(request, "campaigns/home.html", context)
