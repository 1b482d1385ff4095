"""The box that prose is typed in, and its preview."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.views.decorators.http import require_POST

from akkad.web.rates import unmetered
from sheets.fields import ProseField
from sheets.prose.bbcode import DEEPEST
from sheets.prose.html import prose
from sheets.prose.literal import for_programs
from sheets.prose.parsing import Reader

LONGEST = 20_000


def prose_preview(name: str) -> SafeString:
    """Goes straight after a `textarea` of this name."""
    return render_to_string("components/prose_preview.html", {"name": name})


class ProseBox(forms.Textarea):
    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        return super().render(name, value, attrs, renderer) + prose_preview(name)


class _Length(MaxLengthValidator):
    def clean(self, text: Any) -> int:
        """The backslashes that keep older text plain do not count."""
        is_near = self.limit_value < len(text) <= 2 * self.limit_value
        return len(for_programs(text)[0] if is_near else text)


class FormattedField(ProseField):
    """Prose that takes Markdown and BBCode."""

    def __init__(self, rows: int = 3, max_length: int = LONGEST, **options: Any) -> None:
        super().__init__(rows, **options)
        self.longest = max_length
        self.widget = ProseBox({"rows": rows, "maxlength": max_length})
        self.widget.is_required = self.required
        self.validators.append(_Length(max_length))

    def validate(self, value: str) -> None:
        super().validate(value)
        if len(value) <= self.longest and Reader(value).is_too_deep:
            raise forms.ValidationError(f"Quotes, lists and spoilers may be nested at most {DEEPEST} deep.")


@login_not_required
@unmetered
@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    try:
        shown = prose(FormattedField(required=False).clean(request.POST.get(request.GET.get("of", "text"))))
    except forms.ValidationError as error:
        return HttpResponse(format_html('<p class="bad mb-0">{}</p>', error.messages[0]))
    return HttpResponse(shown or '<p class="muted mb-0">Nothing is written yet.</p>')
