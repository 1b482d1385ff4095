"""Switching the country rules on, editing the country, and the GM's answer."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from akkad.rules.wording import listed
from akkad.systems.grancrest import founding
from akkad.systems.grancrest.country import Stage
from akkad.web.requests import SignedIn, go
from campaigns.country.editor import CountryForm, effects
from campaigns.country.forms import AnswerForm, RankForm
from campaigns.country.keeping import Desk, changing, country_of, read, switch_on
from campaigns.country.pages import figures
from campaigns.notices.acts import writing
from sheets.access import gm_of, member_of
from sheets.fields import cleaned, complaints, once_of
from sheets.merging import Clash, merged

SUBMITTED = "{} is submitted to the GM."


def done(request: SignedIn, desk: Desk, page: str = "campaigns:country") -> HttpResponse:
    messages.success(request, desk.said)
    return redirect(page, desk.ledger.party.pk)


@require_http_methods(["GET", "POST"])
def switch(request: SignedIn, pk: int) -> HttpResponse:
    gm = gm_of(request, pk)
    if "off" in request.POST:
        with changing(gm, once_of(request)) as desk:
            desk.write(replace(desk.country, in_use=False), "The country rules are switched off.")
        return done(request, desk, "campaigns:country_switch")
    if request.method == "POST":
        with writing(gm, once_of(request)) as ledger:
            switch_on(ledger, cleaned(RankForm(request.POST))["rank"])
        return go(request, reverse("campaigns:country", args=[pk]))
    row = gm.party.sheets.country()
    context = {"member": gm, "country": row and read(row, gm.party), "form": RankForm()}
    return render(request, "country/switch.html", context)


@require_http_methods(["GET", "POST"])
def edit(request: SignedIn, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    if request.method == "GET":
        _, country = country_of(member)
        if country.stage == Stage.SUBMITTED and not member.is_gm:
            return redirect("campaigns:country", pk)
        form = CountryForm(country)
        if country.is_founded and not member.is_gm:
            form.lock_what_is_fixed()
        context = {"member": member, "form": form, "rows": form.rows()}
        return render(request, "country/edit.html", context | figures(country))
    then = request.POST.get("then")
    with changing(member, once_of(request)) as desk:
        form = merged(CountryForm(desk.country, request.POST))
        cleaned(form)
        revised = founding.revise(desk.country, form.edited(), member.is_gm)
        desk.write(revised, f"{revised} is updated.")
        if then == "roll":
            rolled = founding.roll_characteristics(revised, desk.dice)
            new = listed(feature.name for feature in rolled.features[len(revised.features) :])
            desk.write(rolled, f"{rolled} rolls {new}.")
        elif then == "submit":
            desk.write(founding.submit(revised), SUBMITTED.format(revised))
    if then == "submit":
        messages.success(request, desk.said)
        return go(request, reverse("campaigns:country", args=[pk]))
    return done(request, desk, "campaigns:country_edit")


@require_POST
def live_check(request: SignedIn, pk: int) -> HttpResponse:
    form = CountryForm(country_of(member_of(request, pk))[1], request.POST)
    try:
        unread = complaints(merged(form))
    except Clash as clash:
        labels = listed(one.label for one in clash.disputes)
        unread = [f"Someone else has changed {labels} too. Save to choose which stands."]
    edited = form.edited()
    context = {
        "effects": effects(edited),
        "unread": unread,
        "is_unsaved": edited != form.country or bool(unread),
    }
    return render(request, "country/live.html", context | figures(edited))


@require_POST
def submit(request: SignedIn, pk: int) -> HttpResponse:
    with changing(member_of(request, pk), once_of(request)) as desk:
        desk.write(founding.submit(desk.country), SUBMITTED.format(desk.country))
    return done(request, desk)


@require_POST
def withdraw(request: SignedIn, pk: int) -> HttpResponse:
    with changing(member_of(request, pk), once_of(request)) as desk:
        desk.write(founding.withdraw(desk.country), f"{desk.country} is withdrawn from review.")
    return done(request, desk)


@require_POST
def answer(request: SignedIn, pk: int) -> HttpResponse:
    gm = gm_of(request, pk)
    given = cleaned(AnswerForm(request.POST))
    with changing(gm, once_of(request), given["version"]) as desk:
        country, comment = desk.country, given["comment"]
        if "approve" in request.POST:
            desk.write(founding.approve(country), f"{country} is founded under {country.lord}.", comment)
        else:
            desk.write(founding.send_back(country, comment), f"{country} is sent back.", comment)
    return done(request, desk)
