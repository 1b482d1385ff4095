"""Taking a sheet elsewhere."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from akkad.web.downloads import json_download
from akkad.web.requests import Request, next_path
from sheets.access import Viewing, view_sheet
from sheets.fields import IdField, cleaned
from sheets.forum.copying import copy_box, remember
from sheets.forum.dialects import Dialect
from sheets.forum.sheet import sheet_json
from sheets.sharing import share_url


class DialectForm(forms.Form):
    dialect = forms.TypedChoiceField(
        label="Forum", choices=[(one, one.label) for one in Dialect], coerce=Dialect
    )
    campaign = IdField(required=False)


@login_not_required
@require_POST
def choose_dialect(request: Request) -> HttpResponse:
    given = cleaned(DialectForm(request.POST))
    remember(request, given["campaign"], given["dialect"])
    return redirect(next_path(request) or "campaigns:home")


def take_away(request: Request, viewing: Viewing, write: Callable[[Dialect], list[str]]) -> dict[str, Any]:
    """The context of sheets/take_away.html."""
    sheet = viewing.sheet
    return {
        "sheet_box": copy_box(request, sheet.party, "the sheet", write),
        "share_url": share_url(request, "sheets:shared", sheet),
    }


@login_not_required
@require_safe
def download(request: Request, pk: int) -> HttpResponse:
    sheet = view_sheet(request, pk).sheet
    return json_download(str(sheet), sheet_json(sheet))
