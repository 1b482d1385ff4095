from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from akkad.rules.battle.ready_maps import READY_MAPS
from akkad.rules.refusal import Refusal
from akkad.rules.wording import counted
from akkad.web.requests import SignedIn, go
from campaigns.chapters import lifecycle
from campaigns.chapters.forms import ChapterForm
from campaigns.chapters.grid import BaseGrid, Grid
from campaigns.chapters.period import period_of
from campaigns.intermission.checklist import about_to_lapse
from campaigns.models import Chapter
from campaigns.notices.acts import writing
from campaigns.posts import results_post
from sheets.access import gm_of, member_of
from sheets.fields import once_of
from sheets.forum.copying import copy_box
from sheets.merging import editing, merged
from sheets.models import Act, Member, Sheet
from sheets.models.party import AKKAD
from sheets.systems import system_of


def _chapter(pk: int, number: int) -> Chapter:
    return get_object_or_404(Chapter, campaign=pk, number=number)


@require_http_methods(["GET", "POST"])
def new(request: SignedIn, pk: int) -> HttpResponse:
    gm = gm_of(request, pk)
    ready = READY_MAPS.get(request.GET.get("ready", ""))
    story = {"title": ready.plan.name, "summary": ready.opening} if ready else None
    form = ChapterForm(request.POST or None, initial=story)
    if form.is_valid():
        with writing(gm, once_of(request)) as ledger:
            chapter = lifecycle.open_chapter(ledger, **form.cleaned_data)
        return go(request, chapter.get_absolute_url())
    context: dict[str, Any] = {"member": gm, "form": form}
    if gm.party.system == AKKAD:
        context["intro"] = "The shop closes while a chapter is open. You can open it again under Shop."
        context["starters"] = [each for each in READY_MAPS.values() if each is not ready]
        context["lapsing"] = about_to_lapse(gm.party, period_of(pk))
    return render(request, "campaigns/chapter_form.html", context)


@require_http_methods(["GET", "POST"])
def edit(request: SignedIn, pk: int, number: int) -> HttpResponse:
    gm = gm_of(request, pk)
    with editing(request, pk, even_archived=True):
        chapter = _chapter(pk, number)
        form = merged(ChapterForm(request.POST or None, initial=vars(chapter)))
        if form.is_valid():
            title = lifecycle.unnumbered(form.cleaned_data["title"], number)
            Chapter.objects.filter(pk=chapter.pk).update(**form.cleaned_data | {"title": title})
            return go(request, chapter.get_absolute_url())
    return render(request, "campaigns/chapter_form.html", {"member": gm, "form": form, "chapter": chapter})


@require_safe
def chapter_page(request: SignedIn, pk: int, number: int) -> HttpResponse:
    member, chapter = member_of(request, pk), _chapter(pk, number)
    logged = chapter.results_and_awards()
    results = [act for act in logged if act.kind == Act.Kind.RESULT]
    awards = [act for act in logged if act.kind == Act.Kind.AWARD and not act.undone]
    batches = [list(acts) for _, acts in groupby(results, attrgetter("batch"))]
    standing = [act for act in results if not act.undone]
    context = {
        "member": member,
        "chapter": chapter,
        "box": copy_box(
            request, member.party, "the results", partial(results_post, chapter, standing, awards)
        ),
        "awards": awards,
        "is_latest": chapter == lifecycle.latest_chapter(pk),
        "batches": [(acts, [act for act in acts if not act.undone]) for acts in reversed(batches)],
        "has_results": bool(standing),
    }
    return render(request, system_of(member.party).template("campaigns/chapter.html"), context)


@require_POST
def turn(request: SignedIn, pk: int, number: int) -> HttpResponse:
    with writing(gm_of(request, pk), once_of(request)) as ledger:
        match request.POST.get("to"):
            case "close":
                lifecycle.close_chapter(ledger, number)
                messages.success(request, f"Chapter {number} is closed. The company is in intermission.")
            case "reopen":
                lifecycle.reopen_chapter(ledger, number)
                messages.success(request, f"Chapter {number} is open again.")
            case "cancel":
                lifecycle.cancel_chapter(ledger, number)
                return go(request, reverse("campaigns:campaign", args=[pk]))
            case _:
                raise Refusal("Choose whether to close, reopen or take back the chapter.")
    return redirect("campaigns:chapter", pk, number)


@require_http_methods(["GET", "POST"])
def grid_page(request: SignedIn, pk: int, number: int) -> HttpResponse:
    gm = gm_of(request, pk)
    return serve_grid(request, gm, number, lambda company: Grid(company, gm.party.book, request.POST))


def _by_name(sheets: Iterable[Sheet]) -> list[Sheet]:
    return sorted(sheets, key=lambda sheet: (sheet.name.casefold(), sheet.pk))


def serve_grid(
    request: SignedIn, gm: Member, number: int, grid_of: Callable[[list[Sheet]], BaseGrid[Any]]
) -> HttpResponse:
    chapter = _chapter(gm.party_id, number)
    if not chapter.is_open:
        raise Refusal(f"Chapter {number} is closed. Reopen it to log more.")
    is_saving = "save" in request.POST
    if is_saving:
        with writing(gm, once_of(request)) as ledger:
            grid = grid_of(_by_name(ledger.in_play()))
            is_as_previewed = grid.filled and not grid.errors and request.POST["save"] == grid.digest
            acts = grid.log(ledger, number) if is_as_previewed else []
        if is_as_previewed:
            messages.success(request, f"Logged for {counted(len(acts), 'character')}.")
            return go(request, chapter.get_absolute_url())
    else:
        grid = grid_of(_by_name(gm.party.sheets.in_play()))
    context = {
        "member": gm,
        "chapter": chapter,
        "grid": grid,
        "previewed": request.method == "POST",
        "was_stale": is_saving,
        "sent_once": request.POST.get("once"),
    }
    return render(request, system_of(gm.party).template("campaigns/grid.html"), context)
