"""What each character is still owed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from akkad.rules import perks
from akkad.rules.mastery import rank_in
from akkad.rules.milestones import picks_owed, swaps_owed
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Mastery
from akkad.web.addresses import address
from campaigns.chapters.period import Period
from campaigns.intermission.perks import deployed
from sheets.models import Party, Sheet


class Due(NamedTuple):
    name: str
    about: str
    action: str
    url: str
    is_done: bool = False
    barred: str = ""
    lapses: bool = False

    @property
    def is_open(self) -> bool:
        return not (self.is_done or self.barred)


def _dues(sheet: Sheet, book: Rulebook, period: Period, was_deployed: bool) -> Iterator[Due]:
    character = sheet.character

    def url(name: str, *more: int) -> str:
        return address(name, sheet.pk, *more)

    def perk(name: str, about: str, action: str, route: str, barred: str = "") -> Due:
        is_done = not perks.is_unused(character, name, period.number)
        return Due(name, about, action, url(route), is_done, barred, lapses=True)

    for level in picks_owed(character):
        yield Due(
            f"Level {level} trait", "One more from the utility list.", "Pick", url("campaigns:pick", level)
        )
    for level in swaps_owed(character):
        about = "A new title, and one trait swapped if you wish."
        yield Due(f"Level {level} title", about, "Choose", url("campaigns:swap", level))
    too_soon = "" if period.is_intermission else "After a chapter closes"
    if character.has(perks.BARGAIN):
        closed = "" if period.shop_is_open else "When the shop opens"
        yield perk(perks.BARGAIN, "One purchase at half price.", "Shop", "shop:buy", closed)
    if character.has(perks.GRINDSTONE):
        about = f"{perks.grindstone_points(character).value} points of free repairs, for anyone."
        yield perk(perks.GRINDSTONE, about, "Mend", "campaigns:grind", too_soon)
    if character.has(perks.MUSING):
        about = f"Write {perks.musing_pace(character, book)} condition of a Mysticism tome."
        unranked = "" if rank_in(character, book, Mastery.MYSTICISM) else "Needs a rank in Mysticism"
        yield perk(perks.MUSING, about, "Write", "campaigns:muse", too_soon or unranked)
    if character.has(perks.SCAVENGER):
        about = f"A {perks.scavenging_chance(character, book)}% chance of loot."
        absent = "" if was_deployed else "Was not in the last chapter"
        yield perk(perks.SCAVENGER, about, "Search", "campaigns:scavenge", too_soon or absent)


def checklists(sheets: Sequence[Sheet], book: Rulebook, period: Period) -> list[tuple[Sheet, list[Due]]]:
    fought = deployed([sheet for sheet in sheets if sheet.character.has(perks.SCAVENGER)], period)
    return [(sheet, list(_dues(sheet, book, period, sheet.pk in fought))) for sheet in sheets]


def about_to_lapse(party: Party, period: Period) -> list[str]:
    """What opening the next chapter would cost the company."""
    lists = checklists(list(party.sheets.in_company().order_by("name")), party.book, period)
    return [f"{sheet}'s {due.name}" for sheet, dues in lists for due in dues if due.lapses and due.is_open]
