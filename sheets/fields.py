"""Form fields that read what people really type, and the checks that every writing form shares."""

import re
import unicodedata
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest

from akkad.rules.refusal import Refusal

HIGHEST_ID = 2**63 - 1

# A sign, digits in groups of three or not, and a unit. "1.000" is left out: it is one or a thousand.
NUMBER = re.compile(r"([+-]?) ?(\d{1,3}(?:[, ]\d{3})+|\d{1,18}) ?(?:%|xp|exp|au|aurums?)?", re.IGNORECASE)


class WholeNumberField(forms.IntegerField):
    """Reads 60%, +5, 1,200 and 40 XP."""

    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})
    default_error_messages = {
        "min_value": "Enter %(limit_value)s or more.",
        "max_value": "Enter %(limit_value)s or less.",
        "required": "Enter a number.",
    }

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        """A phone's keypad of digits has no minus."""
        is_signed = isinstance(self.min_value, int) and self.min_value < 0
        return super().widget_attrs(widget) | ({"inputmode": "text"} if is_signed else {})

    def to_python(self, value: Any) -> int | None:
        if isinstance(value, str) and value.isdecimal() and len(value) < 10:
            return int(value)
        text = re.sub("[−–]", "-", unicodedata.normalize("NFKC", "" if value is None else str(value))).strip()
        if not text:
            return None
        if not (number := NUMBER.fullmatch(text)):
            raise forms.ValidationError(f"“{text[:20]}” is not a whole number. Use digits only, as in 12.")
        return int(number[1] + re.sub("[, ]", "", number[2]))


class IdField(forms.IntegerField):
    widget = forms.HiddenInput

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=HIGHEST_ID, **options)


class LineField(forms.CharField):
    """One line of text, however it was pasted."""

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class ProseField(forms.CharField):
    def __init__(self, rows: int = 3, **options: Any) -> None:
        super().__init__(widget=forms.Textarea(attrs={"rows": rows}), **options)

    def to_python(self, value: Any) -> str:
        # Browsers send a line break as two characters but count it as one against the limit.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class SeenForm(forms.Form):
    """The version of the sheet that the page showed."""

    version = IdField()


def complaints(form: forms.BaseForm) -> list[str]:
    """Each error as a sentence that names its field."""
    return [
        f"{form[name].label}: {message}" if name in form.fields else str(message)
        for name, errors in form.errors.items()
        for message in errors
    ]


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """For small forms, whose errors need no page of their own."""
    if not form.is_valid():
        raise Refusal("\n".join(complaints(form)))
    return form.cleaned_data


def once_of(request: HttpRequest) -> UUID:
    try:
        return UUID(request.POST.get("once", ""))
    except ValueError:
        raise Refusal("That form is incomplete. Reload the page and send it again.") from None
