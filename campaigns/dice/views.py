"""Rolling at the table, and checking any roll against its secret."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from akkad.rules.refusal import Refusal
from akkad.web.rates import exceeded
from akkad.web.requests import SignedIn
from campaigns.dice.table_rolls import roll_at_table
from campaigns.notices.acts import writing
from sheets.access import member_of
from sheets.fields import LineField, cleaned, once_of
from sheets.ledger.dice import derive_roll
from sheets.models import Act, Member, Roll
from sheets.models.party import seal_of

PAGE = 200
ROLL_RATE = "60/m"


class RollForm(forms.Form):
    formula = LineField(label="Dice", max_length=60, initial="2d6+1")
    purpose = LineField(label="What for", max_length=120, required=False)


def _visible(member: Member) -> QuerySet[Roll]:
    return member.party.rolls.all() if member.is_gm else member.party.rolls.filter(veiled=False)


@require_http_methods(["GET", "POST"])
def dice(request: SignedIn, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    if request.method == "POST":
        given = cleaned(RollForm(request.POST))
        if wait := exceeded(request, "rolls", ROLL_RATE):
            raise Refusal(f"That is a lot of rolls at once. Wait {wait} seconds.")
        with writing(member, once_of(request)) as ledger:
            act = roll_at_table(ledger, **given)
        messages.success(request, act.sentence)
        return redirect(request.path)
    counts = dict(_visible(member).values_list("seal").annotate(Count("pk")))
    seal, revealed = member.party.seal, member.party.revealed_secrets.order_by("-pk")
    known = {"", seal, *(one.seal for one in revealed)}
    context = {
        "member": member,
        "form": RollForm(),
        "acts": member.party.acts.filter(kind=Act.Kind.ROLL).order_by("-pk")[:10],
        "seal": seal,
        "sealed_rolls": counts.get(seal, 0),
        "revealed": [(one, counts.get(one.seal, 0)) for one in revealed],
        "left_behind": [(other, count) for other, count in sorted(counts.items()) if other not in known],
    }
    return render(request, "campaigns/dice.html", context)


@require_safe
def rolls(request: SignedIn, pk: int, seal: str) -> HttpResponse:
    member = member_of(request, pk)
    revealed = member.party.revealed_secrets.filter(seal=seal).first()
    made = _visible(member).filter(seal=seal).order_by("pk")
    page = Paginator(made, PAGE).get_page(request.GET.get("page"))
    if not (revealed or page or seal == member.party.seal):
        raise Http404
    context = {"member": member, "seal": seal, "revealed": revealed, "page": page}
    if revealed:
        everything = made.only("party", "scope", "purpose", "sides", "result")
        wrong = {
            one.pk for one in everything if derive_roll(revealed.secret, one.key, one.sides) != one.result
        }
        context |= {"wrong": wrong, "seal_holds": seal_of(revealed.secret) == seal}
    return render(request, "campaigns/rolls.html", context)


@require_safe
def roll(request: SignedIn, pk: int, ref: str) -> HttpResponse:
    member = member_of(request, pk)
    found = get_object_or_404(_visible(member), ref=ref)
    revealed = member.party.revealed_secrets.filter(seal=found.seal).first()
    again = revealed and derive_roll(revealed.secret, found.key, found.sides)
    return render(
        request,
        "campaigns/roll.html",
        {"member": member, "roll": found, "revealed": revealed, "again": again},
    )
