"""What stands before every call: the rate, the size of the body, and the method."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponseBase

from akkad.accounts.tokens import bearer_of
from akkad.api.bodies import LARGEST_BODY
from akkad.api.errors import refuse
from akkad.rules.wording import counted
from akkad.web.rates import exceeded

View = Callable[..., HttpResponseBase]


ACCOUNT_RATE = "600/m"


def _rate_for(request: HttpRequest) -> str:
    """Also signs a token's bearer in, for this call alone."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        request.user = bearer_of(token.strip()) or AnonymousUser()
    return ACCOUNT_RATE if request.user.is_authenticated else settings.AKKAD_API_RATE


def gated(call: View) -> View:
    @wraps(call)
    def view(request: HttpRequest, **captured: Any) -> HttpResponseBase:
        rate = _rate_for(request)
        if wait := exceeded(request, "api", rate):
            detail = f"Too many calls: the limit is {rate}. Wait {counted(wait, 'second')}."
            return refuse(429, detail, headers={"Retry-After": str(wait)})
        if _is_too_large(request):
            return refuse(413, f"body: it may be at most {LARGEST_BODY // 1024} KiB.")
        response = call(request, **captured)
        if response.status_code == 405:
            allowed = response["Allow"]
            return refuse(
                405, f"{request.path} takes {allowed}, not {request.method}.", headers={"Allow": allowed}
            )
        return response

    return login_not_required(view)


def _is_too_large(request: HttpRequest) -> bool:
    try:
        return len(request.body) > LARGEST_BODY
    except RequestDataTooBig:
        return True
