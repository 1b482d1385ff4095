from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from akkad.rules import perks
from akkad.rules.fitting import try_on
from akkad.rules.refusal import Refusal
from akkad.web.requests import SignedIn, next_path
from campaigns.log.undoing import ActForm
from sheets.access import acting_for
from sheets.fields import WholeNumberField, cleaned, once_of
from sheets.ledger.writer import writing
from sheets.shelves import SHELVES, browse
from shop import counter
from shop.display import appraisals, ware
from shop.stock import Stock
from shop.views.customer import trip


def _pressed(request: SignedIn, *buttons: str) -> tuple[str, int, str]:
    """A button's value is the price that it showed, a colon, and what it is for."""
    for button in buttons:
        shown, _, subject = request.POST.get(button, "").partition(":")
        try:
            return button, WholeNumberField().clean(shown), subject
        except forms.ValidationError:
            continue
    raise Refusal("Press one of the shop's buttons.")


@require_http_methods(["GET", "POST"])
def buy(request: SignedIn, pk: int) -> HttpResponse:
    member, sheet = acting_for(request, pk)
    if request.method == "POST":
        button, shown, name = _pressed(request, "buy", "bargain")
        with writing(member, once_of(request)) as ledger:
            act = counter.buy(ledger, pk, name, button == "bargain", shown)
        messages.success(request, act.sentence)
        return redirect(request.get_full_path())
    context, stock, book = trip(member, sheet), Stock(member.party_id), sheet.book
    shelf, search, suits = request.GET.get("shelf", "all"), request.GET.get("q", ""), "suits" in request.GET
    may_bargain = perks.is_unused(context["character"], perks.BARGAIN, context["period"].number)
    wares = [
        ware(context["character"], book, stock, gear, may_bargain) for gear in browse(book, shelf, search)
    ]
    context |= {
        "wares": [one for one in wares if one.suits or not suits],
        "shelves": {"all": "Everything", **SHELVES}.items(),
        "shelf": shelf,
        "may_bargain": may_bargain,
        "may_buy": context["is_open"] and context["free_slots"] and sheet.is_in_company,
    }
    return render(request, "shop/buy.html", context)


@require_safe
def fitting(request: SignedIn, pk: int) -> HttpResponse:
    _, sheet = acting_for(request, pk)
    gear = sheet.book.gear.get(request.GET.get("gear", ""))
    if gear is None:
        raise Refusal("That piece is not in the shop.")
    return render(request, "shop/fitting.html", {"shifts": try_on(sheet.character, sheet.book, gear)})


@require_http_methods(["GET", "POST"])
def smithy(request: SignedIn, pk: int) -> HttpResponse:
    member, sheet = acting_for(request, pk)
    lines = appraisals(sheet.character, sheet.book, Stock(member.party_id))
    worn = [line for line in lines if line.repair is not None]
    if request.method == "POST":
        button, shown, piece_id = _pressed(request, "sell", "repair", "repair_all")
        with writing(member, once_of(request)) as ledger:
            if button == "sell":
                act = counter.sell(ledger, pk, piece_id, shown)
            else:
                pieces = [piece_id] if button == "repair" else [line.piece.id for line in worn]
                act = counter.repair(ledger, pk, pieces, shown)
        messages.success(request, act.sentence)
        return redirect(request.path)
    context = {"lines": lines, "worn": worn, "all_repairs": sum(line.repair or 0 for line in worn)}
    return render(request, "shop/smithy.html", trip(member, sheet) | context)


@require_POST
def take_back(request: SignedIn, pk: int) -> HttpResponse:
    member, _ = acting_for(request, pk)
    with writing(member, once_of(request)) as ledger:
        act = counter.take_back(ledger, pk, cleaned(ActForm(request.POST))["act"])
    messages.success(request, f"Taken back: {act}")
    return redirect(next_path(request) or reverse("shop:buy", args=[pk]))
