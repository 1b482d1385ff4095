from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from akkad.rules import perks as rules
from akkad.rules.equipment import carried
from akkad.rules.refusal import Refusal
from akkad.web.requests import SignedIn
from campaigns.chapters.grid import COUNT
from campaigns.intermission.views import do_and_return
from sheets.access import acting_for
from shop import workshop
from shop.stock import Stock


@require_http_methods(["GET", "POST"])
def grind(request: SignedIn, pk: int) -> HttpResponse:
    member, sheet = acting_for(request, pk)
    stock = Stock(member.party_id)
    worn = [
        (bearer, piece, gear, rules.grinding_cost(stock.as_sold(gear)))
        for bearer in member.party.sheets.in_company().order_by("name")
        for piece, gear in carried(bearer.character, sheet.book)
        if rules.can_grind(piece, gear)
    ]
    if request.method == "GET":
        context = {
            "member": member,
            "sheet": sheet,
            "worn": worn,
            "points": rules.grindstone_points(sheet.character),
        }
        return render(request, "campaigns/grind.html", context)
    boxes = {f"mend-{piece.id}" for _, piece, _, _ in worn}
    if any(
        name.startswith("mend-") and name not in boxes and typed.strip(" 0")
        for name, typed in request.POST.dict().items()
    ):
        raise Refusal("A piece that you chose has been mended, sold or stored since. Reload the page.")
    repairs = {}
    for bearer, piece, _, _ in worn:
        try:
            if amount := COUNT.clean(request.POST.get(f"mend-{piece.id}")):
                repairs[bearer.pk, piece.id] = amount
        except forms.ValidationError as error:
            raise Refusal(f"{bearer}'s {piece.name}: {error.messages[0]}") from None
    return do_and_return(request, member, lambda ledger: workshop.grind(ledger, pk, repairs))


@require_http_methods(["GET", "POST"])
def muse(request: SignedIn, pk: int) -> HttpResponse:
    member, sheet = acting_for(request, pk)
    if request.method == "POST":
        return do_and_return(
            request, member, lambda ledger: workshop.muse(ledger, pk, request.POST.get("spell", ""))
        )
    character, book = sheet.character, sheet.book
    pace = rules.musing_pace(character, book)
    spells = [
        (spell, written, max(1, -((written - spell.condition) // pace)))
        for spell in map(Stock(member.party_id).as_sold, book.gear.values())
        if (written := character.tomes.get(spell.name, 0)) or rules.can_write(spell)
    ]
    context = {
        "member": member,
        "sheet": sheet,
        "pace": pace,
        "spells": sorted(spells, key=lambda row: -row[1]),
    }
    return render(request, "campaigns/muse.html", context)
