"""The campaign's side of the shop: who is shopping, and the GM's terms."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from akkad.web.requests import SignedIn
from campaigns.chapters.period import period_of
from sheets.access import gm_of, member_of
from sheets.fields import once_of
from sheets.ledger.writer import writing
from sheets.merging import merged
from shop.forms import TermsForm
from shop.stock import Stock, set_open, set_terms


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


@require_http_methods(["GET", "POST"])
def terms(request: SignedIn, pk: int) -> HttpResponse:
    gm = gm_of(request, pk)
    if request.method == "POST":
        with writing(gm, once_of(request)) as ledger:
            form = merged(TermsForm(ledger.book, Stock(pk), request.POST))
            act = set_terms(ledger, form.changed_terms())
        messages.success(request, act.sentence)
        return redirect(request.path)
    return render(request, "shop/terms.html", {"member": gm, "form": TermsForm(gm.party.book, Stock(pk))})
