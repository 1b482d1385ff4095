"""Saves only what was changed, however long a page stood open.

A page carries what its form showed (`{% shown form %}`). On saving, the view builds the same form from what
is stored now, under its lock, and passes it through `merged`.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from django import forms
from django.db import transaction
from django.http import HttpRequest, QueryDict
from django.utils.choices import flatten_choices
from pydantic import TypeAdapter, ValidationError

from akkad.rules.refusal import Refusal
from akkad.rules.wording import listed
from sheets.ledger.writer import lock

SHOWN = "shown"
YIELDED = "yielded"  # the clashing fields in which the user chose the other value

Form = TypeVar("Form", bound=forms.BaseForm)


class Box(NamedTuple):
    label: str
    texts: list[str]  # as a browser would send them


BOXES = TypeAdapter(dict[str, Box])


@dataclass(frozen=True)
class Dispute:
    name: str
    label: str
    typed: str
    stored: str | None  # None if the thing itself has gone


class Clash(Refusal):
    """`shown` is what the page now knows, so that sending it again settles the matter."""

    def __init__(self, disputes: list[Dispute], shown: str) -> None:
        super().__init__(
            f"Not saved: {listed(one.label for one in disputes)} changed while this page was open."
        )
        self.disputes, self.shown = disputes, shown


def _stored(field: forms.BoundField) -> Box:
    value = field.field.prepare_value(field.initial)
    if isinstance(field.field.widget, forms.CheckboxInput):
        return Box(str(field.label), ["on"] if value else [])
    if isinstance(widget := field.field.widget, forms.Select) and not widget.allow_multiple_selected:
        offered = [str(choice) for choice, _ in flatten_choices(widget.choices)]
        # A menu with nothing chosen shows its first line.
        return Box(str(field.label), [str(value)] if str(value) in offered else offered[:1])
    values = value if isinstance(value, list | tuple | set | frozenset) else [value]
    return Box(str(field.label), ["" if one is None else str(one) for one in values])


def _boxes(form: forms.BaseForm) -> dict[str, Box]:
    return {field.html_name: _stored(field) for field in form.visible_fields()}


def _dumped(boxes: dict[str, Box]) -> str:
    return BOXES.dump_json(boxes).decode()


def shown_by(form: forms.BaseForm) -> str:
    """A form that comes back with errors still rests on what it first showed."""
    return form.data.get(SHOWN) or _dumped(_boxes(form))


def untouched(form: forms.BaseForm) -> QueryDict:
    """What a browser would send of an unbound form that was left alone."""
    data = QueryDict(mutable=True)
    for name, box in _boxes(form).items():
        data.setlist(name, box.texts)
    return data


def boxes_shown(data: QueryDict) -> dict[str, Box]:
    try:
        return BOXES.validate_json(data.get(SHOWN, ""))
    except ValidationError:
        raise Refusal("That form is incomplete. Copy what you typed, reload and send it again.") from None


def _plain(texts: list[str]) -> list[str]:
    return [text.replace("\r\n", "\n").strip() for text in texts if text.strip()]


def _meaning(field: forms.Field, texts: list[str]) -> Any:
    """So that 60% and 60 are one value."""
    data = QueryDict(mutable=True)
    data.setlist("box", sorted(texts) if isinstance(field, forms.MultipleChoiceField) else _plain(texts))
    try:
        return field.to_python(field.widget.value_from_datadict(data, {}, "box"))
    except forms.ValidationError:
        return _plain(texts)


def _worded(field: forms.Field, texts: list[str]) -> str:
    if isinstance(field.widget, forms.CheckboxInput):
        return "yes" if _meaning(field, texts) else "no"
    choices: Any = getattr(field, "choices", ())
    pairs: Iterable[tuple[Any, Any]] = flatten_choices(choices)
    labels = {str(value): str(label) for value, label in pairs}
    return ", ".join(labels.get(text, text) for text in texts)


def _lost(shown: dict[str, Box], known: dict[str, Box], data: QueryDict) -> list[Dispute]:
    """What was typed for things that are no longer there."""
    return [
        Dispute(name, box.label, ", ".join(data.getlist(name)), None)
        for name, box in shown.items()
        if name not in known and _plain(data.getlist(name)) != _plain(box.texts)
    ]


def merged(form: Form) -> Form:
    """Gives each field that the user left alone its initial value, which must be what is stored now.

    Raises `Clash` for a field that was changed both here and elsewhere, to different values. A request that
    does not say what was shown is taken as it stands.
    """
    if not isinstance(form.data, QueryDict) or SHOWN not in form.data:
        return form
    data, shown, now = form.data.copy(), boxes_shown(form.data), _boxes(form)
    # A name that now has another label stands for another thing.
    known = {name: box for name, box in shown.items() if name in now and box.label == now[name].label}
    disputes = _lost(shown, known, data)
    for bound in form.visible_fields():
        name, field = bound.html_name, bound.field
        texts, stored = data.getlist(name), now[name].texts
        if name not in known or field.widget.value_omitted_from_data(data, {}, name):
            data.setlist(name, stored)
            continue
        typed, was = _meaning(field, texts), _meaning(field, shown[name].texts)
        if typed == was or name in data.getlist(YIELDED):
            data.setlist(name, stored)
            known[name] = Box(now[name].label, texts)  # should another field clash, this one stays left alone
        elif _meaning(field, stored) not in (was, typed):
            disputes.append(Dispute(name, now[name].label, _worded(field, texts), _worded(field, stored)))
            known[name] = now[name]
    if disputes:
        raise Clash(disputes, _dumped(known))
    data[SHOWN] = _dumped(now)
    form.data = data
    form.full_clean()
    return form


def version_to_check(form: forms.BaseForm) -> int | None:
    """Only a request that could not be merged must have seen the latest version."""
    return None if SHOWN in form.data else form.cleaned_data["version"] or 0


@contextmanager
def editing(request: HttpRequest, party_id: int, even_archived: bool = False) -> Iterator[None]:
    """Holds the party's lock while a form that the ledger does not record is saved. Showing it takes none."""
    if request.method != "POST":
        yield
        return
    with transaction.atomic():
        lock(party_id, even_archived)
        yield
