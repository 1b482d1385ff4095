from django.contrib.auth.decorators import login_not_required
from django.db.models import OuterRef, Subquery
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from akkad.web.requests import Request
from campaigns.errands import errands
from campaigns.models import Chapter
from sheets.access import own_sheets
from sheets.models import Member, Status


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
