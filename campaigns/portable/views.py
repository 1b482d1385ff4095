from itertools import groupby
from operator import attrgetter
from tempfile import TemporaryFile

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_not_required
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from akkad.accounts.invitations import invites
from akkad.rules.refusal import Refusal
from akkad.web.rates import exceeded
from akkad.web.requests import Request, SignedIn, go, next_path
from akkad.web.signin import ask_to_sign_in
from campaigns.models import Claim
from campaigns.portable import claims, personal
from campaigns.portable.packing import pack
from campaigns.portable.unpacking import LARGEST_FILE, MEGABYTE, unpack
from sheets.access import gm_of, gm_over
from sheets.fields import IdField, cleaned, once_of
from sheets.ledger.writer import writing
from sheets.models import Member

HEAVY_RATE = "30/h"


class AssignForm(forms.Form):
    member = IdField(label="Player")


def _pace(request: SignedIn, bucket: str) -> None:
    if wait := exceeded(request, bucket, HEAVY_RATE):
        raise Refusal(f"That can be done 30 times an hour. Try again in {wait // 60 + 1} minutes.")


@never_cache
@require_safe
def download(request: SignedIn, pk: int) -> FileResponse:
    party = gm_of(request, pk).party
    _pace(request, "campaign files")
    file = TemporaryFile()  # noqa: SIM115 - the response closes it
    pack(pk, file)
    file.seek(0)
    name = f"{slugify(party.name) or 'campaign'}.akkad"
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/octet-stream")


@require_http_methods(["GET", "POST"])
def restore(request: SignedIn) -> HttpResponse:
    if request.method == "GET":
        return render(request, "portable/restore.html", {"megabytes": LARGEST_FILE // MEGABYTE})
    if not (uploads := request.FILES.getlist("file")):
        raise Refusal("Choose the campaign's file.")
    _pace(request, "campaign files")
    campaign = unpack(request.user, once_of(request), uploads[0])
    messages.success(request, f"{campaign} is restored. Send each player their link.")
    return go(request, reverse("portable:unclaimed", args=[campaign.pk]))


restore.largest_upload = LARGEST_FILE  # type: ignore[attr-defined]


@require_safe
def unclaimed(request: SignedIn, pk: int) -> HttpResponse:
    gm = gm_of(request, pk)
    waiting = Claim.objects.filter(sheet__party=pk).select_related("sheet").order_by("player", "sheet__name")
    links = [
        (
            player,
            request.build_absolute_uri(reverse("portable:claim", args=[token])),
            [one.sheet for one in theirs],
        )
        for (player, token), theirs in groupby(waiting, attrgetter("player", "token"))
    ]
    return render(request, "portable/unclaimed.html", {"member": gm, "links": links})


@login_not_required
@invites(claims.is_live)
@require_http_methods(["GET", "POST"])
def claim(request: Request, claim_token: str) -> HttpResponse:
    waiting = list(Claim.objects.filter(token=claim_token).select_related("sheet__party__campaign"))
    party = waiting[0].sheet.party if waiting else None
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
    _pace(request, "own data")
    headers = {"Content-Disposition": content_disposition_header(True, "akkad-account.json")}
    return HttpResponse(personal.own_data(request.user), content_type="application/json", headers=headers)


@sensitive_post_parameters()
@require_http_methods(["GET", "POST"])
def account(request: SignedIn) -> HttpResponse:
    if request.method == "GET":
        return render(request, "portable/account.html")
    _pace(request, "deleting")
    if not request.user.check_password(request.POST.get("password")):
        raise Refusal("That is not your password. Nothing was deleted.")
    personal.delete_account(request.user)
    logout(request)
    messages.success(request, "Your account is deleted. Fare well.")
    return go(request, reverse("campaigns:home"))
