"""A campaign's read-only link."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from akkad.web.requests import Request, SignedIn
from campaigns.models import Campaign
from sheets.access import gm_of
from sheets.models import Sheet, Status
from sheets.sharing import set_shared, shared_portrait, shared_sheet_page, unlisted


@require_POST
def share(request: SignedIn, pk: int) -> HttpResponse:
    revoking = "revoke" in request.POST
    set_shared(gm_of(request, pk).party, not revoking)
    messages.success(request, "The link no longer works." if revoking else "The link is ready to copy.")
    return redirect("campaigns:manage", pk)


@login_not_required
@require_safe
def shared(request: Request, campaign_token: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign.objects.select_related("party"), party__share_token=campaign_token)
    sheets = campaign.party.sheets.approved().order_by("name")
    context = {
        "campaign": campaign,
        "sheets": sorted(sheets, key=lambda sheet: sheet.status != Status.ACTIVE),
        "chapters": campaign.chapters.all(),
    }
    return unlisted(render(request, "campaigns/shared.html", context))


def _companion(token: str, sheet_id: int) -> Sheet:
    sheets = Sheet.objects.select_related("party").filter(party__share_token=token).approved()
    return get_object_or_404(sheets, pk=sheet_id)


@login_not_required
@require_safe
def companion(request: Request, campaign_token: str, companion_id: int) -> HttpResponse:
    company_url = reverse("campaigns:shared", args=[campaign_token])
    return shared_sheet_page(request, _companion(campaign_token, companion_id), company_url=company_url)


@login_not_required
@require_safe
def portrait(request: Request, campaign_token: str, companion_id: int) -> HttpResponse:
    return shared_portrait(_companion(campaign_token, companion_id))
