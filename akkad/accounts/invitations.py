"""The invitation that a visitor has opened, kept until they have an account to accept it with."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve

from akkad.web.requests import next_path

View = Callable[..., HttpResponse]

# Not in the session, which signing in replaces even if its answer never arrives.
COOKIE = "invitation"
KEPT = 30 * 86400


def invites(is_live: Callable[..., bool]) -> Callable[[View], View]:
    """Marks a view whose address lets its holder sign up. `is_live` is given what the address captures."""

    def mark(view: View) -> View:
        @wraps(view)
        def remembering(request: HttpRequest, **captured: Any) -> HttpResponse:
            response = view(request, **captured)
            if request.user.is_authenticated:
                response.delete_cookie(COOKIE, samesite="Lax")
            elif response.status_code == 200:
                secure = settings.SESSION_COOKIE_SECURE
                response.set_cookie(COOKIE, request.path, KEPT, secure=secure, httponly=True, samesite="Lax")
            return response

        remembering.__dict__["is_live_invitation"] = is_live
        return remembering

    return mark


def _is_live(address: str) -> bool:
    try:
        route = resolve(urlsplit(address).path)
    except Resolver404:
        return False
    is_live = getattr(route.func, "is_live_invitation", None)
    return is_live is not None and is_live(**route.kwargs)


def _remembered(request: HttpRequest) -> str:
    path = request.COOKIES.get(COOKIE, "")
    return path if path.isprintable() and "//" not in path and _is_live(path) else ""


def is_invited(request: HttpRequest) -> bool:
    return _is_live(next_path(request)) or bool(_remembered(request))


def onward(request: HttpRequest, wanted: str) -> str:
    """Where to go on signing in: to `wanted`, by way of an invitation that is waiting."""
    if _is_live(wanted) or not (waiting := _remembered(request)):
        return wanted or settings.LOGIN_REDIRECT_URL
    return f"{waiting}?{urlencode({'next': wanted})}" if wanted else waiting
