"""The news, the replay and the watch link."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from akkad.web.requests import SignedIn
from campaigns.battles.models import WatchLink
from campaigns.battles.play.objectives import Checklist
from campaigns.battles.play.showing import board_of, standings
from campaigns.battles.play.vantage import Vantage, gm_vantage, vantage_of
from campaigns.battles.replay.news import news_for, note_look
from campaigns.battles.replay.onlooker import onlooker
from campaigns.battles.replay.recent import recent
from campaigns.battles.replay.reel import reel
from campaigns.battles.replay.takes import takes_of
from sheets.sharing import unlisted

PIECE_STEPS, PIECE_PHASES = 20, 2
REWOUND = "The battle has been rewound meanwhile, so the replay stops here."


def _step_in(request: HttpRequest, name: str) -> int | None:
    try:
        return int(request.GET[name]) if name in request.GET else None
    except ValueError:
        raise Http404 from None


def _reel_url(vantage: Vantage, after: int) -> str:
    return f"{vantage.url}reel/?after={after}&rewinds={vantage.rewinds}"


def _piece(request: HttpRequest, vantage: Vantage) -> HttpResponse:
    if _step_in(request, "rewinds") not in (None, vantage.rewinds):
        return JsonResponse({"following": "", "notice": REWOUND})
    after = _step_in(request, "after") or 0
    ahead = [number for number in vantage.known if vantage.numbers[number] > after]
    phases = list(vantage.history.by_phase(ahead[:PIECE_STEPS]).values())[:PIECE_PHASES]
    numbers = [number for phase in phases for number in phase]
    following = _reel_url(vantage, vantage.numbers[numbers[-1]]) if len(numbers) < len(ahead) else ""
    takes = takes_of(vantage.battle, vantage.history.load_whole(numbers)).values()
    return JsonResponse(reel(takes, vantage.book, vantage.side, vantage.faces, following))


@require_safe
def news(request: SignedIn, pk: int, battle: int) -> HttpResponse:
    """It changes nothing, so no poll or prefetch can use the news up."""
    vantage = vantage_of(request, pk, battle)
    return render(request, "battles/replay/since.html", {"vantage": vantage, "news": news_for(vantage)})


@require_POST
def looked(request: SignedIn, pk: int, battle: int) -> HttpResponse:
    vantage = vantage_of(request, pk, battle)
    note_look(vantage, request.POST.get("stamp", ""), "done" in request.POST)
    return HttpResponse()


@require_safe
def replay(request: SignedIn, pk: int, battle: int) -> HttpResponse:
    vantage, after = vantage_of(request, pk, battle), _step_in(request, "after")
    context = {"member": vantage.member, "vantage": vantage, "is_news": after is not None}
    return render(request, "battles/replay/page.html", context | {"reel_url": _reel_url(vantage, after or 0)})


@require_safe
def piece(request: SignedIn, pk: int, battle: int) -> HttpResponse:
    response = _piece(request, vantage_of(request, pk, battle))
    add_never_cache_headers(response)
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def watch_link(request: SignedIn, pk: int, battle: int) -> HttpResponse:
    """A link that is revoked never works again. Sharing twice keeps the first link."""
    vantage = gm_vantage(request, pk, battle)
    links = WatchLink.objects.filter(battle=vantage.battle)
    if request.method != "POST":
        link = links.first()
        address = link and request.build_absolute_uri(link.get_absolute_url())
        context = {"member": vantage.member, "vantage": vantage, "share_url": address}
        return render(request, "battles/replay/watch_link.html", context)
    if "revoke" in request.POST:
        links.delete()
        messages.success(request, "The link no longer works.")
    else:
        links.get_or_create(battle=vantage.battle)
        messages.success(request, "The link is ready to copy.")
    return redirect(request.path)


@login_not_required
@require_safe
def watch(request: HttpRequest, watch_token: str) -> HttpResponse:
    vantage, before = onlooker(watch_token), _step_in(request, "before")
    stamp = f"{vantage.stamp}-{vantage.battle.running:d}"
    if request.GET.get("stamp") == stamp:
        return unlisted(HttpResponse(status=204))
    reports, earlier = recent(vantage, before)
    context = {
        "vantage": vantage,
        "stamp": stamp,
        "is_latest": before is None,
        "board": board_of(vantage.state, vantage.book, vantage.faces),
        "checklist": Checklist(vantage.state),
        "standings": standings(vantage.state, vantage.book),
        "reports": reports,
        "earlier": earlier,
    }
    return unlisted(render(request, "battles/replay/watch.html", context))


@login_not_required
@require_safe
def watch_replay(request: HttpRequest, watch_token: str) -> HttpResponse:
    vantage = onlooker(watch_token)
    context = {"vantage": vantage, "reel_url": _reel_url(vantage, _step_in(request, "after") or 0)}
    return unlisted(render(request, "battles/replay/page.html", context))


@login_not_required
@require_safe
def watch_piece(request: HttpRequest, watch_token: str) -> HttpResponse:
    return unlisted(_piece(request, onlooker(watch_token)))
