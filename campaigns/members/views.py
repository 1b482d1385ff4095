"""Invitations and roles."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from akkad.accounts.invitations import invites
from akkad.web.requests import Request, SignedIn, go, next_path
from akkad.web.signin import ask_to_sign_in
from campaigns.members import membership
from campaigns.members.forms import RoleForm
from campaigns.models import Invitation
from campaigns.notices.acts import writing
from sheets.access import gm_of, member_of
from sheets.fields import cleaned, once_of
from sheets.models import Member


@require_safe
def members(request: SignedIn, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    invitation = Invitation.objects.filter(campaign=pk, revoked=False).first() if member.is_gm else None
    context = {
        "member": member,
        "members": member.party.members.select_related("user").order_by("role", "joined"),
        "invitation_url": invitation and request.build_absolute_uri(invitation.get_absolute_url()),
    }
    return render(request, "campaigns/members.html", context)


@require_POST
def invite(request: SignedIn, pk: int) -> HttpResponse:
    revoking = "revoke" in request.POST
    membership.set_inviting(gm_of(request, pk), not revoking)
    messages.success(request, "That link no longer works." if revoking else "The new link is ready.")
    return redirect("campaigns:members", pk)


@require_POST
def role(request: SignedIn, pk: int) -> HttpResponse:
    gm = gm_of(request, pk)
    given = cleaned(RoleForm(request.POST))
    with writing(gm, once_of(request)) as ledger:
        if given["role"] == "heir":
            act = membership.hand_over(ledger, given["member"])
        elif given["role"] == "gone" and given["member"] != gm.pk:
            act = membership.remove(ledger, given["member"])
        else:
            act = membership.set_role(ledger, given["member"], "gm" if given["role"] == "gm" else "player")
    messages.success(request, " ".join([act.sentence, *act.details]))
    return redirect("campaigns:members", pk)


@require_POST
def leave(request: SignedIn, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    with writing(member, once_of(request), even_archived=True) as ledger:
        membership.remove(ledger, member.pk)
    messages.success(request, f"You have left {member.party}.")
    return go(request, reverse("campaigns:home"))


@login_not_required
@invites(membership.is_live)
@require_http_methods(["GET", "POST"])
def join(request: Request, token: str) -> HttpResponse:
    invitation = (
        Invitation.objects.filter(token=token, revoked=False).select_related("campaign__party").first()
    )
    if invitation is None:
        return render(request, "campaigns/link_revoked.html", status=404)
    campaign = invitation.campaign
    if request.method == "POST":
        if not request.user.is_authenticated:
            return ask_to_sign_in(request)
        membership.join(request.user, invitation)
        messages.success(request, f"Welcome to {campaign}.")
        return go(request, next_path(request) or campaign.get_absolute_url())
    if request.user.is_authenticated and campaign.party.members.filter(user=request.user).exists():
        return redirect(next_path(request) or campaign)
    gms = campaign.party.members.filter(role=Member.Role.GM).select_related("user").order_by("joined")
    return render(request, "campaigns/join.html", {"campaign": campaign, "gms": gms})
