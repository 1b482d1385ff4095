"""The GM's hand on the chronicle, and an author's on their own prose."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import uuid4

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from akkad.rules.battle.scenario.vocabulary import LONGEST_SPEECH
from akkad.web.requests import SignedIn, go
from campaigns.battles.play.ordering import LONGEST_PROSE
from campaigns.chronicle.editing import PLACE, Mending, set_hidden, write_gloss
from campaigns.chronicle.models import CLOSE, EPILOGUE, OPENING, Gloss, Publication
from campaigns.models import Chapter
from campaigns.notices.acts import writing
from sheets.access import gm_of, member_of
from sheets.fields import IdField, cleaned
from sheets.merging import merged
from sheets.models import Member
from sheets.prose.writing import FormattedField

LONGEST_GLOSS = 10_000
PLACES = {OPENING: "after the opening", CLOSE: "before the epilogue", EPILOGUE: "at the end"}


class TextForm(forms.Form):
    def __init__(self, request: SignedIn, label: str, text: str, longest: int, required: bool) -> None:
        super().__init__(request.POST if request.method == "POST" else None, initial={"text": text})
        self.fields["text"] = FormattedField(10, longest, label=label, required=required)


class GlossId(forms.Form):
    id = IdField()


@contextmanager
def locked_to_write(request: SignedIn, member: Member) -> Iterator[None]:
    """A form that saves is built under the lock, so that it is merged with today's text."""
    if request.method != "POST":
        yield
        return
    with writing(member, uuid4()):
        yield


def _page(chapter: Chapter, rest: str = "") -> str:
    return reverse("chronicle:chapter", args=[chapter.campaign_id, chapter.number]) + rest


@require_POST
def hide(request: SignedIn, pk: int, number: int) -> HttpResponse:
    gm, chapter = gm_of(request, pk), get_object_or_404(Chapter, campaign=pk, number=number)
    with locked_to_write(request, gm):
        set_hidden(
            gm, chapter, request.POST.get("hide") or request.POST.get("show", ""), "hide" in request.POST
        )
    return redirect(_page(chapter, "?edit"))


def _gloss(request: SignedIn, chapter: Chapter) -> Gloss:
    """The one asked for, or a new one. A chapter has one epilogue."""
    written = chapter.glosses.exclude(kind=Gloss.Kind.OMISSION)
    if "id" in request.GET:
        return get_object_or_404(written, pk=cleaned(GlossId(request.GET))["id"])
    kind, place = request.GET.get("kind", Gloss.Kind.PASSAGE), request.GET.get("place", EPILOGUE)
    if kind not in (Gloss.Kind.PASSAGE, Gloss.Kind.NOTE) or not PLACE.fullmatch(place):
        raise Http404
    epilogue = written.filter(kind=kind, place=place).first() if place == EPILOGUE else None
    return epilogue or Gloss(chapter=chapter, kind=kind, place=place)


@require_http_methods(["GET", "POST"])
def gloss(request: SignedIn, pk: int, number: int) -> HttpResponse:
    gm, chapter = gm_of(request, pk), get_object_or_404(Chapter, campaign=pk, number=number)
    with locked_to_write(request, gm):
        row = _gloss(request, chapter)
        is_note = row.kind == Gloss.Kind.NOTE
        label = "Epilogue" if row.place == EPILOGUE and not is_note else row.get_kind_display()
        form = TextForm(request, label, row.text, LONGEST_GLOSS, required=False)
        place = PLACE.fullmatch(row.place)
        back = _page(chapter, f"?edit#{row.place.replace(' ', '-')}")
        if request.method == "POST":
            write_gloss(gm, row, "" if "delete" in request.POST else cleaned(merged(form))["text"])
            return go(request, back)
    where = f"after round {place[2]}" if place and place[2] else PLACES.get(row.place, "")
    readers = "Only GMs can read it." if is_note else "The company can read it as soon as it is saved."
    context = {"member": gm, "form": form, "heading": label, "intro": f"{chapter}, {where}. {readers}"}
    return render(request, "chronicle/write.html", context | {"back": back, "may_delete": bool(row.pk)})


@require_http_methods(["GET", "POST"])
def mend(request: SignedIn, pk: int, number: int) -> HttpResponse:
    member, chapter = member_of(request, pk), get_object_or_404(Chapter, campaign=pk, number=number)
    if "step" not in request.GET:
        return redirect(_page(chapter))
    with locked_to_write(request, member):
        mending = Mending(member, chapter, request.GET["step"], request.GET.get("of", ""))
        step, longest = mending.step, LONGEST_PROSE if mending.is_order else LONGEST_SPEECH
        form = TextForm(request, "The words", mending.text, longest, required=True)
        back = _page(chapter, f"#battle-{step.battle.number}-round-{step.round}")
        if request.method == "POST":
            mending.save(cleaned(merged(form))["text"])
            messages.success(request, "It is mended, here and in the battle's report.")
            return go(request, back)
    intro = f"{mending.name}, in round {step.round} of {step.battle}. Only the words change."
    context = {"member": member, "form": form, "heading": "Mend a passage", "intro": intro, "back": back}
    return render(request, "chronicle/write.html", context)


@require_POST
def publish(request: SignedIn, pk: int) -> HttpResponse:
    gm_of(request, pk)
    if "open" in request.POST:
        Publication.objects.get_or_create(campaign_id=pk)
    else:
        Publication.objects.filter(campaign=pk).delete()
    return redirect("chronicle:contents", pk)
