from collections.abc import Sequence

from django import forms
from django.http import QueryDict

from akkad.rules.rulebook import Rulebook
from sheets.fields import LineField, WholeNumberField
from sheets.models import Sheet
from sheets.shelves import SHELVES, browse


def gear_field(book: Rulebook, label: str) -> forms.Field:
    shelves = [
        (name, [(gear.name, gear.name) for gear in browse(book, shelf, "")])
        for shelf, name in SHELVES.items()
    ]
    return forms.TypedChoiceField(
        label=label, choices=[("", "None"), *shelves], coerce=book.gear.get, empty_value=None, required=False
    )


def recipients_field(sheets: Sequence[Sheet]) -> forms.Field:
    return forms.TypedMultipleChoiceField(
        choices=[(sheet.pk, str(sheet)) for sheet in sheets],
        coerce=int,
        error_messages={
            "required": "Choose who gets it.",
            "invalid_choice": "Someone you chose has left the company. Check the list.",
        },
    )


class AwardForm(forms.Form):
    xp = WholeNumberField(label="XP", min_value=0, max_value=2000, required=False)
    aurums = WholeNumberField(min_value=-1_000_000, max_value=1_000_000, required=False)
    note = LineField(label="What for", max_length=500, required=False)

    def __init__(self, book: Rulebook, sheets: Sequence[Sheet], data: QueryDict | None) -> None:
        super().__init__(data)
        self.fields["loot"] = gear_field(book, "Loot")
        self.fields["to"] = recipients_field(sheets)
