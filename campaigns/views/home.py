from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from akkad.web.queries import Prepared
from akkad.web.requests import Request
from campaigns.errands import errands
from campaigns.models import Chapter
from sheets.access import own_sheets
from sheets.models import Member, Sheet, Status
from sheets.models.party import AKKAD


@Prepared
def _seats(user: int) -> QuerySet[Any]:
    chapters = Chapter.objects.filter(campaign=OuterRef("party")).order_by("-number")
    return (
        Member.objects.filter(user=user)
        .select_related("party")
        .annotate(chapter=Subquery(chapters.filter(closed_at=None).values("title")[:1]))
        .annotate(latest=Subquery(chapters.values("number")[:1]))
        .order_by("party__archived", "party__name")
    )


@Prepared
def _sheets(user: int) -> QuerySet[Sheet]:
    return Sheet.objects.owned_by(user).select_related("party").order_by("status", "name")


@login_not_required
@require_safe
def home(request: Request) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(
            request, "campaigns/welcome.html", {"drafts": own_sheets(request).filter(status=Status.DRAFT)}
        )
    members, mine = _seats(request.user.pk), _sheets(request.user.pk)
    current = [member for member in members if not member.party.archived]
    closed_chapters = {member.party_id: member.latest for member in current if not member.chapter}
    systems = {member.party.system for member in members} | {sheet.system for sheet in mine}
    context = {
        "members": members,
        "offers_akkad": not members or AKKAD in systems,
        "errands": list(errands(current, mine, closed_chapters)),
        "sheets": [sheet for sheet in mine if sheet.status not in (Status.DISCARDED, Status.ABSORBED)],
        "discarded": [sheet for sheet in mine if sheet.status == Status.DISCARDED],
    }
    return render(request, "campaigns/home.html", context)
