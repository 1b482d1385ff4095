"""Reading the country: its sheet, its forces, and its exports."""

from functools import partial
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from pydantic_core import to_json

from akkad.stored import COUNTRY
from akkad.systems.grancrest.country import Country
from akkad.systems.grancrest.forces import muster
from akkad.systems.grancrest.holdings import stacks
from akkad.systems.grancrest.play import exchange_limit
from akkad.systems.grancrest.resources import resources, spending
from akkad.systems.grancrest.tables import SUPPORTS
from akkad.systems.grancrest.verdict import check
from akkad.web.downloads import json_download
from akkad.web.requests import SignedIn
from campaigns.country.forms import AnswerForm, CommandForm, ExchangeForm, GrowthForm, RankForm
from campaigns.country.keeping import country_of
from campaigns.country.post import country_post
from sheets.access import member_of
from sheets.forum.copying import copy_box
from sheets.models import Member

LATEST_ENTRIES = 5


def figures(country: Country) -> dict[str, Any]:
    forces = muster(country).values()
    return {
        "country": country,
        "verdict": check(country),
        "resources": resources(country),
        "spending": spending(country),
        "raised": [force for force in forces if force.is_available],
        "lacking": [force for force in forces if not force.is_available],
    }


def _company(member: Member) -> list[str]:
    """Names to suggest. A carrier or a leader may also be someone who has no sheet."""
    return list(member.party.sheets.in_play().order_by("name").values_list("name", flat=True))


@require_safe
def overview(request: SignedIn, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    sheet, country = country_of(member)
    size = {"version": sheet.version, "level": country.level, "support_count": country.support_count}
    context = {
        "member": member,
        "company": _company(member),
        "supports": [
            (
                SUPPORTS[name],
                level,
                SUPPORTS[name].effect_at(level),
                country.uses_left(name),
                country.picks_for(name),
            )
            for name, level in country.supports.items()
        ],
        "stacks": stacks(country),
        "exchange_limit": exchange_limit(country),
        "exchange_form": ExchangeForm(),
        "answer_form": AnswerForm(initial=size, auto_id="answer-%s"),
        "growth_form": GrowthForm(initial=size),
        "rank_form": RankForm(initial={"rank": country.rank.name}),
        "acts": member.party.acts.filter(changes__sheet=sheet).order_by("-pk")[:LATEST_ENTRIES],
    }
    return render(request, "country/overview.html", context | figures(country))


@require_safe
def forces(request: SignedIn, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    sheet, country = country_of(member)
    context = figures(country)
    context |= {"member": member, "version": sheet.version, "company": _company(member)}
    context["commands"] = [(force, CommandForm.of(force)) for force in context["raised"]]
    return render(request, "country/forces.html", context)


@require_safe
def forum_post(request: SignedIn, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    _, country = country_of(member)
    box = copy_box(request, member.party, "the country", partial(country_post, country))
    return render(request, "country/post.html", {"member": member, "country": country, "box": box})


@require_safe
def download(request: SignedIn, pk: int) -> HttpResponse:
    _, country = country_of(member_of(request, pk))
    # Programs read this, so it keeps its first form, without the site's own record of other chapters.
    document = {name: value for name, value in COUNTRY.dump(country).items() if name != "set_aside"}
    return json_download(country.name or "country", to_json(document | {"format": 1}, indent=2))
