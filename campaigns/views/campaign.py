"""A campaign's front page, its roster, and founding it."""

from functools import partial
from statistics import median_high

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from akkad.rules.levels import XP_PER_LEVEL, total_xp
from akkad.web.queries import Prepared
from akkad.web.requests import SignedIn, go
from campaigns.first_steps import first_steps
from campaigns.forms import CampaignForm, FoundingForm
from campaigns.members import membership
from campaigns.models import Campaign
from campaigns.notices.acts import writing
from campaigns.posts import roster_post
from sheets.access import gm_of, member_of
from sheets.fields import once_of
from sheets.figures import Figures
from sheets.forum.copying import copy_box
from sheets.merging import editing, merged
from sheets.models import Party, Sheet, SheetKind, Status
from sheets.models.sheet import APPROVED, EDITABLE
from sheets.sharing import share_url
from sheets.systems import system_of


@require_http_methods(["GET", "POST"])
def new(request: SignedIn) -> HttpResponse:
    form = FoundingForm(request.POST or None)
    if form.is_valid():
        campaign = membership.found(request.user, once_of(request), **form.cleaned_data)
        return go(request, campaign.get_absolute_url())
    return render(request, "campaigns/new.html", {"form": form})


@require_safe
def campaign_page(request: SignedIn, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    campaign = member.party.campaign
    visible = Q(status__in=APPROVED) | Q(owner=request.user, status__in=EDITABLE)
    if member.is_gm:
        visible |= Q(status=Status.SUBMITTED)
    sheets = list(member.party.sheets.filter(visible).select_related("owner", "claim").order_by("name"))
    chapters = list(campaign.chapters.reverse())
    invitation = campaign.invitations.filter(revoked=False).first() if member.is_gm else None
    mine = [sheet for sheet in sheets if sheet.owner_id == request.user.pk]
    is_new = not chapters or not (member.is_gm or any(sheet.is_approved for sheet in mine))
    context = {
        "member": member,
        "campaign": campaign,
        "in_battle": any(sheet.engaged for sheet in sheets),
        "offers_notices": is_new and not request.user.outlets.filter(is_gone=False).exists(),
        "chapters": chapters,
        "open_chapter": chapters[0] if chapters and chapters[0].is_open else None,
        "company": [sheet for sheet in sheets if sheet.status == Status.ACTIVE],
        "has_approved": any(sheet.is_approved for sheet in sheets),
        "waiting": [sheet for sheet in sheets if member.is_gm and sheet.status == Status.SUBMITTED],
        "mine": mine,
        "first_steps": first_steps(member, chapters, sheets),
        "invitation_url": invitation and request.build_absolute_uri(invitation.get_absolute_url()),
    }
    return render(request, system_of(member.party).template("campaigns/campaign.html"), context)


@Prepared
def _enrolled(party: int) -> QuerySet[Sheet]:
    """Each has the name of its `player`, who may not have claimed it yet."""
    return (
        Sheet.objects.filter(party=party)
        .approved(or_kind=SheetKind.STORE)
        .annotate(player=Coalesce("owner__username", "claim__player"))
        .defer("biography", "import_notes", "rerolls_seen", "updated")
        .order_by("name")
    )


@require_safe
def roster(request: SignedIn, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    book = member.party.book
    sheets = _enrolled(pk)
    for sheet in sheets:
        sheet.party = member.party
    in_play = [sheet for sheet in sheets if sheet.status == Status.ACTIVE]
    company = [(sheet, Figures(sheet.without_dice, book)) for sheet in in_play]
    earned = {sheet: total_xp(figures.character) for sheet, figures in company}
    middle = median_high(earned.values()) if earned else 0
    absent = [sheet for sheet in sheets if sheet.is_approved and sheet.status != Status.ACTIVE]
    post = partial(roster_post, member.party, company, absent)
    context = {
        "member": member,
        "box": copy_box(request, member.party, "the roster", post),
        "company": company,
        "lagging": [(sheet, middle - xp) for sheet, xp in earned.items() if middle - xp >= XP_PER_LEVEL // 2],
        "absent": absent,
        "store": next(sheet.store for sheet in sheets if sheet.is_store),
    }
    return render(request, "campaigns/roster.html", context)


@require_http_methods(["GET", "POST"])
def details(request: SignedIn, pk: int) -> HttpResponse:
    member = gm_of(request, pk)
    with editing(request, pk, even_archived=True):
        campaign = Campaign.objects.select_related("party").get(pk=pk)
        form = merged(
            CampaignForm(request.POST or None, initial=vars(campaign) | {"name": campaign.party.name})
        )
        if form.is_valid():
            Party.objects.filter(pk=pk).update(name=form.cleaned_data.pop("name"))
            Campaign.objects.filter(pk=pk).update(**form.cleaned_data)
            messages.success(request, "The campaign's details are saved.")
            return go(request, campaign.get_absolute_url())
    return render(request, "campaigns/details.html", {"member": member, "form": form})


@require_http_methods(["GET", "POST"])
def manage(request: SignedIn, pk: int) -> HttpResponse:
    gm = gm_of(request, pk)
    if request.method == "GET":
        link = share_url(request, "campaigns:shared", gm.party)
        return render(
            request, system_of(gm.party).template("campaigns/manage.html"), {"member": gm, "share_url": link}
        )
    with writing(gm, once_of(request), even_archived=True) as ledger:
        act = membership.set_archived(ledger, "archive" in request.POST)
    messages.success(request, act.sentence)
    return redirect(request.path)
