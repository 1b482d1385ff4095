from dataclasses import replace

from django.contrib import messages
from django.http import HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from akkad.rules.refusal import Refusal
from akkad.web.downloads import json_download
from akkad.web.requests import SignedIn, go
from campaigns.battles.artworks import fetch
from campaigns.battles.bestiary.shelf import own_foes
from campaigns.battles.maps.files import loading
from campaigns.battles.maps.files.faces import portrayals
from campaigns.battles.maps.files.format import LARGEST_FILE, TOO_LARGE, packed, unpacked
from campaigns.battles.maps.files.parcel import wrapped
from campaigns.battles.maps.picture.keeping import keys_of
from campaigns.battles.maps.views import gm_and_map
from sheets.access import gm_of
from sheets.fields import once_of


@never_cache
@require_safe
def download(request: SignedIn, pk: int, map_id: int) -> HttpResponse:
    gm, row = gm_and_map(request, pk, map_id)
    own = (foe.enemy for foe in own_foes(gm) if not foe.retired)
    faces = portrayals(pk, row.plan)
    kinds = keys_of(row.plan) | {key: kind for face in faces for key, kind in face.pictures.items()}
    pictures = {key: (kinds[key], data) for key, data in sorted(fetch(pk, kinds).items())}
    parcel = replace(wrapped(row.plan, own, gm.party.amendments), pictures=pictures, faces=faces)
    return json_download(f"{row} scenario", packed(parcel))


@require_POST
def load(request: SignedIn, pk: int) -> HttpResponse:
    gm = gm_of(request, pk)
    if not (uploads := request.FILES.getlist("file")):
        raise Refusal("Choose the scenario's file.")
    row, said = loading.load(gm, once_of(request), unpacked(uploads[0].read(LARGEST_FILE + 1)))
    messages.success(request, said)
    return go(request, row.get_absolute_url())


load.largest_upload = LARGEST_FILE  # type: ignore[attr-defined]
load.too_large = TOO_LARGE  # type: ignore[attr-defined]
