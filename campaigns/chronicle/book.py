"""The whole campaign as one HTML file, which fetches nothing."""

from base64 import b64encode
from pathlib import Path

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.battles import artworks
from campaigns.battles.models import Artwork, BattleStep
from campaigns.battles.play.pictures import picture_of
from campaigns.chronicle.cast import Cast
from campaigns.chronicle.models import LastWords
from campaigns.chronicle.tale import Line, Tale
from campaigns.chronicle.telling import tales_of
from campaigns.chronicle.typesetting import Typesetter
from campaigns.models import Campaign
from sheets.faces import face_of
from sheets.models import Picture, Sheet, Status
from sheets.prose.html import prose

MOST_MAPS = 24
FONT = "vendor/fonts/marcellus.woff2"


def _embedded(data: bytes, media: str) -> str:
    return f"data:{media};base64,{b64encode(data).decode()}"


def _static(name: str) -> bytes:
    return (Path(settings.ASSETS) / "static" / name).read_bytes()


def _style() -> SafeString:
    font = f'@font-face {{ font-family: Marcellus; src: url("{_embedded(_static(FONT), "font/woff2")}"); }}'
    sheets = (_static(f"css/{name}.css").decode() for name in ("book", "prose", "chronicle"))
    return SafeString("\n".join((font, *sheets)))


def _maps(tales: list[Tale]) -> dict[tuple[str, int], str]:
    """Each is slow to draw. Of too many, each battle's last is kept first, from the latest back."""
    ranked = [
        (-place, line)
        for tale in tales
        for episode in tale.episodes
        for place, line in enumerate(
            [
                line
                for each in episode.sections
                for line in each.lines
                if line.kind == "map" and line.key not in tale.hidden
            ][::-1]
        )
    ]
    chosen = [line for _, line in sorted(ranked, key=lambda pair: pair[0])[-MOST_MAPS:]]
    rows = BattleStep.objects.filter(token__in=[line.step for line in chosen])
    steps = {step.token: step for step in rows.select_related("battle__campaign__party")}
    return {
        (line.step, line.round): _embedded(picture_of(steps[line.step], bool(line.round)), "image/png")
        for line in chosen
    }


def _last_words(tales: list[Tale], fallen: list[Sheet]) -> dict[int, SafeString]:
    """As on a memorial: those that were written for it, or else the last that the book tells."""
    said = {
        line.unit: line.html
        for tale in tales
        for section in tale.sections
        for line in section.lines
        if line.kind in ("prose", "speech") and line.key not in tale.hidden
    }
    written = dict(LastWords.objects.filter(sheet__in=fallen).values_list("sheet", "text"))
    return {each.pk: prose(written.get(each.pk, "")) or SafeString(said.get(each.uid, "")) for each in fallen}


def book_of(campaign: Campaign) -> str:
    """The same for every reader: it has no note and no hidden passage."""
    tales, party = tales_of(list(campaign.chapters.all())), campaign.party
    sheets = list(party.sheets.approved().order_by("name"))
    cast, maps = Cast(party, sheets), _maps(tales)
    pages = [
        Typesetter(tale, cast, lambda line: maps.get((line.step, line.round), "")).page() for tale in tales
    ]
    words = _last_words(tales, [sheet for sheet in sheets if sheet.status == Status.DEAD])
    company = [
        (sheet, SafeString(cast.of(Line("", "", "", sheet.uid))), words.get(sheet.pk, "")) for sheet in sheets
    ]
    faces = {sheet.pk: face_of(sheet) for sheet in sheets}
    uploads = {
        getattr(faces[pk], kind): data
        for pk, kind, data in Picture.objects.filter(sheet__in=sheets).values_list("sheet", "kind", "data")
        if kind in ("portrait", "sprite")
    }
    portraits = Artwork.objects.filter(campaign=campaign, kind="portrait").values_list("key", "data")
    uploads |= {artworks.address(key): data for key, data in portraits}
    pictures = cast.pictures(
        lambda src: _embedded(bytes(uploads[src]), "image/webp") if src in uploads else src
    )
    context = {
        "campaign": campaign,
        "pages": pages,
        "company": company,
        "pictures": pictures,
        "style": _style(),
    }
    return render_to_string("chronicle/book.html", context)
