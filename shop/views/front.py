"""The campaign's side of the shop: who is shopping, and the GM's terms."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.web.requests import SignedIn
from campaigns.chapters.period import period_of
from sheets.access import gm_of, member_of
from sheets.fields import WholeNumberField, once_of
from sheets.ledger.writer import writing
from sheets.shelves import browse
from shop.stock import Stock, Terms, set_open, set_terms

AMOUNT = WholeNumberField(min_value=0, max_value=999_999, required=False)


@require_safe
def front(request: SignedIn, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    sheets = member.party.sheets.in_company().order_by("name")
    customers = list(sheets if member.is_gm else sheets.filter(owner=request.user))
    if len(customers) == 1 and not member.is_gm:
        return redirect("shop:buy", customers[0].pk)
    return render(
        request, "shop/front.html", {"member": member, "customers": customers, "period": period_of(pk)}
    )


@require_POST
def doors(request: SignedIn, pk: int) -> HttpResponse:
    with writing(gm_of(request, pk), once_of(request)) as ledger:
        act = set_open(ledger, period_of(pk).number, "open" in request.POST)
    messages.success(request, act.sentence)
    return redirect("shop:front", pk)


def _changed_terms(sent: Mapping[str, Any], book: Rulebook, stock: Stock) -> dict[str, Terms]:
    """Only rows that the GM typed in, so that saving never restocks what was bought meanwhile."""
    changed = {}
    for name, gear in book.gear.items():
        try:
            price, left, shown = (
                AMOUNT.clean(sent.get(f"{cell}:{name}")) for cell in ("price", "left", "shown")
            )
        except forms.ValidationError as error:
            raise Refusal(f"{name}: {error.messages[0]}") from None
        now = stock.terms(gear)
        terms = Terms(price, now.left if left == shown else left)
        if f"price:{name}" in sent and terms != now:
            changed[name] = terms
    return changed


@require_http_methods(["GET", "POST"])
def terms(request: SignedIn, pk: int) -> HttpResponse:
    gm = gm_of(request, pk)
    if request.method == "POST":
        with writing(gm, once_of(request)) as ledger:
            act = set_terms(ledger, _changed_terms(request.POST, ledger.book, Stock(pk)))
        messages.success(request, act.sentence)
        return redirect(request.path)
    stock = Stock(pk)
    rows = [(gear, stock.terms(gear)) for gear in browse(gm.party.book, "all", "")]
    return render(request, "shop/terms.html", {"member": gm, "rows": rows})
