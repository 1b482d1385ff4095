from django import forms
from django.http import QueryDict

from akkad.rules.catalogue import Gear
from akkad.rules.rulebook import Rulebook
from sheets.fields import WholeNumberField, cleaned
from sheets.merging import SHOWN
from sheets.shelves import browse
from shop.stock import Stock, Terms


class TermsForm(forms.Form):
    def __init__(self, book: Rulebook, stock: Stock, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.rows = [(gear, stock.terms(gear)) for gear in browse(book, "all", "")]
        for gear, terms in self.rows:
            for cell, label, now in ("price", "price", terms.price), ("left", "stock", terms.left):
                self.fields[f"{cell}:{gear.name}"] = WholeNumberField(
                    label=f"{gear.name} {label}", initial=now, min_value=0, max_value=999_999, required=False
                )

    def _left(self, gear: Gear, now: Terms) -> int | None:
        """A request that was not merged gives the stock that it saw, so that it restocks nothing."""
        left: int | None = self.cleaned_data[f"left:{gear.name}"]
        seen = self.data.get(f"shown:{gear.name}", "")
        return now.left if SHOWN not in self.data and seen == ("" if left is None else str(left)) else left

    def changed_terms(self) -> dict[str, Terms]:
        given = cleaned(self)
        return {
            gear.name: terms
            for gear, now in self.rows
            if f"price:{gear.name}" in self.data
            and (terms := Terms(given[f"price:{gear.name}"], self._left(gear, now))) != now
        }
