"""The pages on which a GM gives faces to enemies, guests and named units."""

from urllib.parse import urlencode

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from akkad.rules.battle.plan import LONGEST_NAME
from akkad.rules.bestiary import Enemy
from akkad.rules.combat.fighter import Flags
from akkad.rules.creation.verdict import blank_character
from akkad.rules.refusal import Refusal
from akkad.rules.terms import name_key
from akkad.web.requests import SignedIn
from campaigns.battles.bestiary.faces import faces_of
from campaigns.battles.bestiary.likenesses import likeness_of, likenesses_of, save, set_artwork
from campaigns.battles.bestiary.shelf import enemies_of
from campaigns.battles.models import Map
from sheets.access import gm_of
from sheets.fields import LineField, cleaned
from sheets.merging import editing
from sheets.models import Member
from sheets.pictures import KINDS, SHRINK
from sheets.sprites.picking import is_pick, picked, picker

STRANGER = Enemy("", blank_character(), Flags())  # the kind of a name that no map has


class NameForm(forms.Form):
    name = LineField(max_length=LONGEST_NAME)

    def clean_name(self) -> str:
        if not name_key(name := self.cleaned_data["name"]):
            raise forms.ValidationError("It needs a letter or a digit.")
        return str(name)


def _kinds(gm: Member) -> dict[str, Enemy]:
    return {name_key(enemy.name): enemy for enemy in reversed(enemies_of(gm).values())}


def _named(gm: Member, kinds: dict[str, Enemy]) -> dict[str, tuple[str, Enemy]]:
    """Each unit that a map names, with its kind, by `name_key`."""
    maps = Map.objects.filter(campaign=gm.party_id, discarded=False).order_by("updated")
    placed = (each for row in maps for each in row.plan.placements if name_key(each.name))
    return {name_key(each.name): (each.name, kinds.get(name_key(each.enemy), STRANGER)) for each in placed}


@require_safe
def faces(request: SignedIn, pk: int) -> HttpResponse:
    gm = gm_of(request, pk)
    kinds, known = _kinds(gm), faces_of(gm.party)
    given = {key: (each.name, STRANGER) for key, each in likenesses_of(pk).items() if key not in kinds}
    named = [each for _, each in sorted((given | _named(gm, kinds)).items())]
    rows = [(name, kind.name, known.of(kind, name)) for name, kind in named]
    return render(request, "battles/faces.html", {"member": gm, "named": rows})


def _change(request: SignedIn, pk: int, name: str) -> None:
    # Decoding takes a while, so it comes before the lock.
    sent = {kind: SHRINK[kind](files[0]) for kind in KINDS if (files := request.FILES.getlist(kind))}
    removed = [kind for kind in KINDS if f"remove_{kind}" in request.POST]
    if not (sent or removed or is_pick(request.POST)):
        raise Refusal("Choose a picture to upload.")
    with editing(request, pk):
        for kind in removed or sent:
            set_artwork(likeness_of(pk, name), kind, None if removed else sent[kind])
        if is_pick(request.POST):
            likeness = likeness_of(pk, name)
            likeness.costume = picked(request.POST)
            save(likeness)


@require_http_methods(["GET", "POST"])
def face(request: SignedIn, pk: int) -> HttpResponse:
    """`?name=` says whose. With `&pick`, only the picker."""
    gm = gm_of(request, pk)
    name = cleaned(NameForm(request.GET))["name"]
    here = f"{reverse('battles:face', args=[pk])}?{urlencode({'name': name})}"
    if request.method == "POST":
        _change(request, pk, name)
        messages.success(request, f"{name}'s face is saved.")
        return redirect(here)
    kinds, known, likeness = _kinds(gm), faces_of(gm.party), likeness_of(pk, name)
    key = name_key(name)
    name, kind = (
        (kinds[key].name, kinds[key]) if key in kinds else _named(gm, kinds).get(key, (name, STRANGER))
    )
    if "pick" in request.GET:
        chosen = known.looks_of(kind, name).costume
        return render(
            request, "battles/face_picker.html", {"here": here, **picker(chosen, bool(likeness.costume))}
        )
    context = {"member": gm, "name": name, "kind": kind.name, "likeness": likeness, "here": here}
    return render(request, "battles/face.html", context | {"shown": known.of(kind, name)})
