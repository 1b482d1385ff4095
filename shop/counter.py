"""Buying, selling and repairing. Each takes the price that was shown, and refuses if it has changed."""

from collections.abc import Sequence

from django.db.models import QuerySet

from akkad.rules import commerce, perks
from akkad.rules.creation.outfit import bargain_price
from akkad.rules.refusal import Refusal
from akkad.rules.wording import counted, listed
from akkad.web.queries import Prepared
from campaigns.chapters.period import Period, period_of
from campaigns.gm_tools.awards import new_piece
from sheets.ledger import undo
from sheets.ledger.writer import Ledger
from sheets.models import Act, Sheet
from sheets.operations import require_in_company
from shop.models import Purchase
from shop.stock import Stock


def _customer(ledger: Ledger, sheet_id: int) -> tuple[Sheet, Period]:
    period = period_of(ledger.party.pk)
    period.require_shop(ledger.member)
    return require_in_company(ledger.sheet(sheet_id)), period


def _require_as_shown(price: int, shown: int | None) -> None:
    if shown not in (None, price):
        raise Refusal(f"The price is now {counted(price, 'Aurum')}, not {shown:,}. Reload the page.")


def _list_price(ledger: Ledger, stock: Stock, name: str) -> int:
    price = stock.list_price(ledger.book.gear[name])
    if price is None:
        raise Refusal(f"{name} has no price, so the shop cannot deal in it.")
    return price


def buy(ledger: Ledger, sheet_id: int, name: str, bargain: bool = False, shown: int | None = None) -> Act:
    (sheet, period), stock = _customer(ledger, sheet_id), Stock(ledger.party.pk)
    gear, character = ledger.book.gear.get(name), sheet.character
    if gear is None or (reason := stock.why_not_sold(gear)):
        raise Refusal(f"{gear.name} {reason}." if gear else "That piece is not in the shop.")
    price = _list_price(ledger, stock, name)
    if bargain:
        character, price = perks.use(character, perks.BARGAIN, period.number), bargain_price(price)
    _require_as_shown(price, shown)
    sheet.character = commerce.buy(character, ledger.book, new_piece(gear, paid=price))
    how = " by Bargain" if bargain else ""
    act = ledger.record(Act.Kind.PURCHASE, f"{sheet} buys {name}{how} for {counted(price, 'Aurum')}.")
    ledger.save()
    Purchase.objects.create(campaign_id=ledger.party.pk, act=act, name=name)
    return act


def sell(ledger: Ledger, sheet_id: int, piece_id: str, shown: int | None = None) -> Act:
    sheet, _ = _customer(ledger, sheet_id)
    before = sheet.character
    name = before.piece(piece_id).name
    after = commerce.sell(before, ledger.book, piece_id, _list_price(ledger, Stock(ledger.party.pk), name))
    _require_as_shown(price := after.aurums - before.aurums, shown)
    sheet.character = after
    return ledger.record(Act.Kind.SHOP, f"{sheet} sells {name} for {counted(price, 'Aurum')}.")


def repair(ledger: Ledger, sheet_id: int, piece_ids: Sequence[str], shown: int | None = None) -> Act:
    (sheet, _), stock = _customer(ledger, sheet_id), Stock(ledger.party.pk)
    before = after = sheet.character
    names = [before.piece(piece_id).name for piece_id in piece_ids]
    for piece_id, name in zip(piece_ids, names, strict=True):
        after = commerce.repair(after, ledger.book, piece_id, _list_price(ledger, stock, name))
    if not names:
        raise Refusal("Nothing needs repair.")
    _require_as_shown(price := before.aurums - after.aurums, shown)
    sheet.character = after
    return ledger.record(
        Act.Kind.SHOP, f"{sheet} has {listed(names)} repaired for {counted(price, 'Aurum')}."
    )


@Prepared
def _latest_acts(sheet: int, since: int) -> QuerySet[Act]:
    standing = Act.objects.filter(changes__sheet=sheet, undone=False, pk__gt=since)
    return standing.exclude(kind=Act.Kind.UNDO).order_by("-pk")[:20]


def last_purchase(sheet: Sheet, period: Period) -> list[Act]:
    """Any equipping since the purchase that can be taken back, then that purchase. Empty if none can."""
    since = period.chapter.opened_at_id if period.chapter else 0
    recent = []
    for act in _latest_acts(sheet.pk, since or 0):
        recent.append(act)
        if act.kind != Act.Kind.EQUIP:
            return recent if act.kind == Act.Kind.PURCHASE else []
    return []


def take_back(ledger: Ledger, sheet_id: int, act_id: int) -> Act:
    acts = last_purchase(*_customer(ledger, sheet_id))
    if not acts or acts[-1].pk != act_id:
        raise Refusal("Only the last purchase can be taken back, before anything else happens. Ask the GM.")
    return undo.undo(ledger, [act.pk for act in acts])[-1]
