"""Every error says what happened and what to do: as a page, or as a sentence for the page that asked."""

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string

from akkad.web.requests import is_htmx, next_path, sentence

SIGNING_IN = ("accounts:sign_in", "accounts:sign_up", "accounts:reset")
CAUSES: dict[type[Exception], str] = {
    DisallowedHost: "This site is not set up for this address. Its host can set AKKAD_URL to it.",
    RequestDataTooBig: "That is more than 2.5 MB of text. Send less.",
    TooManyFieldsSent: "That form has more than 5,000 fields.",
    TooManyFilesSent: "Send one file at a time.",
}


class NotPartOfGame(Http404):
    """A 404 whose reason may be told, since only the campaign's own members meet it."""


def explain(request: HttpRequest, status: int, heading: str, message: str) -> HttpResponse:
    if request.path_info.startswith("/api/"):
        return JsonResponse({"detail": message, "errors": []}, status=status)
    if is_htmx(request):
        return sentence(message, status)
    context = {"heading": heading, "message": message}
    if status in (400, 413, 500) or not hasattr(request, "user"):
        # The request, or the database, may be what is broken: the page must need neither.
        return HttpResponse(render_to_string("error.html", context), status=status)
    return render(request, "error.html", context, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    cause = CAUSES.get(type(exception), "That request could not be read. Reload the page and try again.")
    return explain(
        request, 413 if isinstance(exception, RequestDataTooBig) else 400, "That did not work", cause
    )


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return explain(request, 403, "Not yours to do", str(exception) or "You may not do that.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, NotPartOfGame):
        return explain(request, 404, "Not part of this game", str(exception))
    message = "There is nothing here, or it belongs to a campaign or a player that you cannot see."
    return explain(request, 404, "Lost in the sands", message)


def server_error(request: HttpRequest) -> HttpResponse:
    message = "The fault is ours, and nothing was half-saved. Try again; if it goes on, tell the site's host."
    return explain(request, 500, "The tablet cracked", message)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    route = request.resolver_match
    if route and route.view_name in SIGNING_IN and request.user.is_authenticated:
        # Sent twice: the first signed them in, which changed the token.
        return redirect(next_path(request) or settings.LOGIN_REDIRECT_URL)
    message = (
        "That form is out of date, or cookies are blocked. Copy what you typed, reload and send it again."
    )
    return explain(request, 403, "Nothing was saved", message)
