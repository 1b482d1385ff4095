"""Uploading a map's picture. Its grid is saved as the map's other settings are, in `editor`."""

from dataclasses import replace
from pathlib import PurePath

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from akkad.rules.battle.ground import LARGEST_SIDE, blank_ground
from akkad.rules.battle.looks import Tracing
from akkad.rules.battle.plan import LONGEST_NAME, Plan
from akkad.rules.refusal import Refusal
from akkad.rules.wording import counted
from akkad.web.limits import LARGEST_UPLOAD, MEGABYTE
from akkad.web.requests import SignedIn, go
from campaigns.battles.artworks import FOR_GOOD, fetch, keep, key_of
from campaigns.battles.maps import library
from campaigns.battles.maps.edits import is_untouched
from campaigns.battles.maps.picture.cutting import encoded, read_upload
from campaigns.battles.maps.picture.keeping import delete_unused, without_picture
from campaigns.battles.maps.picture.proposing import propose
from campaigns.battles.maps.views import gm_and_map
from campaigns.battles.models import Artwork, Map
from sheets.access import gm_of
from sheets.fields import once_of
from sheets.merging import editing

TOO_HEAVY = (
    f"That picture is more than {LARGEST_UPLOAD // MEGABYTE} MB. Save it smaller, or as a JPEG or WebP."
)


class Upload:
    """Read and measured before the campaign is locked."""

    def __init__(self, request: SignedIn) -> None:
        if not (files := request.FILES.getlist("picture")):
            raise Refusal("Choose the map's picture.")
        file = files[0]
        picture = read_upload(file)
        words = "".join(filter(str.isprintable, PurePath(file.name or "").stem)).replace("_", " ").split()
        self.name = " ".join(words)[:LONGEST_NAME].strip() or "Unnamed map"
        self.grid, self.data = propose(picture), encoded(picture)
        self.tracing = Tracing(key_of(Artwork.Kind.UPLOAD, self.data), *picture.size, *self.grid[:3])
        self.ground = blank_ground(min(self.grid.height, LARGEST_SIDE), min(self.grid.width, LARGEST_SIDE))

    def under(self, plan: Plan) -> Plan:
        """What is painted stays, and so does the grid of a picture that has only been retouched."""
        old, new = plan.tracing, self.tracing
        if old and (old.width, old.height) == (new.width, new.height):
            return replace(plan, tracing=replace(old, picture=new.picture))
        return replace(plan, tracing=new, ground=self.ground if is_untouched(plan) else plan.ground)

    def tell(self, request: SignedIn, plan: Plan) -> None:
        grid, size = self.grid, (plan.ground.height, plan.ground.width)
        seen = f"{counted(grid.height, 'row')} and {counted(grid.width, 'column')}, of {grid.tile:g} pixels"
        if plan.tracing != self.tracing:
            messages.success(request, "The picture is replaced, under the grid that it had.")
        elif not grid.is_found:
            messages.warning(
                request, "No tiles repeat in this picture, so its grid is a guess. Set it below."
            )
        elif size == (grid.height, grid.width):
            messages.success(request, f"The picture seems to have {seen}. Check the grid, then paint.")
        else:
            is_vast = max(grid.height, grid.width) > LARGEST_SIDE
            why = f"a map has at most {LARGEST_SIDE} of each" if is_vast else "the map has kept its own size"
            messages.warning(request, f"The picture seems to have {seen}, but {why}. Set the grid below.")


def _to_grid(request: SignedIn, row: Map) -> HttpResponse:
    return go(request, reverse("battles:map_grid", args=[row.campaign_id, row.pk]))


@require_POST
def new_map(request: SignedIn, pk: int) -> HttpResponse:
    gm_of(request, pk)
    upload = Upload(request)
    with editing(request, pk):
        keep(pk, Artwork.Kind.UPLOAD, upload.data)
        row = library.add_map(pk, once_of(request), Plan(upload.ground, upload.name, tracing=upload.tracing))
    upload.tell(request, row.plan)
    return _to_grid(request, row)


@require_POST
def change(request: SignedIn, pk: int, map_id: int) -> HttpResponse:
    _, row = gm_and_map(request, pk, map_id)
    if "remove" in request.POST:
        library.edit(row, once_of(request), "No picture", without_picture)
        messages.success(request, "The map is drawn again. Undo, under Paint, brings its picture back.")
    elif "tidy" in request.POST:
        with editing(request, pk):
            count = delete_unused(pk)
        messages.success(request, f"Deleted {counted(count, 'picture')}." if count else "All are in use.")
    else:
        upload = Upload(request)
        with editing(request, pk):
            keep(pk, Artwork.Kind.UPLOAD, upload.data)
            row = library.edit(row, once_of(request), "A new picture", upload.under)
        upload.tell(request, row.plan)
    return _to_grid(request, row)


new_map.too_large = change.too_large = TOO_HEAVY  # type: ignore[attr-defined]


@require_safe
def uploaded(request: SignedIn, pk: int, key: str) -> HttpResponse:
    gm_of(request, pk)
    if (data := fetch(pk, [key]).get(key)) is None:
        raise Http404
    return HttpResponse(data, content_type="image/webp", headers=FOR_GOOD)
