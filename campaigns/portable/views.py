from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from akkad.accounts.invitations import invites
from akkad.rules.refusal import Refusal
from akkad.web.requests import Request, SignedIn, go, next_path
from akkad.web.signin import ask_to_sign_in
from campaigns.models import Claim
from campaigns.notices.acts import writing
from campaigns.portable import claims, personal
from campaigns.portable.limits import pace
from sheets.access import gm_over
from sheets.fields import IdField, cleaned, once_of
from sheets.models import Member, Party


class AssignForm(forms.Form):
    member = IdField(label="Player")


@login_not_required
@invites(claims.is_live)
@require_http_methods(["GET", "POST"])
def claim(request: Request, claim_token: str) -> HttpResponse:
    waiting = list(Claim.objects.filter(token=claim_token).select_related("sheet", "proposal"))
    party = Party.objects.filter(pk=waiting[0].campaign_id or 0).first() if waiting else None
    if party is None:
        return render(request, "campaigns/link_revoked.html", status=404)
    if request.method == "GET":
        is_gm = party.members.filter(user=request.user.pk, role=Member.Role.GM).exists()
        context = {"campaign": party.campaign, "claims": waiting, "is_gm": is_gm}
        return render(request, "campaigns/join.html", context)
    if not request.user.is_authenticated:
        return ask_to_sign_in(request)
    messages.success(request, claims.claim(request.user, party.pk, claim_token, once_of(request)).sentence)
    return go(request, next_path(request) or party.campaign.get_absolute_url())


@require_POST
def assign(request: SignedIn, pk: int) -> HttpResponse:
    gm, _ = gm_over(request, pk)
    with writing(gm, once_of(request)) as ledger:
        act = claims.assign(ledger, pk, cleaned(AssignForm(request.POST))["member"])
    messages.success(request, act.sentence)
    return redirect("campaigns:tools", pk)


@never_cache
@require_safe
def own_data(request: SignedIn) -> HttpResponse:
    pace(request, "own data")
    headers = {"Content-Disposition": content_disposition_header(True, "akkad-account.json")}
    return HttpResponse(personal.own_data(request.user), content_type="application/json", headers=headers)


@sensitive_post_parameters()
@require_http_methods(["GET", "POST"])
def account(request: SignedIn) -> HttpResponse:
    if request.method == "GET":
        return render(request, "portable/account.html")
    pace(request, "deleting")
    if not request.user.check_password(request.POST.get("password")):
        raise Refusal("That is not your password. Nothing was deleted.")
    personal.delete_account(request.user)
    logout(request)
    messages.success(request, "Your account is deleted. Fare well.")
    return go(request, reverse("campaigns:home"))
