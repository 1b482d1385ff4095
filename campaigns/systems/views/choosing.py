"""What the roller, the page of changes and the tracker share: choose a thing, fill it in, see it, do it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar
from urllib.parse import urlencode

from django import forms
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, QueryDict

from akkad.rules.refusal import Refusal
from akkad.systems.changes import Change
from akkad.systems.entries import Entry, Shape, read
from akkad.systems.highrealm.commands import Command
from sheets.fields import LineField
from sheets.forum.copying import copy_box
from sheets.merging import SHOWN, merged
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
        name: {word: getattr(option, word, "") for word in ("title", "summary", "gm_only", "question")}
        for name, option in options.items()
    }
    return {"options": words.items(), "key": key, "action": words[key]}


def is_saving(request: HttpRequest) -> bool:
    return request.method == "POST" and "preview" not in request.GET


def as_typed(key: str, form: EntryForm) -> str:
    """A query that opens the form as it was sent: the next blow is often against the same foe."""
    query = QueryDict(mutable=True)
    query.update(
        {"do": key, "again": "1"} | {name: form.data[name] for name in form.fields if name in form.data}
    )
    return query.urlencode()


class OpenedForm(EntryForm):
    """Starts from the present values of whatever it sets, and opens afresh when its subject is changed."""

    def __init__(
        self, request: HttpRequest, asked: Sequence[Entry], shape: type[Change[Any] | Command], state: Any
    ) -> None:
        sent = request.POST.copy() if request.method == "POST" else None
        self.subject = next((entry for entry in asked if entry.name == shape.subject), None)
        self.named = (request.GET if sent is None else sent).get(shape.subject, "")
        if (
            sent is None
            and self.subject
            and self.subject.kind == "choice"
            and self.named not in self.subject.choices
        ):
            self.named = self.subject.choices[0]
        self.present = shape.opening(state, self.named)
        if sent is not None and not self.present:
            sent.pop(SHOWN, None)  # a new thing is just what was typed
        super().__init__(asked, sent, self.present | {shape.subject: self.named})
        if self.subject:
            self.fields[shape.subject].widget.attrs |= {
                "hx-get": "?" + urlencode({"do": request.GET.get("do", ""), "reopen": 1}),
                "hx-trigger": "change",
                "hx-select": "#main",
                "hx-target": "#main",
                "hx-swap": "morph show:none",
                "hx-sync": "this:replace",
            }

    def query(self, key: str) -> str:
        """Back to the same subject, where that is chosen from a list."""
        kept = {self.subject.name: self.named} if self.subject and self.subject.kind == "choice" else {}
        return urlencode({"do": key} | kept)


def has_nothing_to_open(request: HttpRequest, form: EntryForm) -> bool:
    """A new name was typed, so the form stays as it is."""
    return "reopen" in request.GET and isinstance(form, OpenedForm) and not form.present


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
        if entry.kind == "scores" or (entry.required and value in (None, "")):
            return None
        values[entry.name] = blank_of(entry) if value is None else value
    return values


def foresight(
    form: EntryForm, shape: type[Shape], foresee: Callable[[Shape], dict[str, Any]]
) -> dict[str, Any]:
    """What would come of the form as it stands, or why it cannot be done."""
    try:
        if form.is_bound:
            return foresee(merged(form).built(shape))
        opening = _opening(form)
        return {} if opening is None else foresee(read(shape, opening))
    except Refusal as refusal:
        return {"obstacle": str(refusal)}
