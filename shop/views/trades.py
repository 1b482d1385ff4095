from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from akkad.rules.character import MOST_AURUMS
from akkad.web.requests import SignedIn
from sheets.access import acting_for
from sheets.fields import IdField, WholeNumberField, cleaned, once_of
from sheets.ledger.writer import writing
from sheets.models import SheetKind
from shop import trades
from shop.views.customer import trip


class TradeForm(forms.Form):
    """With no recipient, the character takes from the company. Nobody takes from another character."""

    to = IdField(label="Recipient", required=False)
    piece = forms.CharField(required=False)
    aurums = WholeNumberField(min_value=1, max_value=MOST_AURUMS, required=False)


@require_http_methods(["GET", "POST"])
def trade(request: SignedIn, pk: int) -> HttpResponse:
    member, sheet = acting_for(request, pk)
    if request.method == "POST":
        given = cleaned(TradeForm(request.POST))
        with writing(member, once_of(request)) as ledger:
            giver, taker = (pk, given["to"]) if given["to"] else (ledger.store().pk, pk)
            if given["piece"]:
                act = trades.move_piece(ledger, giver, taker, given["piece"])
            else:
                act = trades.move_aurums(ledger, giver, taker, given["aurums"] or 0)
        messages.success(request, act.sentence)
        return redirect(f"{request.path}?to={given['to'] or ''}")
    others = member.party.sheets.in_company(or_kind=SheetKind.STORE).exclude(pk=pk).order_by("name")
    store, book = next(other for other in others if other.is_store), sheet.book
    context = {
        "recipients": [store, *(other for other in others if other is not store)],
        "chest": store.store.aurums,
        "pack": [(piece, book.gear[piece.name]) for piece in sheet.character.gear],
        "stored": [(piece, book.gear[piece.name]) for piece in store.store.gear],
    }
    return render(request, "shop/trade.html", trip(member, sheet) | context)
