"""A round's table talk, as a part of the battle's pages that loads and renews itself."""

from django import forms
from django.db.models import Count, Max
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from akkad.web.requests import SignedIn
from campaigns.battles.play.vantage import Vantage, vantage_of
from campaigns.battles.talk import saying
from campaigns.battles.talk.links import with_tiles_linked
from sheets.fields import IdField, cleaned
from sheets.merging import editing
from sheets.prose.writing import FormattedField


class RoundForm(forms.Form):
    round = IdField(required=False)


class RemarkForm(forms.Form):
    remark = FormattedField(label="Your remark", max_length=saying.LONGEST_REMARK)


class RemovalForm(forms.Form):
    remove = IdField()


def _at_the_table(request: SignedIn, pk: int, battle: int) -> Vantage:
    vantage = vantage_of(request, pk, battle)
    if vantage.member.is_practice:
        raise Http404
    return vantage


@require_safe
def talk(request: SignedIn, pk: int, battle: int) -> HttpResponse:
    """An open page asks with its stamp. Talk is no part of the pulse, or it would stale the GM's forms."""
    vantage = _at_the_table(request, pk, battle)
    remarks, asked = vantage.battle.remarks, RoundForm(request.GET)
    rounds = list(remarks.values_list("round").annotate(Count("pk"), Max("pk")).order_by("round"))
    said, latest = sum(count for _, count, _ in rounds), max((last for *_, last in rounds), default=0)
    stamp = f"{vantage.battle.public_pulse}-{vantage.battle.running:d}-{said}-{latest}"
    if request.GET.get("stamp") == stamp:
        return HttpResponse(status=204)
    state = vantage.head.state
    chosen = asked.cleaned_data["round"] if asked.is_valid() else None
    round = chosen or state.round
    context = {
        "vantage": vantage,
        "stamp": stamp,
        "round": round,
        "now": state.round,
        "pinned": round if round != state.round else "",
        "rounds": [(number, count) for number, count, _ in rounds if number != round],
        "remarks": [
            (each, with_tiles_linked(each.text, state.ground))
            for each in remarks.filter(round=round).order_by("pk")[: saying.MOST_OF_ALL]
        ],
        "longest": saying.LONGEST_REMARK,
    }
    return render(request, "battles/talk/talk.html", context)


@require_POST
def say(request: SignedIn, pk: int, battle: int) -> HttpResponse:
    vantage = _at_the_table(request, pk, battle)
    with editing(request, pk):
        vantage.battle.refresh_from_db(fields=["head", "running"])
        if "remove" not in request.POST:
            saying.say(vantage, cleaned(RemarkForm(request.POST))["remark"])
        elif remark := vantage.battle.remarks.filter(pk=cleaned(RemovalForm(request.POST))["remove"]).first():
            saying.unsay(vantage, remark)
            return redirect(f"{vantage.link('talk')}?round={remark.round}")
    return redirect(vantage.link("talk"))
