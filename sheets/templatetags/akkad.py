"""Tags and filters that every template has without loading them."""

from datetime import datetime
from functools import cache
from html import escape
from typing import Any
from uuid import uuid4

from django import forms, template
from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.templatetags.static import static
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from akkad.rules.commerce import coins
from akkad.rules.derived import Derived
from akkad.rules.totals import Total
from akkad.web.addresses import address
from akkad.web.bundles import joined_files
from sheets.faces import Face, face_of
from sheets.forum.escaping import is_local
from sheets.merging import SHOWN, shown_by
from sheets.models import Party, Sheet
from sheets.prose.html import excerpt, prose
from sheets.prose.writing import prose_preview
from sheets.systems import system_of

register = template.Library()
register.filter(system_of)
register.filter(is_local)
register.filter(prose)
register.filter(excerpt)
register.simple_tag(prose_preview)


@register.filter
def for_system(name: str, played: Party | Sheet) -> str:
    return system_of(played).template(name)


@register.filter
def is_doomed(sheet: Sheet) -> bool:
    return system_of(sheet).is_doomed(sheet.status, sheet.json)


@register.filter
def headline(sheet: Sheet) -> str:
    return system_of(sheet).headline(sheet)


@register.simple_tag
def face(someone: Any, among: Any = None, size: str = "", shared_at: str = "") -> SafeString:
    """A sheet, a `Face`, or a unit `among` a campaign's `Faces`. Put the name beside it: it has no text."""
    if isinstance(someone, Sheet):
        someone = face_of(someone, shared_at)
    shown = someone if isinstance(someone, Face) else among.of(someone)
    kind, lazy = ("", ' loading="lazy"') if shown.portrait else (" sprite", "")
    return SafeString(
        f'<img class="portrait{kind} {escape(size)}" src="{escape(shown.src)}" '
        f'alt="" width="48" height="48"{lazy}>'
    )


@register.filter
def sprite_of(sheet: Sheet) -> str:
    return face_of(sheet).sprite


@register.filter
def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


@register.filter
def purpose(steps: str) -> str:
    return steps.replace("/", ", ")


@register.filter
def in_coins(aurums: int) -> str:
    counts = [f"{count:,}\N{NO-BREAK SPACE}{metal}" for metal, count in coins(aurums).items()]
    return ", ".join(counts) or "not a copper"


@register.simple_tag
def figure(label: str, total: Total, key: str = "", unit: str = "") -> SafeString:
    """A number that opens to show its parts. With a `key`, it stays open through live updates."""
    parts = "".join(
        f"<li><span>{escape(part.label)}</span><span>{signed(part.amount)}</span></li>"
        for part in total.parts
    )
    value = f"{total.value:,}".replace("-", "−")
    shown = f"<span>{escape(label)}</span> <b>{value}{escape(unit)}</b>"
    name = f' id="{escape(key)}-{escape(label.lower().replace(" ", "-"))}"' if key else ""
    return SafeString(
        f'<details class="figure-box"{name}><summary>{shown}</summary>'
        f'<ul class="parts">{parts or "<li>Nothing adds to this.</li>"}</ul></details>'
    )


@register.simple_tag
def derived_figures(derived: Derived, key: str) -> SafeString:
    totals = {
        "VIT": derived.vitality,
        "ACC": derived.accuracy,
        "AVO": derived.avoidance,
        "MVT": derived.movement,
        "DEF": derived.defense,
        "RES": derived.resistance,
        "WGT": derived.weight,
        "Atk speed": derived.attack_speed,
    }
    boxes = "".join([figure(label, total, key) for label, total in totals.items()])
    return SafeString(f'<div class="figures">{boxes}</div>')


@register.simple_tag
def meter(value: int, full: int, tone: str = "") -> SafeString:
    """A bar beside a number that is also written out, so screen readers skip it."""
    share = min(100, max(0, 100 * value // full)) if full else 0
    return SafeString(
        f'<svg class="meter {escape(tone)}" aria-hidden="true">'
        f'<rect width="{share}%" height="100%" rx="4"/></svg>'
    )


@register.simple_tag
def once() -> SafeString:
    """Goes in every form that writes to the ledger, so that sending it twice acts once."""
    return format_html('<input type="hidden" name="once" value="{}">', uuid4())


@register.simple_tag
def shown(form: forms.BaseForm) -> SafeString:
    """Goes in every form that edits what is stored, for `merged` to read. A clash is shown in its place."""
    return format_html(
        '<div data-shown hidden><input type="hidden" name="{}" value="{}"></div>', SHOWN, shown_by(form)
    )


@register.simple_tag
def in_place() -> SafeString:
    """Attributes for a POST form whose answer is a whole page: it is morphed in, keeping scroll and focus.

    A view that moves on to another page answers with `go`; a refusal leaves the form as it was typed.
    """
    return SafeString(
        'hx-boost="true" hx-select="#main" hx-target="#main" hx-swap="morph show:none" '
        'hx-push-url="false" hx-disinherit="*" hx-indicator="this"'
    )


@register.simple_tag(takes_context=True)
def when(context: template.Context, moment: datetime) -> SafeString:
    """In the reader's zone. For one who has chosen none, the browser rewrites it in its own."""
    local = "" if getattr(context.get("user"), "time_zone", "") else " data-local"
    shown = f"{timezone.localtime(moment):%d %b %Y, %H:%M %Z}"
    return format_html('<time datetime="{}"{}>{}</time>', moment.isoformat(), local, shown)


@register.simple_tag(takes_context=True)
def tab(context: template.Context, label: str, route: str, *args: int, also: str = "") -> SafeString:
    """`also` is part of the address of any other page that belongs to the tab."""
    url = address(route, *args)
    path = context["request"].path
    # A section's tab stays lit on the pages under it. The campaign's own address is above them all.
    is_under = route != "campaigns:campaign" and url.startswith("/campaigns/") and path.startswith(url)
    is_lit = path == url or is_under or (also and also in path)
    current = SafeString(' aria-current="page"' if is_lit else "")
    return format_html('<a href="{}"{}>{}</a>', url, current, label)


@register.simple_tag
@cache
def bundle(name: str) -> SafeString:
    """Links a bundle's two joined files or, while developing, each of their sources."""
    files = joined_files(name)
    is_joined = not settings.DEBUG and getattr(staticfiles_storage, "joins_bundles", False)
    paths = files if is_joined else [source for sources in files.values() for source in sources]
    style, script = '<link rel="stylesheet" href="{}">', '<script defer src="{}"></script>'
    links = [format_html(style if path.endswith(".css") else script, static(path)) for path in paths]
    return SafeString("".join(links))
