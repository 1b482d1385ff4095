from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from akkad.accounts.models import fold
from akkad.web.errors import explain


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    return fold((credentials or request.POST).get("username") or "")[:255]


def locked_out(request: HttpRequest, *ignored: Any) -> HttpResponse:
    minutes = settings.AXES_COOLOFF_TIME.seconds // 60
    message = (
        f"That was {settings.AXES_FAILURE_LIMIT} wrong passwords. Wait {minutes} minutes, then try again."
    )
    return explain(request, 429, "Too many tries", message)
