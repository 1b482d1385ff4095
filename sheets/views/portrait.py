from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from akkad.rules.refusal import Refusal
from akkad.web.requests import Request
from sheets.access import own_sheet, view_sheet
from sheets.faces import costume_of
from sheets.pictures import SHRINK, PictureKind, set_picture
from sheets.sprites.picking import is_pick, picked, picker


@login_not_required
@require_safe
def portrait(request: Request, pk: int, kind: PictureKind = "portrait") -> HttpResponse:
    picture = get_object_or_404(view_sheet(request, pk).sheet.pictures, kind=kind)
    # Pages put the picture's digest in its address, so a new picture is a new address.
    headers = {"Cache-Control": "private, max-age=31536000"}
    return HttpResponse(bytes(picture.data), content_type="image/webp", headers=headers)


@login_not_required
@require_POST
def change_portrait(request: Request, pk: int, kind: PictureKind = "portrait") -> HttpResponse:
    sheet = own_sheet(request, pk)
    if f"remove_{kind}" in request.POST:
        set_picture(sheet, kind, None)
    elif uploads := request.FILES.getlist(kind):
        set_picture(sheet, kind, SHRINK[kind](uploads[0]))
    elif kind == "sprite" and is_pick(request.POST):
        sheet.costume = picked(request.POST)
        sheet.save(update_fields=["costume"])
    else:
        raise Refusal("Choose a picture to upload.")
    return render(request, f"sheets/{kind}_field.html", {"sheet": sheet, "is_answer": True})


@login_not_required
@require_safe
def pick_sprite(request: Request, pk: int) -> HttpResponse:
    sheet = own_sheet(request, pk)
    return render(
        request, "sheets/picker.html", {"sheet": sheet, **picker(costume_of(sheet), bool(sheet.costume))}
    )
