from dataclasses import dataclass
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from akkad.rules.bestiary import BESTIARY, Enemy
from akkad.rules.combat.fighter import current
from akkad.rules.derived import Derived
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.web.requests import SignedIn, go
from campaigns.battles.bestiary.faces import Faces, faces_of
from campaigns.battles.bestiary.forms import CopyForm, EnemyForm
from campaigns.battles.bestiary.naming import christen
from campaigns.battles.bestiary.shelf import MOST_FOES, find_enemy, own_foes
from campaigns.battles.models import Foe
from sheets.access import gm_of, member_of
from sheets.faces import Face
from sheets.fields import cleaned, once_of
from sheets.ledger.writer import lock
from sheets.merging import editing, merged, version_to_check
from sheets.models import Member


@dataclass(frozen=True)
class Card:
    key: str
    enemy: Enemy
    numbers: Derived
    face: Face
    foe: Foe | None = None


def _card(key: str, enemy: Enemy, book: Rulebook, faces: Faces, foe: Foe | None = None) -> Card:
    return Card(key, enemy, current(enemy.fighter(book, key), book), faces.of(enemy), foe)


@require_safe
def bestiary(request: SignedIn, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    book, foes, faces = member.party.book, own_foes(member), faces_of(member.party)
    context = {
        "member": member,
        "own": [_card(foe.key, foe.enemy, book, faces, foe) for foe in foes if not foe.retired],
        "removed": [foe for foe in foes if foe.retired],
        "ready": [_card(key, enemy, book, faces) for key, enemy in BESTIARY.items()],
    }
    return render(request, "battles/bestiary.html", context)


def _save(gm: Member, once: UUID, foe: Foe | None, form: EnemyForm) -> Foe:
    if foe is None:
        if Foe.objects.filter(campaign=gm.party_id).count() >= MOST_FOES:
            raise Refusal(f"A bestiary holds at most {MOST_FOES} enemies. Edit one that you no longer need.")
        foe = Foe(campaign_id=gm.party_id, version=0)
    elif version_to_check(form) not in (None, foe.version):
        raise Refusal(f"{foe} has been edited since this page was opened. Reload it and look again.")
    foe.enemy, foe.once, foe.version = christen(foe, form.enemy()), once, foe.version + 1
    foe.save()
    return foe


def _edit(request: SignedIn, gm: Member, enemy: Enemy | None, foe: Foe | None = None) -> HttpResponse:
    form = EnemyForm(gm.party.book, request.POST or None, enemy, foe.version if foe else None)
    saved = Foe.objects.filter(campaign=gm.party_id, once=once_of(request)).first() if form.is_bound else None
    if saved is None and merged(form).is_valid():
        saved = _save(gm, once_of(request), foe, form)
    if saved is None:
        return render(request, "battles/enemy_form.html", {"member": gm, "form": form, "foe": foe})
    is_renamed = form.is_valid() and form.cleaned_data["name"] != str(saved)
    why = ", under that name since another enemy has the one you gave" if is_renamed else ""
    messages.success(request, f"{saved} is in the bestiary{why}.")
    return go(request, f"{reverse('battles:bestiary', args=[gm.party_id])}#{saved.key}")


@require_http_methods(["GET", "POST"])
def new_enemy(request: SignedIn, pk: int) -> HttpResponse:
    """`?copy=KEY&level=N` starts from another enemy, grown to that level."""
    gm = gm_of(request, pk)
    enemy = find_enemy(gm, key) if (key := request.GET.get("copy")) else None
    if enemy and (level := cleaned(CopyForm(request.GET))["level"]):
        enemy = enemy.at_level(level)
    with editing(request, pk):
        return _edit(request, gm, enemy)


@require_http_methods(["GET", "POST"])
def edit_enemy(request: SignedIn, pk: int, foe_id: int) -> HttpResponse:
    gm = gm_of(request, pk)
    with editing(request, pk):
        foe = get_object_or_404(Foe, campaign=pk, pk=foe_id)
        return _edit(request, gm, foe.enemy, foe)


@require_POST
def retire_enemy(request: SignedIn, pk: int, foe_id: int) -> HttpResponse:
    gm_of(request, pk)
    foe = get_object_or_404(Foe, campaign=pk, pk=foe_id)
    foe.retired = "restore" not in request.POST
    with transaction.atomic():
        lock(pk)
        foe.save(update_fields=["retired"])
    messages.success(request, f"{foe} is {'removed, and can be brought back' if foe.retired else 'back'}.")
    return redirect("battles:bestiary", pk)
