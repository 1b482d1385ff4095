"""Finding a campaign's battles, starting one, and telling each user that theirs needs them."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from akkad.rules.battle.plan import Plan
from akkad.rules.battle.ready_maps import READY_MAPS
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.tiles import read_tile
from akkad.rules.bestiary import BESTIARY
from akkad.rules.combat.fighter import max_vit
from akkad.web.requests import SignedIn, go
from campaigns.battles.bestiary.faces import faces_of
from campaigns.battles.bestiary.shelf import enemies_of
from campaigns.battles.field.state import Muster
from campaigns.battles.maps.survey import Survey
from campaigns.battles.models import Battle, Map
from campaigns.battles.play import starting
from campaigns.battles.play.objectives import stopped_for
from campaigns.battles.play.vantage import Vantage, gm_vantage
from campaigns.chapters.lifecycle import latest_chapter
from campaigns.models import Chapter
from campaigns.notices.acts import writing
from sheets.access import gm_of, member_of
from sheets.fields import once_of
from sheets.models import Member, Status
from sheets.systems.adapter import Errand


@dataclass(frozen=True)
class Candidate:
    uid: str
    name: str
    wounds: str
    stays_behind: bool


def _candidates(muster: Muster, places: int) -> list[Candidate]:
    """As many deploy as the map has places for, but none who has retreated from the chapter."""
    candidates = []
    for uid, fighter in muster.company.items():
        if muster.sheets[uid].status != Status.ACTIVE:
            continue
        most, deploys = max_vit(fighter, muster.book), fighter.is_alive and places > 0
        wounds = [f"{fighter.vit}/{most} VIT"] * (fighter.vit < most) + [
            each.name for each in fighter.statuses
        ]
        note = ", ".join(wounds) if fighter.is_alive else "Retreated: 1 VIT unless rested"
        candidates.append(Candidate(uid, fighter.name, note, not deploys))
        places -= deploys
    return candidates


def _plans(pk: int) -> dict[str, Plan]:
    own = Map.objects.filter(campaign=pk, discarded=False).order_by("-updated")
    return {str(row.pk): row.plan for row in own} | {key: ready.plan for key, ready in READY_MAPS.items()}


@require_safe
def battles(request: SignedIn, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    fought = list(Battle.objects.filter(campaign=pk).select_related("chapter", "ending").order_by("-number"))
    running = next((battle for battle in fought if battle.running), None)
    if running and "all" not in request.GET:
        return redirect(running)
    context = {"member": member, "battles": fought, "running": running, "chapter": latest_chapter(pk)}
    return render(request, "battles/play/battles.html", context)


@require_safe
def panel(request: SignedIn, pk: int, number: int) -> HttpResponse:
    member, chapter = member_of(request, pk), get_object_or_404(Chapter, campaign=pk, number=number)
    fought = list(chapter.battles.select_related("chapter", "ending").order_by("-number"))
    context = {"member": member, "battles": fought, "chapter": chapter}
    return render(request, "battles/play/panel.html", context | {"running": any(b.running for b in fought)})


@require_http_methods(["GET", "POST"])
def start(request: SignedIn, pk: int) -> HttpResponse:
    gm, plans, chapter = gm_of(request, pk), _plans(pk), latest_chapter(pk)
    namesakes = (key for key, plan in plans.items() if chapter and plan.name == chapter.title)
    key = request.GET.get("map") or next(namesakes, next(iter(plans)))
    if key not in plans:
        raise Http404
    # A ready map keeps its ready enemies, even where the campaign has its own of their names.
    ready = list(BESTIARY.values()) if key in READY_MAPS else []
    if request.method == "POST":
        company = list(gm.party.sheets.in_play().order_by("name"))
        chosen = {sheet.pk: request.POST.get(f"tile-{sheet.uid}", "out") for sheet in company}
        deployment = {pk: read_tile(tile) if tile else None for pk, tile in chosen.items() if tile != "out"}
        with writing(gm, once_of(request)) as ledger:
            battle = starting.start(ledger, plans[key], deployment, "rested" in request.POST, ready)
        return go(request, battle.get_absolute_url())
    tiles = [str(tile) for tile in plans[key].deployment]
    candidates = _candidates(
        Muster.read(gm.party, chapter.number if chapter and chapter.is_open else 0), len(tiles)
    )
    context = {
        "member": gm,
        "chapter": chapter,
        "plans": plans,
        "key": key,
        "ready": READY_MAPS.get(key),
        "starters": READY_MAPS.values(),
        "survey": Survey(
            plans[key], gm.party.book, ready or list(enemies_of(gm).values()), faces=faces_of(gm.party)
        ),
        "tiles": tiles,
        "company": candidates,
        "any_wounds": any(candidate.wounds for candidate in candidates),
    }
    return render(request, "battles/play/start.html", context)


@require_POST
def resume(request: SignedIn, pk: int, battle: int) -> HttpResponse:
    vantage = gm_vantage(request, pk, battle)
    with writing(vantage.member, once_of(request)) as ledger:
        starting.resume(ledger, battle)
    return redirect(vantage.url)


def _errands(vantage: Vantage) -> Iterator[Errand]:
    ordered, battle = {order.unit for order in vantage.orders}, vantage.battle
    missing = [unit for unit in vantage.state.yet_to_act if unit.id not in ordered]
    if result := stopped_for(vantage.state):
        if vantage.directs:
            yield Errand(f"Play has stopped for a {result}: {battle}.", "Confirm it, or play on", vantage.url)
        return
    for unit in missing:
        if unit.id in vantage.own:
            yield Errand(
                f"{unit.name}'s order is wanted: {battle}.", "Give it", vantage.link("unit", unit.id)
            )
    if vantage.directs and not (missing and vantage.state.phase == COMPANY):
        yield Errand(
            f"The {vantage.state.phase} phase is ready to resolve: {battle}.", "Resolve", vantage.url
        )


@require_safe
def errands(request: SignedIn) -> HttpResponse:
    seats = Member.objects.filter(user=request.user, party__archived=False).select_related("party")
    asked = request.GET.get("campaign")
    members = {member.party_id: member for member in seats if asked in (None, str(member.party_id))}
    found = [
        errand
        for battle in Battle.objects.filter(campaign__in=members, running=True)
        for errand in _errands(
            Vantage(members[battle.campaign_id], battle, members[battle.campaign_id].is_gm)
        )
    ]
    return render(request, "campaigns/errands.html", {"errands": found})
