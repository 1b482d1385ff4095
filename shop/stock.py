"""What the shop sells, at what price, and how many are left."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Count, OuterRef, QuerySet, Subquery

from akkad.rules.catalogue import Gear
from akkad.rules.refusal import Refusal
from akkad.rules.wording import counted
from akkad.web.queries import Prepared
from campaigns.chapters.lifecycle import require_open
from sheets.ledger.writer import Ledger
from sheets.models import Act
from shop.models import Listing, Purchase


@dataclass(frozen=True)
class Terms:
    price: int | None = None  # None for the book's
    left: int | None = None  # None for no limit

    def __str__(self) -> str:
        price = "the book's price" if self.price is None else counted(self.price, "Aurum")
        return f"{price}, {'unlimited' if self.left is None else f'{self.left} in stock'}"


@Prepared
def _listings(party_id: int) -> QuerySet[Listing, Any]:
    bought = Purchase.objects.filter(
        campaign=party_id, name=OuterRef("name"), act__gt=OuterRef("stocked_at"), act__undone=False
    )
    sold = Subquery(bought.values("name").annotate(count=Count("pk")).values("count"))
    listings = Listing.objects.filter(campaign=party_id).annotate(sold=sold)
    return listings.values_list("name", "price", "stock", "sold")


class Stock:
    def __init__(self, party_id: int) -> None:
        self.listed: dict[str, Terms] = {}
        self.oversold: set[str] = set()
        for name, price, stock, taken in _listings(party_id):
            self.listed[name] = Terms(price, None if stock is None else max(0, stock - (taken or 0)))
            if stock is not None and (taken or 0) > stock:
                self.oversold.add(name)

    def terms(self, gear: Gear) -> Terms:
        return self.listed.get(gear.name) or Terms()

    def list_price(self, gear: Gear) -> int | None:
        """Selling and repairs go by this too."""
        price = self.terms(gear).price
        return gear.cost if price is None else price

    def why_not_sold(self, gear: Gear) -> str | None:
        if gear.retired or self.list_price(gear) is None:
            return "is not sold"
        return "is out of stock" if self.terms(gear).left == 0 else None

    def as_sold(self, gear: Gear) -> Gear:
        """With today's price for its cost, and with none while it cannot be bought."""
        return replace(gear, cost=None if self.why_not_sold(gear) else self.list_price(gear))


def require_in_stock(ledger: Ledger, redone: Sequence[Act]) -> None:
    """A purchase that is redone takes its piece off the shelf again."""
    bought = Purchase.objects.filter(act__in=redone, name__in=Stock(ledger.party.pk).oversold)
    if gone := bought.first():
        raise Refusal(f"That cannot be redone: the last {gone} in stock is gone. Restock it first.")


def set_terms(ledger: Ledger, changed: Mapping[str, Terms]) -> Act:
    if not changed:
        raise Refusal("Nothing was changed.")
    details = [f"{name}: {terms}" for name, terms in changed.items()]
    act = ledger.record(Act.Kind.RULES, "The shop's terms change.", details=details)
    ledger.save()
    Listing.objects.filter(campaign=ledger.party.pk, name__in=changed).delete()
    Listing.objects.bulk_create(
        Listing(campaign_id=ledger.party.pk, name=name, price=terms.price, stock=terms.left, stocked_at=act)
        for name, terms in changed.items()
        if terms != Terms()
    )
    return act


def set_open(ledger: Ledger, chapter_number: int, is_open: bool) -> Act:
    chapter = require_open(ledger, chapter_number)
    chapter.shop_open = is_open
    chapter.save(update_fields=["shop_open"])
    return ledger.record(
        Act.Kind.RULES, f"The shop {'opens' if is_open else 'closes'} in chapter {chapter_number}."
    )
