"""The chronicle's pages, for members and for those with the campaign's link."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from akkad.web.downloads import html_download
from akkad.web.requests import Request, SignedIn
from campaigns.battles.models import PostedOrder
from campaigns.chronicle.book import book_of
from campaigns.chronicle.cast import Cast
from campaigns.chronicle.editing import may_claim_by_name
from campaigns.chronicle.so_far import recaps_of
from campaigns.chronicle.tale import Tale
from campaigns.chronicle.telling import tales_of
from campaigns.chronicle.typesetting import Typesetter
from campaigns.chronicle.views.records import offer
from campaigns.models import Campaign, Chapter
from sheets.access import member_of
from sheets.faces import Face, face_of
from sheets.models import Member, Sheet, Status
from sheets.sharing import share_url, unlisted


def _campaign(pk: int) -> Campaign:
    return Campaign.objects.select_related("party", "publication").get(pk=pk)


def _published(token: str) -> Campaign:
    campaigns = Campaign.objects.select_related("party").exclude(publication=None)
    return get_object_or_404(campaigns, party__share_token=token)


def _shared_face(token: str, sheet: Sheet) -> Face:
    return face_of(sheet, reverse("campaigns:shared_portrait", args=[token, sheet.pk]))


def _contents(campaign: Campaign, sheets: list[Sheet]) -> dict[str, Any]:
    return {
        "campaign": campaign,
        "recaps": recaps_of(campaign.pk, list(campaign.chapters.all())),
        "living": [sheet for sheet in sheets if sheet.is_in_company],
        "fallen": [sheet for sheet in sheets if sheet.status == Status.DEAD],
    }


@require_safe
def contents(request: SignedIn, pk: int) -> HttpResponse:
    member, campaign = member_of(request, pk), _campaign(pk)
    sheets = list(member.party.sheets.approved().order_by("name"))
    context = _contents(campaign, sheets) | offer(member, sheets)
    context |= {"member": member, "link": share_url(request, "chronicle:shared", member.party)}
    return render(request, "chronicle/contents.html", context)


@login_not_required
@require_safe
def shared(request: Request, campaign_token: str) -> HttpResponse:
    campaign = _published(campaign_token)
    context = _contents(campaign, list(campaign.party.sheets.approved().order_by("name")))
    return unlisted(render(request, "chronicle/shared_contents.html", context))


def _tale(party_id: int, number: int, with_notes: bool = False) -> tuple[Tale, dict[str, Any]]:
    near = Chapter.objects.filter(campaign=party_id, number__range=(number - 1, number + 1))
    chapters = {chapter.number: chapter for chapter in near}
    if number not in chapters:
        raise Http404
    [tale] = tales_of([chapters[number]], chapters.get(number + 1), with_notes)
    return tale, {"earlier": chapters.get(number - 1), "later": chapters.get(number + 1)}


def _written_by(member: Member, tale: Tale) -> set[tuple[int, int, str]]:
    battles = [episode.battle for episode in tale.episodes] if may_claim_by_name(member) else []
    orders = PostedOrder.objects.filter(battle__in=list(filter(None, battles)), by_name=member.user.username)
    return set(orders.exclude(prose="").order_by().values_list("battle", "round", "unit"))


@require_safe
def chapter_page(request: SignedIn, pk: int, number: int) -> HttpResponse:
    member = member_of(request, pk)
    tale, context = _tale(pk, number, with_notes=member.is_gm)
    cast, is_open = Cast(member.party, member.party.sheets.approved()), not member.party.archived
    setter = Typesetter(
        tale, cast, url=request.path, is_editing=member.is_gm and is_open and "edit" in request.GET
    )
    if is_open:
        setter.own = {uid for uid, sheet in cast.sheets.items() if sheet.owner_id == member.user_id}
        setter.written = _written_by(member, tale)
    context |= {
        "member": member,
        "page": setter.page(),
        "is_editing": setter.is_editing,
        "pictures": cast.pictures(),
    }
    return render(request, "chronicle/chapter.html", context)


@login_not_required
@require_safe
def shared_chapter(request: Request, campaign_token: str, number: int) -> HttpResponse:
    campaign = _published(campaign_token)
    tale, context = _tale(campaign.pk, number)
    sheets = campaign.party.sheets.approved()
    cast = Cast(campaign.party, sheets, lambda sheet: _shared_face(campaign_token, sheet), is_member=False)
    context |= {"campaign": campaign, "page": Typesetter(tale, cast).page(), "pictures": cast.pictures()}
    return unlisted(render(request, "chronicle/shared_chapter.html", context))


@require_safe
def book(request: SignedIn, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    return html_download(member.party.name, book_of(_campaign(pk)))
