from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from akkad.rules.refusal import Refusal
from akkad.web.requests import Request, sentence
from akkad.web.signin import ask_to_sign_in
from sheets.access import VISITOR, SignInNeeded
from sheets.merging import SHOWN, YIELDED, Clash
from sheets.models import Sheet


def _show_clash(request: Request, clash: Clash) -> HttpResponse:
    if not request.htmx:
        sent = [(name, text) for name, texts in request.POST.lists() for text in texts]
        resent = [(name, text) for name, text in sent if name not in (SHOWN, YIELDED)]
        return render(request, "sheets/clash.html", {"clash": clash, "resent": resent}, status=409)
    # Only the form's `shown` is replaced, so all that was typed stays.
    response = render(request, "components/clash.html", {"clash": clash})
    response["HX-Retarget"], response["HX-Reselect"] = "find [data-shown]", "[data-shown]"
    response["HX-Reswap"] = "outerHTML show:top"
    return response


def refuse(request: Request, error: Refusal) -> HttpResponse:
    if isinstance(error, Clash):
        return _show_clash(request, error)
    if request.htmx:
        # The page stays as it is, with everything that was typed, and shows this sentence.
        return sentence(str(error), 409)
    messages.error(request, str(error))
    came_from = request.headers.get("Referer", "")
    is_elsewhere = request.method == "POST" or came_from != request.build_absolute_uri()
    is_ours = url_has_allowed_host_and_scheme(came_from, {request.get_host()})
    return redirect(came_from if is_ours and is_elsewhere else "campaigns:home")


def _adopt_drafts(request: Request) -> None:
    if VISITOR in request.session and request.user.is_authenticated:
        Sheet.objects.filter(visitor=request.session.pop(VISITOR)).update(owner=request.user, visitor="")


class SheetsMiddleware:
    """Hands a visitor's drafts to their new account, and answers the exceptions that any view may raise."""

    def __init__(self, get_response: Callable[[Request], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        _adopt_drafts(request)
        response = self.get_response(request)
        # At once on signing in: if this answer is lost, no later request has the visitor's session.
        _adopt_drafts(request)
        return response

    def process_exception(self, request: Request, error: Exception) -> HttpResponse | None:
        if isinstance(error, SignInNeeded):
            return ask_to_sign_in(request)
        return refuse(request, error) if isinstance(error, Refusal) else None
