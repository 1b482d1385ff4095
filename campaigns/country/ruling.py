"""What members do with the country in play, and what the GM does to it."""

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from akkad.rules.wording import counted
from akkad.systems.grancrest import founding, play
from akkad.systems.grancrest.country import Holding
from akkad.systems.grancrest.forces import muster
from akkad.systems.grancrest.holdings import hand_over
from akkad.systems.grancrest.tables import FORCES, SUPPORTS, Resource
from akkad.web.requests import SignedIn
from campaigns.country.drafting import done
from campaigns.country.forms import CommandForm, ExchangeForm, GrowthForm, HandOverForm, RankForm, UseForm
from campaigns.country.keeping import changing
from sheets.access import gm_of, member_of
from sheets.fields import SeenForm, cleaned, once_of
from sheets.merging import merged, version_to_check


def _version(request: SignedIn) -> int | None:
    cleaned(form := SeenForm(request.POST))
    return version_to_check(form)


@require_POST
def rank(request: SignedIn, pk: int) -> HttpResponse:
    with changing(gm_of(request, pk), once_of(request)) as desk:
        ranked = founding.at_rank(desk.country, cleaned(RankForm(request.POST))["rank"])
        desk.write(ranked, f"{ranked} is given the rank of {ranked.rank.name}.")
    return done(request, desk)


@require_POST
def grow(request: SignedIn, pk: int) -> HttpResponse:
    gm = gm_of(request, pk)
    with changing(gm, once_of(request), _version(request)) as desk:
        size = {"level": desk.country.level, "support_count": desk.country.support_count}
        given = cleaned(merged(GrowthForm(request.POST, initial=size)))
        grown = founding.resize(desk.country, given["level"], given["support_count"])
        desk.write(
            grown, f"{grown} is now level {grown.level}, with a Support Count of {grown.support_count:,}."
        )
    return done(request, desk)


@require_POST
def refresh(request: SignedIn, pk: int) -> HttpResponse:
    with changing(gm_of(request, pk), once_of(request)) as desk:
        if "scenario" in request.POST:
            desk.write(play.new_scenario(desk.country), f"A new scenario begins for {desk.country}.")
        else:
            desk.write(play.new_session(desk.country), f"A new session begins for {desk.country}.")
    return done(request, desk)


@require_POST
def use(request: SignedIn, pk: int) -> HttpResponse:
    with changing(member_of(request, pk), once_of(request)) as desk:
        given = cleaned(UseForm(request.POST))
        name, carrier = given["name"], given["carrier"]
        if name in SUPPORTS:
            after = play.use_support(desk.country, name)
            desk.write(after, f"{after} calls on {name}, with {counted(after.uses_left(name), 'use')} left.")
        else:
            desk.write(
                play.use_artifact(desk.country, name, carrier), f"{carrier or desk.country} uses a {name}."
            )
    return done(request, desk)


@require_POST
def carry(request: SignedIn, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    with changing(member, once_of(request)) as desk:
        given = cleaned(HandOverForm(request.POST))
        stack = Holding(given["name"], given["carrier"], given["choice"])
        handed = hand_over(desk.country, stack, given["count"], given["to"], given["new_choice"])
        sentence = f"{given['to'] or 'Nobody'} now carries {stack.name} ×{given['count']}."
        desk.write(founding.revise(desk.country, handed, member.is_gm), sentence)
    return done(request, desk)


@require_POST
def exchange(request: SignedIn, pk: int) -> HttpResponse:
    with changing(member_of(request, pk), once_of(request)) as desk:
        given = cleaned(ExchangeForm(request.POST))
        traded = play.exchange(desk.country, {name: given[name] or 0 for name in Resource})
        desk.write(traded, f"{traded} exchanges resources for this session.")
    return done(request, desk)


@require_POST
def command(request: SignedIn, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    with changing(member, once_of(request), _version(request)) as desk:
        force = muster(desk.country).get(request.POST.get("force", ""))
        given = cleaned(merged(CommandForm.of(force, request.POST)) if force else CommandForm(request.POST))
        name, leader, morale = given["force"], given["leader"], given["morale"]
        after = play.command(desk.country, name, leader, morale)
        if "ability" in request.POST:
            after = play.use_ability(after, name)
            left = muster(after)[name].morale
            desk.write(after, f"{leader} uses {FORCES[name].ability}, leaving {name} with {left} morale.")
        else:
            desk.write(after, f"{name} is led by {leader or 'nobody'}, with {morale} morale.")
    return done(request, desk, "campaigns:country_forces")
