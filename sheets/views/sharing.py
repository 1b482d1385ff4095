"""A sheet's read-only link."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from akkad.rules.refusal import Refusal
from akkad.web.requests import Request, SignedIn
from sheets.access import view_sheet
from sheets.models import Sheet
from sheets.sharing import set_shared, shared_portrait, shared_sheet_page


@require_POST
def share(request: SignedIn, pk: int) -> HttpResponse:
    viewing, revoking = view_sheet(request, pk), "revoke" in request.POST
    sheet = viewing.sheet
    if not viewing.may_share:
        raise PermissionDenied(f"Only {sheet}'s player or a GM can do that.")
    if not (revoking or sheet.is_approved):
        raise Refusal(f"{sheet} can be shared once a GM has approved it.")
    set_shared(sheet, not revoking)
    messages.success(request, "The link no longer works." if revoking else "The link is ready to copy.")
    return redirect(sheet)


def _shared(token: str) -> Sheet:
    return get_object_or_404(Sheet.objects.select_related("party").approved(), share_token=token)


@login_not_required
@require_safe
def shared(request: Request, sheet_token: str) -> HttpResponse:
    return shared_sheet_page(request, _shared(sheet_token))


@login_not_required
@require_safe
def portrait(request: Request, sheet_token: str) -> HttpResponse:
    return shared_portrait(_shared(sheet_token))
