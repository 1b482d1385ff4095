from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.contrib.auth.decorators import login_not_required
from django.db.models import OuterRef, Subquery
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from akkad.web.requests import Request
from campaigns.models import Chapter
from sheets.access import own_sheets
from sheets.models import Member, Sheet, Status


class Errand(NamedTuple):
    sentence: str
    action: str
    url: str


def errands(members: Sequence[Member], mine: Sequence[Sheet]) -> Iterator[Errand]:
    run_by_me = [member.party_id for member in members if member.is_gm]
    for sheet in Sheet.objects.filter(party__in=run_by_me, status=Status.SUBMITTED).select_related("party"):
        yield Errand(
            f"{sheet} asks to join {sheet.party}.", "Review", reverse("campaigns:review", args=[sheet.pk])
        )
    for sheet in mine:
        if sheet.status == Status.RETURNED:
            yield Errand(f"The GM sent {sheet} back.", "Read why", reverse("sheets:builder", args=[sheet.pk]))
        elif sheet.status == Status.DRAFT and sheet.party:
            yield Errand(
                f"{sheet} is not submitted yet.", "Carry on", reverse("sheets:builder", args=[sheet.pk])
            )
        elif sheet.is_approved and sheet.state["level"] > sheet.level_seen:
            yield Errand(
                f"{sheet} has reached level {sheet.state['level']}!",
                "See the rolls",
                sheet.get_absolute_url(),
            )
    playing_in = {sheet.party_id for sheet in mine if sheet.is_editable or sheet.status == Status.ACTIVE}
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
    open_chapter = Chapter.objects.filter(campaign=OuterRef("party"), closed_at=None)
    members = list(
        Member.objects.filter(user=request.user)
        .select_related("party")
        .annotate(chapter=Subquery(open_chapter.values("title")[:1]))
        .order_by("party__name")
    )
    mine = list(own_sheets(request).select_related("party").order_by("status", "name"))
    context = {
        "members": members,
        "errands": list(errands(members, mine)),
        "sheets": [sheet for sheet in mine if sheet.status != Status.DISCARDED],
        "discarded": [sheet for sheet in mine if sheet.status == Status.DISCARDED],
    }
    return render(request, "campaigns/home.html", context)
