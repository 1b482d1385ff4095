"""Downloading a campaign, restoring one, and the links that its players then need."""

from itertools import groupby
from operator import attrgetter
from tempfile import TemporaryFile

from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from akkad.rules.refusal import Refusal
from akkad.web.requests import SignedIn, go
from campaigns.models import Claim
from campaigns.portable.limits import FILE_TOO_LARGE, LARGEST_FILE, MEGABYTE, TooLarge, pace
from campaigns.portable.packing import pack
from campaigns.portable.unpacking import unpack
from sheets.access import gm_of
from sheets.fields import once_of


@never_cache
@require_safe
def download(request: SignedIn, pk: int) -> FileResponse | HttpResponse:
    gm = gm_of(request, pk)
    pace(request, "campaign files")
    file = TemporaryFile()  # noqa: SIM115 - the response closes it
    try:
        pack(pk, file, any_size="anyway" in request.GET)
    except TooLarge as warning:
        file.close()
        return render(request, "portable/too_large.html", {"member": gm, "warning": warning}, status=409)
    file.seek(0)
    name = f"{slugify(gm.party.name) or 'campaign'}.akkad"
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/octet-stream")


@require_http_methods(["GET", "POST"])
def restore(request: SignedIn) -> HttpResponse:
    if request.method == "GET":
        return render(request, "portable/restore.html", {"megabytes": LARGEST_FILE // MEGABYTE})
    if not (uploads := request.FILES.getlist("file")):
        raise Refusal("Choose the campaign's file.")
    pace(request, "campaign files")
    campaign = unpack(request.user, once_of(request), uploads[0])
    messages.success(request, f"{campaign} is restored. Send each player their link.")
    return go(request, reverse("portable:unclaimed", args=[campaign.pk]))


restore.largest_upload = LARGEST_FILE  # type: ignore[attr-defined]
restore.too_large = str(TooLarge(FILE_TOO_LARGE))  # type: ignore[attr-defined]


@require_safe
def unclaimed(request: SignedIn, pk: int) -> HttpResponse:
    gm = gm_of(request, pk)
    waiting = Claim.of(pk).select_related("sheet", "proposal").order_by("player", "pk")
    links = [
        (
            player,
            request.build_absolute_uri(reverse("portable:claim", args=[token])),
            [one.subject for one in theirs],
        )
        for (player, token), theirs in groupby(waiting, attrgetter("player", "token"))
    ]
    return render(request, "portable/unclaimed.html", {"member": gm, "links": links})
