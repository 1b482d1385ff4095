"""What the roller, the page of changes and the tracker share: choose a thing, fill it in, see it, do it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from django import forms
from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from akkad.rules.refusal import Refusal
from akkad.systems.entries import Shape, read
from sheets.fields import LineField
from sheets.forum.copying import copy_box
from sheets.models import Act, Party
from sheets.systems.forms import EntryForm, blank_of
from sheets.systems.post import act_post

Option = TypeVar("Option")
RECENT = 5


class NoteForm(forms.Form):
    note = LineField(label="A note for the log", max_length=500, required=False)


def chosen(request: HttpRequest, options: Mapping[str, Option], first: str = "") -> tuple[str, Option]:
    key = request.GET.get("do") or first or next(iter(options))
    if key not in options:
        raise Http404
    return key, options[key]


def menu(options: Mapping[str, type], key: str) -> dict[str, Any]:
    """The context of systems/choose.html. A template would call a class, so it gets their words."""
    words = {
        name: {word: getattr(option, word, "") for word in ("title", "summary", "gm_only")}
        for name, option in options.items()
    }
    return {"options": words.items(), "key": key, "action": words[key]}


def is_saving(request: HttpRequest) -> bool:
    return request.method == "POST" and "preview" not in request.GET


def latest(request: HttpRequest, party: Party, acts: QuerySet[Act]) -> dict[str, Any]:
    """The context of systems/recent.html."""
    recent = list(acts.order_by("-pk")[:RECENT])
    last = next((act for act in recent if not act.undone), None)
    return {"acts": recent, "box": last and copy_box(request, party, "the latest", partial(act_post, last))}


def _opening(form: EntryForm) -> dict[str, Any] | None:
    """What an untouched form holds, unless something in it has to be typed first."""
    values = {}
    for entry in form.asked:
        value = form.initial.get(entry.name)
        if entry.kind == "choice":
            value = value or next(iter(entry.choices), None)
        if entry.kind == "scores" or (entry.required and value is None):
            return None
        values[entry.name] = blank_of(entry) if value is None else value
    return values


def foresight(
    form: EntryForm, shape: type[Shape], foresee: Callable[[Shape], dict[str, Any]]
) -> dict[str, Any]:
    """What would come of the form as it stands, or why it cannot be done."""
    try:
        if form.is_bound:
            return foresee(form.built(shape))
        opening = _opening(form)
        return {} if opening is None else foresee(read(shape, opening))
    except Refusal as refusal:
        return {"obstacle": str(refusal)}
