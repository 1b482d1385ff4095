from typing import Any

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from akkad.rules import milestones as rules
from akkad.rules.refusal import Refusal
from akkad.rules.terms import Stat
from akkad.rules.traits import traits_of
from akkad.web.requests import SignedIn
from campaigns.intermission import milestones
from campaigns.intermission.views import do_and_return
from sheets.access import acting_for
from sheets.builder.form import rally_field
from sheets.fields import LineField, WholeNumberField, cleaned
from sheets.ledger.writer import Ledger
from sheets.merging import merged
from sheets.models import Act, Member, Sheet


class ChoiceForm(forms.Form):
    title = LineField(label="New title", max_length=80, required=False)
    given_up = forms.CharField(required=False)
    trait = forms.CharField(required=False)
    stat = rally_field()

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for stat in Stat:
            self.fields[stat] = WholeNumberField(
                label=f"{stat} +%", min_value=0, max_value=100, required=False
            )

    @property
    def growths(self) -> list[forms.BoundField]:
        return [self[stat] for stat in Stat]


def _choice(form: ChoiceForm, sent: QueryDict) -> rules.Choice:
    given = cleaned(form)
    growths = {stat: given[stat] or 0 for stat in Stat}
    return rules.Choice(given["trait"], given["stat"], growths, sent.getlist("to_store"))


def _page(request: SignedIn, member: Member, sheet: Sheet, level: int, is_swap: bool) -> HttpResponse:
    character, book = sheet.character, sheet.book
    if level not in (rules.swaps_owed if is_swap else rules.picks_owed)(character):
        raise Refusal(f"{sheet} is owed nothing of that kind for level {level}.")
    offered = [
        trait
        for trait in book.traits.values()
        if not trait.retired and (is_swap or trait.section == "utility")
    ]
    context = {
        "member": member,
        "sheet": sheet,
        "character": character,
        "level": level,
        "is_swap": is_swap,
        "form": ChoiceForm(initial={"title": sheet.title}),
        "offered": [
            (trait, rules.why_not_taken(character, trait))
            for trait in sorted(offered, key=lambda one: one.name)
        ],
        "held": [
            (trait, rules.why_not_given_up(character, book, trait)) for trait in traits_of(character, book)
        ],
    }
    return render(request, "campaigns/milestone.html", context)


@require_http_methods(["GET", "POST"])
def pick(request: SignedIn, pk: int, level: int) -> HttpResponse:
    member, sheet = acting_for(request, pk)
    if request.method == "GET":
        return _page(request, member, sheet, level, is_swap=False)
    choice = _choice(ChoiceForm(request.POST), request.POST)
    return do_and_return(request, member, lambda ledger: milestones.pick_trait(ledger, pk, level, choice))


@require_http_methods(["GET", "POST"])
def swap(request: SignedIn, pk: int, level: int) -> HttpResponse:
    member, sheet = acting_for(request, pk)
    if request.method == "GET":
        return _page(request, member, sheet, level, is_swap=True)

    def settle(ledger: Ledger) -> Act:
        form = merged(ChoiceForm(request.POST, initial={"title": ledger.sheet(pk).title}))
        given = cleaned(form)
        choice = _choice(form, request.POST) if given["given_up"] else rules.Choice("")
        return milestones.change_title(ledger, pk, level, given["title"], given["given_up"], choice)

    return do_and_return(request, member, settle)
