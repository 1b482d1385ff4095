from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from akkad.rules.refusal import Refusal
from akkad.web.requests import Request, sentence
from akkad.web.signin import ask_to_sign_in
from sheets.access import VISITOR, SignInNeeded
from sheets.models import Sheet


def refuse(request: Request, error: Refusal) -> HttpResponse:
    if request.htmx:
        # The page stays as it is, with everything that was typed, and shows this sentence.
        return sentence(str(error), 409)
    messages.error(request, str(error))
    came_from = request.headers.get("Referer", "")
    is_elsewhere = request.method == "POST" or came_from != request.build_absolute_uri()
    is_ours = url_has_allowed_host_and_scheme(came_from, {request.get_host()})
    return redirect(came_from if is_ours and is_elsewhere else "campaigns:home")


class SheetsMiddleware:
    """Hands a visitor's drafts to their new account, and answers the exceptions that any view may raise."""

    def __init__(self, get_response: Callable[[Request], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        if VISITOR in request.session and request.user.is_authenticated:
            Sheet.objects.filter(visitor=request.session.pop(VISITOR)).update(owner=request.user, visitor="")
        return self.get_response(request)

    def process_exception(self, request: Request, error: Exception) -> HttpResponse | None:
        if isinstance(error, SignInNeeded):
            return ask_to_sign_in(request)
        return refuse(request, error) if isinstance(error, Refusal) else None
