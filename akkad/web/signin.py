"""Every view needs a signed-in user unless it says otherwise, and asking for one loses nothing."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from akkad.web.requests import is_htmx, sentence


def ask_to_sign_in(request: HttpRequest) -> HttpResponse:
    if is_htmx(request):
        return sentence("You are signed out. Sign in, then try again: what you typed is still here.", 401)
    if request.method != "POST":
        return redirect_to_login(request.get_full_path())
    sent = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name != "csrfmiddlewaretoken" and "password" not in name
    ]
    return render(request, "accounts/send_again.html", {"sent": sent}, status=401)


class SignInMiddleware(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        return ask_to_sign_in(request)
