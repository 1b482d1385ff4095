"""What no view has to think about: huge bodies, huge ids, and the NUL that PostgreSQL cannot store."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from akkad.web.errors import explain

MEGABYTE = 1024 * 1024
LARGEST_UPLOAD = 10 * MEGABYTE
FORM_ALLOWANCE = 64 * 1024  # the other fields of a form with a file
HIGHEST_PATH_NUMBER = 2**31 - 1


def declared_length(request: HttpRequest) -> int:
    length = str(request.META.get("CONTENT_LENGTH"))
    return int(length) if length.isdecimal() else 0


def largest_body(view: Callable[..., Any]) -> int:
    return getattr(view, "largest_upload", LARGEST_UPLOAD) + FORM_ALLOWANCE


class LimitsMiddleware(MiddlewareMixin):
    """A view that takes more says so in `largest_upload`. One that takes less words it in `too_large`."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, captured: dict[str, Any]
    ) -> HttpResponse | None:
        if any(isinstance(value, int) and value > HIGHEST_PATH_NUMBER for value in captured.values()):
            raise Http404
        if "Transfer-Encoding" in request.headers and not declared_length(request):
            # Django would take it to be empty. `akkad serve` counts such a body, but others may not.
            return explain(request, 411, "Nothing was saved", "Send that again with a Content-Length header.")
        if getattr(view, "csrf_exempt", False):
            return None  # the API reads its own bodies, under its own limits
        if declared_length(request) > (largest := largest_body(view)):
            usual = f"That is more than {largest // MEGABYTE} MB. Send less."
            return explain(request, 413, "Too large", getattr(view, "too_large", usual))
        sent = (text for form in (request.GET, request.POST) for _, texts in form.lists() for text in texts)
        if "\0" in request.path or any("\0" in text for text in sent):
            return explain(request, 400, "Unreadable text", "That text holds a NUL character. Retype it.")
        return None
