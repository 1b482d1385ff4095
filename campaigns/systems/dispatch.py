"""The one place where a request is routed by game system.

A view is Akkad's alone unless it is named here. Its access check finds the campaign or the sheet, and
raises `OtherSystem` if that plays something else; so Akkad's pages pay nothing, and a new one is safe.
"""

from collections.abc import Callable
from fnmatch import fnmatchcase
from typing import Any

from django.http import HttpResponse
from django.utils.deprecation import MiddlewareMixin

from akkad.rules.refusal import Refusal
from akkad.web.errors import explain
from akkad.web.requests import Request
from campaigns.systems.views import builder, company, gm_tools, sheet
from sheets.access import OtherSystem
from sheets.middleware import refuse
from sheets.systems import SYSTEMS, system_of

View = Callable[..., HttpResponse]

# These serve every system as they are, asking its adapter where they must.
SHARED = """
    systems:* portable:* api:*
    sheets:share sheets:story sheets:duplicate sheets:discard sheets:portrait sheets:change_portrait
    campaigns:submit campaigns:withdraw campaigns:sent_back campaigns:review
    campaigns:campaign campaigns:details campaigns:manage campaigns:country*
    campaigns:members campaigns:invite campaigns:role campaigns:leave
    campaigns:chapter campaigns:new_chapter campaigns:edit_chapter campaigns:turn_chapter
    campaigns:log campaigns:log_csv campaigns:share campaigns:history campaigns:undo campaigns:redo
    campaigns:dice campaigns:rolls campaigns:roll
""".split()  # noqa: SIM905

# These answer in place of Akkad's view, at the same address.
STAND_INS: dict[str, View] = {
    "sheets:sheet": sheet.sheet_page,
    "sheets:json": sheet.download,
    "sheets:builder": builder.builder,
    "campaigns:roster": company.roster,
    "campaigns:roster_csv": company.roster_csv,
    "campaigns:grid": company.grid_page,
    "campaigns:award": gm_tools.award,
    "campaigns:tools": gm_tools.tools,
    "campaigns:correct": gm_tools.correct,
}


class SystemMiddleware(MiddlewareMixin):
    def process_view(self, request: Request, *view: Any) -> None:
        route = request.resolver_match.view_name if request.resolver_match else ""
        request.any_system = any(fnmatchcase(route, shared) for shared in SHARED)

    def process_exception(self, request: Request, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OtherSystem) or request.resolver_match is None:
            return None
        if stand_in := STAND_INS.get(request.resolver_match.view_name):
            request.any_system = True
            try:
                return stand_in(request, **request.resolver_match.kwargs)
            except Refusal as refusal:
                return refuse(request, refusal)
        message = (
            f"That page is for {system_of(None).name}, and the game here is {SYSTEMS[error.system].name}."
        )
        return explain(request, 404, "Not part of this game", message)
