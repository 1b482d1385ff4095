from dataclasses import dataclass

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from akkad.rules.bestiary import BESTIARY
from akkad.rules.combat.fighter import Fighter, fresh_fighter
from akkad.rules.combat.matchup import Option, ranked_weapons
from akkad.rules.combat.situation import Situation
from akkad.rules.rulebook import Rulebook
from akkad.web.requests import Request
from campaigns.battles.forecast.cast import forecast_cast, sheets_of
from campaigns.battles.forecast.setup import Setup
from sheets.access import SignInNeeded, member_of, view_sheet
from sheets.models import Member
from sheets.models.party import AKKAD

SPARRING_PARTNERS = ("bandit", "spearman", "cutthroat", "archer", "mystic")
NO_CAMPAIGN = "none"


@dataclass(frozen=True)
class Bout:
    key: str
    name: str
    attacking: Option | None
    attacked: Option | None


def _seat(request: Request, seats: list[Member]) -> Member | None:
    """The campaign asked for; or, if none is, the one joined last."""
    asked = request.GET.get("campaign", "")
    if asked in ("", NO_CAMPAIGN):
        return seats[-1] if seats and not asked else None
    if not request.user.is_authenticated:
        raise SignInNeeded
    for seat in seats:
        if str(seat.party_id) == asked:
            return seat
    if asked.isdecimal() and len(asked) < 10:
        member_of(request, int(asked))  # tells a member of another game's campaign why not
    raise Http404


def _swapped(sent: QueryDict, setup: Setup) -> str:
    swapped = QueryDict(mutable=True)
    for name, values in sent.lists():
        prefix, dash, rest = name.partition("-")
        if dash or name == "campaign":
            swapped.setlist({"a": "d", "d": "a"}.get(prefix, prefix) + dash + rest, values)
    swapped["a-who"], swapped["d-who"] = setup.defender.key, setup.attacker.key
    return swapped.urlencode()


@login_not_required
@require_safe
def forecast_page(request: Request) -> HttpResponse:
    in_akkad = Member.objects.filter(user=request.user.pk, party__system=AKKAD)
    seats = list(in_akkad.select_related("party").order_by("pk"))
    member = _seat(request, seats)
    setup = Setup(forecast_cast(sheets_of(request), member), request.GET)
    context = {"setup": setup, "seats": seats, "member": member, "swapped": _swapped(request.GET, setup)}
    return render(
        request, "battles/live.html" if request.htmx.trigger == "setup" else "battles/forecast.html", context
    )


def _best(attacker: Fighter, defender: Fighter, book: Rulebook) -> Option | None:
    options = ranked_weapons(attacker, defender, book, Situation())
    return next((option for option in options if option.forecast), None)


@login_not_required
@require_safe
def how_it_fares(request: Request, pk: int) -> HttpResponse:
    sheet = view_sheet(request, pk).sheet
    if sheet.system != "akkad":
        raise Http404
    book, bouts = sheet.book, []
    hero = fresh_fighter(sheet.uid, str(sheet), sheet.character, book)
    for key in SPARRING_PARTNERS:
        foe = BESTIARY[key].at_level(hero.character.level).fighter(book, key)
        bouts.append(Bout(key, foe.name, _best(hero, foe, book), _best(foe, hero, book)))
    return render(request, "battles/fares.html", {"sheet": sheet, "hero": hero, "bouts": bouts})
