"""Read-only links. Whoever has one needs no account, so only what the whole company sees may be behind it."""

import secrets
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from sheets.models import Party, Sheet
from sheets.systems import system_of


def set_shared(row: Sheet | Party, shared: bool) -> None:
    """A link that is revoked never works again. Sharing twice keeps the first link."""
    rows = type(row).objects.filter(pk=row.pk)
    if shared:
        rows.filter(share_token="").update(share_token=secrets.token_urlsafe(18))
    else:
        rows.update(share_token="")


def share_url(request: HttpRequest, route: str, row: Sheet | Party) -> str:
    return row.share_token and request.build_absolute_uri(reverse(route, args=[row.share_token]))


def unlisted(response: HttpResponse) -> HttpResponse:
    """Kept out of search engines and shared caches, so that revoking takes it away."""
    response["X-Robots-Tag"], response["Cache-Control"] = "noindex", "private, no-cache"
    return response


def shared_sheet_page(request: HttpRequest, sheet: Sheet, **more: Any) -> HttpResponse:
    system = system_of(sheet)
    context = {"sheet": sheet, **system.figures(sheet), **more}
    return unlisted(render(request, system.template("sheets/shared.html"), context))


def shared_portrait(sheet: Sheet) -> HttpResponse:
    """Or the uploaded sprite that stands in for it."""
    picture = get_object_or_404(sheet.pictures, kind="portrait" if sheet.portrait else "sprite")
    return unlisted(HttpResponse(bytes(picture.data), content_type="image/webp"))
