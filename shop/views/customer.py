"""What every page of one character's shopping trip needs."""

from typing import Any

from akkad.rules.equipment import slots
from campaigns.chapters.period import period_of
from sheets.models import Member, Sheet
from shop.counter import last_purchase


def trip(member: Member, sheet: Sheet) -> dict[str, Any]:
    period, character = period_of(member.party_id), sheet.character
    returnable = last_purchase(sheet, period)
    return {
        "member": member,
        "sheet": sheet,
        "character": character,
        "period": period,
        "is_open": period.shop_is_open or member.is_gm,
        "free_slots": max(0, slots(character, sheet.book).value - len(character.gear)),
        "returnable": returnable[-1] if returnable else None,
    }
