"""A change that is sent again, because its answer never came, gets that answer and is not made twice."""

import hashlib
import time
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect

from akkad.accounts.models import Receipt
from akkad.web.requests import sentence

KEPT = 7 * 86400  # a phone may sleep for days with the page open
ABANDONED = 300  # no request runs this long, so its process has died


def _key(request: HttpRequest) -> str:
    sent = f"{request.user.pk} {request.path} {request.headers['Idempotency-Key']}"
    return hashlib.sha256(sent.encode()).hexdigest()


def _notices(request: HttpRequest) -> list[list[Any]]:
    """Those waiting for the next page, which are left to wait."""
    storage: Any = messages.get_messages(request)
    notices = [[notice.level, str(notice)] for notice in storage]
    storage.used = False
    return notices


def _replay(request: HttpRequest, receipt: Receipt | None) -> HttpResponse:
    if receipt is None or not receipt.location:
        return sentence("The server is still working on that.", 503)
    waiting = _notices(request)
    for level, text in receipt.notices:
        if [level, text] not in waiting:
            messages.add_message(request, level, text)
    return (HttpResponseClientRedirect if receipt.leaves else HttpResponseRedirect)(receipt.location)


class RepeatsMiddleware(MiddlewareMixin):
    """Only a redirect says that something was done. Any other answer is worked out afresh.

    A visitor gets no receipt: the answer that signs them in is a cookie, which has to be made again.
    """

    def process_view(self, request: Any, view: Callable[..., Any], *ignored: Any) -> HttpResponse | None:
        is_keyed = request.method == "POST" and "Idempotency-Key" in request.headers
        is_exempt = hasattr(view, "csrf_exempt") or hasattr(view, "is_unmetered")
        if not is_keyed or is_exempt or not request.user.is_authenticated:
            return None
        now, key = int(time.time()), _key(request)
        try:
            with transaction.atomic():
                Receipt.objects.filter(ends__lt=now).delete()
                Receipt.objects.create(key=key, ends=now + ABANDONED)
        except IntegrityError:
            return _replay(request, Receipt.objects.filter(key=key).first())
        request.receipt = Receipt.objects.filter(key=key)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if "Akkad-Plain-Form" in request.headers and response.status_code in (302, 303):
            # A plain form leaves the page, as it does without JavaScript.
            response.status_code, response["HX-Redirect"] = 200, response["Location"]
            del response["Location"]
        if (receipt := getattr(request, "receipt", None)) is None:
            return response
        if location := response.get("HX-Redirect") or response.get("Location"):
            leaves, ends = "HX-Redirect" in response, int(time.time()) + KEPT
            receipt.update(location=location, leaves=leaves, notices=_notices(request), ends=ends)
        else:
            receipt.delete()
        return response
