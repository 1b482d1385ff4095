"""A campaign's six tabs at most, and the pages under each."""

from collections.abc import Iterator
from typing import NamedTuple

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from akkad.web.addresses import address
from sheets.models import Member
from sheets.systems import system_of
from sheets.systems.generic import GameSystem

register = template.Library()
LIT = SafeString(' aria-current="page"')
HOLDS_THE_LIT = SafeString(' aria-current="true"')
TO_REVIEW = SafeString('<span class="pip"><span class="visually-hidden"> To review</span></span>')


class Page(NamedTuple):
    tab: str
    label: str
    route: str
    sections: tuple[str, ...]  # the first words of the addresses that belong to it


def _pages(member: Member) -> Iterator[Page]:
    """A tab opens on its first page."""
    system = system_of(member.party)
    is_akkad = not isinstance(system, GameSystem)
    yield Page("Camp", "Overview", "campaigns:campaign", ("",))
    yield Page("Camp", "Dice", "campaigns:dice", ("dice",))
    if is_akkad:
        yield Page("Camp", "Rules", "campaigns:rules", ("rules",))
    yield Page("Company", "Roster", "campaigns:roster", ("roster",))
    if member.country_stage:
        yield Page("Company", "Country", "campaigns:country", ("country",))
    yield Page(
        "Company", "Members", "campaigns:members", ("members",) if member.is_gm else ("members", "discord")
    )
    if is_akkad:
        yield Page("Battle", "Battles", "battles:battles", ("battles",))
        yield Page("Battle", "Bestiary", "battles:bestiary", ("bestiary",))
        if member.is_gm:
            yield Page("Battle", "Maps", "battles:maps", ("maps", "playtests"))
        yield Page("Battle", "Pace", "battles:pace", ("pace",))
        yield Page("Shop", "Bazaar", "shop:front", ("shop",))
        yield Page("Shop", "Checklist", "campaigns:intermission", ("intermission",))
    elif isinstance(system, GameSystem) and system.tracker:
        yield Page("Battle", "Tracker", "systems:tracker", ("tracker",))
    yield Page("Story", "Chronicle", "chronicle:contents", ("chronicle",))
    yield Page("Story", "Log", "campaigns:log", ("log", "chapters"))
    if member.is_gm:
        yield Page(
            "Manage", "Manage", "campaigns:manage", ("manage", "details", "award", "unclaimed", "discord")
        )


def _links(member: Member, links: list[tuple[str, Page, str, bool]]) -> SafeString:
    """Every word of them is from this file."""
    rows = [
        f'<a href="{address(page.route, member.party_id)}"{mark}>{label}{TO_REVIEW if waits else ""}</a>'
        for label, page, mark, waits in links
    ]
    return SafeString("".join(rows))


@register.simple_tag(takes_context=True)
def tabs(context: template.Context, member: Member, alone: bool = False) -> SafeString:
    """`alone` leaves out the row of the open tab's pages."""
    # After /campaigns/7/ or, for a character's visit to the shop, /sheets/12/.
    section = [*context["request"].path.split("/"), "", "", ""][3]
    pages = list(_pages(member))
    here = next((page for page in pages if section in page.sections), None)
    waiting = "Country" if member.is_gm and member.country_stage == "submitted" else None
    under: dict[str, list[Page]] = {}
    for page in pages:
        under.setdefault(page.tab, []).append(page)
    top = [
        (tab, its[0], HOLDS_THE_LIT if here in its else "", any(page.label == waiting for page in its))
        for tab, its in under.items()
    ]
    drawn = format_html('<nav class="tabs main-tabs" aria-label="Campaign">{}</nav>', _links(member, top))
    if alone or here is None or len(under[here.tab]) == 1:
        return drawn
    beside = [
        (page.label, page, LIT if page == here else "", page.label == waiting) for page in under[here.tab]
    ]
    return drawn + format_html(
        '<nav class="subtabs" aria-label="{}">{}</nav>', here.tab, _links(member, beside)
    )
