"""Reading the ledger."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from akkad.web.requests import SignedIn
from campaigns.chapters.lifecycle import by_period
from campaigns.models import Chapter
from campaigns.review.views import reviews_of
from sheets.access import member_of, view_sheet
from sheets.models import Sheet, SheetKind
from sheets.systems import system_of
from sheets.systems.adapter import System

PAGE = 50


class LogFilter(forms.Form):
    chapter = forms.TypedChoiceField(coerce=int, empty_value=None, required=False)
    character = forms.TypedChoiceField(coerce=int, empty_value=None, required=False)
    kind = forms.ChoiceField(required=False)

    def __init__(self, data: Any, chapters: list[Chapter], sheets: list[Sheet], system: System) -> None:
        super().__init__(data)
        self._chapters = chapters
        for name, choices in (
            ("chapter", [("", "All chapters"), *((chapter.number, str(chapter)) for chapter in chapters)]),
            ("character", [("", "Everyone"), *((sheet.pk, str(sheet)) for sheet in sheets)]),
            ("kind", [("", "Everything"), *system.log_kinds()]),
        ):
            self.fields[name].choices = choices  # type: ignore[attr-defined]

    def condition(self) -> Q:
        """A chapter comes with the intermission that follows it."""
        self.is_valid()
        given, which = self.cleaned_data, Q()
        if number := given.get("chapter"):
            which &= Q(pk__gte=self._chapters[number - 1].opened_at_id)
            if number < len(self._chapters):
                which &= Q(pk__lt=self._chapters[number].opened_at_id)
        if given.get("character"):
            which &= Q(changes__sheet=given["character"])
        if given.get("kind"):
            which &= Q(kind=given["kind"])
        return which


@require_safe
def log(request: SignedIn, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    chapters = list(Chapter.objects.filter(campaign=pk))
    system = system_of(member.party)
    named = member.party.sheets.approved(or_kind=SheetKind.STORE if system.keeps_store else None)
    sheets = list(named.only("name", "party").order_by("name"))
    form = LogFilter(request.GET, chapters, sheets, system)
    page = Paginator(member.party.acts.filter(form.condition()).order_by("-pk"), PAGE).get_page(
        request.GET.get("page")
    )
    context = {"member": member, "form": form, "page": page, "periods": by_period(page, chapters)}
    return render(request, "campaigns/log.html", context)


@require_safe
def history(request: SignedIn, pk: int) -> HttpResponse:
    viewing = view_sheet(request, pk)
    if viewing.member is None:
        raise Http404
    party = viewing.member.party
    acts = list(party.acts.filter(changes__sheet=pk).order_by("-pk")[: PAGE + 1])
    context = {
        "member": viewing.member,
        "sheet": viewing.sheet,
        "periods": by_period(acts[:PAGE], list(Chapter.objects.filter(campaign=party.pk))),
        "has_more": len(acts) > PAGE,
        "reviews": reviews_of(viewing.sheet) if viewing.may_act else [],
        "back_to": viewing.sheet.get_absolute_url(),
    }
    return render(request, "campaigns/history.html", context)
