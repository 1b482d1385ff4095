from typing import Any

from django import forms

from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Kind
from sheets.fields import WholeNumberField
from sheets.shelves import browse


class FindsForm(forms.Form):
    aurums = WholeNumberField(label="Coins, in Aurums", min_value=1, max_value=100_000)

    def __init__(self, book: Rulebook, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        everything = browse(book, "all", "")
        equipment = [(gear.name, gear.name) for gear in everything if gear.kind is not Kind.ITEM]
        items = [(gear.name, gear.name) for gear in everything if gear.kind is Kind.ITEM]
        self.fields["equipment"] = forms.ChoiceField(
            choices=[("", "A bronze weapon"), *equipment], required=False
        )
        self.fields["consumable"] = forms.ChoiceField(choices=items)
