"""Taking a sheet elsewhere."""

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from akkad.web.requests import Request, next_path
from sheets.fields import IdField, cleaned
from sheets.forum.copying import remember
from sheets.forum.dialects import Dialect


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
