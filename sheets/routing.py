"""What a `urls.py` says of games. A route that says nothing is Akkad's alone: `sheets.access` sees to it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.http import HttpRequest, HttpResponseBase

from akkad.web.requests import Request
from sheets.access import find_member, find_viewing
from sheets.builder.autosave import own_draft
from sheets.models.party import AKKAD

View = Callable[..., HttpResponseBase]
Played = Callable[[HttpRequest, int], str]


def every_game(view: View) -> View:
    """The view serves whatever game is played, asking its adapter where it must."""

    @wraps(view)
    def serve(request: Request, **captured: Any) -> HttpResponseBase:
        request.any_system = True
        return view(request, **captured)

    return serve


def campaign_game(request: HttpRequest, pk: int) -> str:
    return find_member.ahead(request, pk).party.system


def sheet_game(request: HttpRequest, pk: int) -> str:
    return find_viewing.ahead(request, pk).sheet.system


def draft_game(request: HttpRequest, pk: int) -> str:
    """The builder saves at every keystroke, and has a cheaper way to its sheet."""
    draft = own_draft.ahead(request, pk) if request.method == "POST" else None
    return draft.system if draft else sheet_game(request, pk)


def _marks(view: View) -> dict[str, Any]:
    """What decorators such as `login_not_required` leave on a view for the middleware to read."""
    return {name: value for name, value in vars(view).items() if name != "__wrapped__"}


def by_game(played: Played, *, akkad: View, others: View) -> View:
    """One address with two views. The row that tells the game is handed on, so choosing costs no query."""
    if _marks(akkad) != _marks(others):
        raise ImproperlyConfigured(
            f"The middleware runs before {akkad.__name__} or {others.__name__} is chosen, so both need "
            f"the same marks, not {_marks(akkad)} and {_marks(others)}."
        )
    for_others = every_game(others)

    @wraps(akkad)
    def serve(request: Request, pk: int, **captured: Any) -> HttpResponseBase:
        return (akkad if played(request, pk) == AKKAD else for_others)(request, pk=pk, **captured)

    return serve
