"""Requests as our middleware leaves them, and answers that suit both a page and a fragment."""

from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from akkad.accounts.models import User


class Request(HttpRequest):
    htmx: HtmxDetails
    any_system: bool  # set by a route that serves more games than Akkad


class SignedIn(Request):
    user: User


def is_htmx(request: HttpRequest) -> bool:
    """For code that may run before the middleware has."""
    return request.headers.get("HX-Request") == "true"


def go(request: HttpRequest, url: str) -> HttpResponse:
    """Moves the browser to another page. A plain redirect would update this one in place."""
    return HttpResponseClientRedirect(url) if is_htmx(request) else HttpResponseRedirect(url)


def sentence(text: str, status: int) -> HttpResponse:
    """The page shows this to the user, and keeps all that was typed."""
    return HttpResponse(text, status=status, content_type="text/plain; charset=utf-8")


def next_path(request: HttpRequest) -> str:
    """Where `?next=` asks to go afterwards, if that is on this site."""
    asked = request.GET.get("next", "")
    is_ours = asked.startswith("/") and asked.isprintable() and url_has_allowed_host_and_scheme(asked, None)
    return asked if is_ours else ""


def client_address(request: HttpRequest) -> str:
    """Each of our proxies appends its caller to X-Forwarded-For; whatever stands before that is hearsay."""
    peer: str = request.META.get("REMOTE_ADDR", "")
    hops = [*request.headers.get("X-Forwarded-For", "").split(","), peer]
    try:
        return str(ip_address(hops[-1 - settings.AKKAD_PROXIES].strip()))
    except (IndexError, ValueError):
        return peer
