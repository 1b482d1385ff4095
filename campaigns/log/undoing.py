"""Undoing and redoing entries, and telling the players whose sheets that changed."""

from collections.abc import Callable, Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from akkad.rules.refusal import Refusal
from akkad.web.requests import SignedIn, go, next_path
from campaigns.log.shifts import shifts
from campaigns.notices.acts import writing
from campaigns.notices.models import Kind
from campaigns.notices.telling import sheet_topic, withdraw
from sheets.access import gm_of, own_sheet
from sheets.fields import IdField, cleaned, once_of
from sheets.ledger import undo as undoing
from sheets.ledger.undo.titles import retitled
from sheets.ledger.writer import Ledger
from sheets.models import Act, Party

MOST_AT_ONCE = 10_000
NEWS_SHOWN = 20

Guard = Callable[[Ledger, Sequence[Act]], None]


class ActForm(forms.Form):
    act = IdField(label="Entry")


def _back(request: SignedIn, pk: int) -> str:
    return next_path(request) or reverse("campaigns:log", args=[pk])


def _act_ids(sent: QueryDict) -> list[int]:
    """One field may name many, because a form has a limit on fields."""
    named, field = ",".join(sent.getlist("act")).replace(",", " ").split(), IdField()
    if len(named) > MOST_AT_ONCE:
        raise Refusal(f"That is more than {MOST_AT_ONCE:,} entries at once. Undo the later ones first.")
    try:
        return [field.clean(one) for one in named]
    except forms.ValidationError:
        raise Refusal("There is no such entry in this campaign's log.") from None


def _foreseen(party: Party, chosen: Sequence[Act]) -> dict[str, Any]:
    plan = undoing.foresee(party, chosen)
    titles, previews = retitled(plan.effects, forward=False), []
    for pk, after in sorted(plan.reckoning.after.items(), key=lambda pair: str(pair[1].sheet)):
        sheet = after.sheet
        lines = shifts(sheet, sheet.snapshot, after.snapshot)
        if pk in titles:
            lines.append(f"Title: {sheet.title} → {titles[pk] or 'none'}")
        previews += [(sheet, lines)] if lines else []
    reasons = {effect.act: reason for effect, reason in plan.in_the_way.items()}
    later = sorted(reasons, key=lambda act: -act.pk)
    return {
        "later": later,
        "obstacles": [(act, reasons[act]) for act in later],
        "previews": previews,
        "engaged": [sheet for sheet, _ in previews if sheet.engaged],
        "act_ids": ",".join(str(act.pk) for act in (*chosen, *later)),
    }


@require_http_methods(["GET", "POST"])
def undo(request: SignedIn, pk: int) -> HttpResponse:
    gm = gm_of(request, pk)
    act_ids = _act_ids(request.POST if request.method == "POST" else request.GET)
    if request.method == "POST":
        with writing(gm, once_of(request)) as ledger:
            undone = undoing.undo(ledger, act_ids)
        messages.success(request, undoing.summed_up("Undone", undone))
        return go(request, _back(request, pk))
    standing = gm.party.acts.filter(pk__in=act_ids, undone=False).order_by("-pk")
    if not (chosen := [act for act in standing if act.is_reversible]):
        raise Refusal("There is nothing there to undo.")
    context = {"member": gm, "chosen": chosen, "back": _back(request, pk)}
    return render(request, "campaigns/undo.html", context | _foreseen(gm.party, chosen))


@require_POST
def redo(request: SignedIn, pk: int, guards: Sequence[Guard] = ()) -> HttpResponse:
    """`guards` are those of the apps above this one, which keep things that the ledger does not."""
    redone: dict[int, Act] = {}
    with writing(gm_of(request, pk), once_of(request)) as ledger:
        for one in sorted(_act_ids(request.POST)):
            redone |= {} if one in redone else {act.pk: act for act in undoing.redo(ledger, one)}
        if not (acts := list(redone.values())):
            raise Refusal("Choose an entry to redo.")
        for guard in guards:
            guard(ledger, acts)
    messages.success(request, undoing.summed_up("Redone", acts))
    return redirect(_back(request, pk))


@require_http_methods(["GET", "POST"])
def news(request: SignedIn, pk: int) -> HttpResponse:
    sheet = own_sheet(request, pk)
    unread = sheet.changes.filter(is_news=True)
    if request.method == "POST":
        unread.filter(act__lte=cleaned(ActForm(request.POST))["act"]).update(is_news=False)
        if sheet.party_id and not unread.exists():
            withdraw(sheet.party_id, sheet_topic(sheet.pk, Kind.UNDO))
        return go(request, reverse("campaigns:home"))
    latest = unread.select_related("act").order_by("-act")[:NEWS_SHOWN]
    told = [(change.act, shifts(sheet, change.before, change.after)) for change in latest]
    return render(request, "campaigns/news.html", {"sheet": sheet, "told": told})
