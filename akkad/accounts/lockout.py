from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from akkad.accounts.models import fold


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    return fold((credentials or request.POST).get("username") or "")[:255]


def locked_out(request: HttpRequest, *ignored: Any) -> HttpResponse:
    minutes = settings.AXES_COOLOFF_TIME.seconds // 60
    message = (
        f"That was {settings.AXES_FAILURE_LIMIT} wrong passwords. Wait {minutes} minutes, then try again."
    )
    context = {"heading": "Too many tries", "message": message, "forgotten": True}
    return render(request, "accounts/notice.html", context, status=429)
