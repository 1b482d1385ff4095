"""The small forms of the country's pages. The rules judge their values."""

from typing import Self

from django import forms
from django.http import QueryDict

from akkad.systems.grancrest.forces import Muster
from akkad.systems.grancrest.tables import PEERAGE, Resource
from sheets.fields import LineField, ProseField, SeenForm, WholeNumberField


def _name(label: str) -> LineField:
    return LineField(label=label, max_length=80, required=False)


class RankForm(forms.Form):
    rank = forms.ChoiceField(
        label="Peer rank",
        required=False,
        choices=[
            (name, f"{name}: level {rank.level}, Support Count {rank.support_count:,}")
            for name, rank in PEERAGE.items()
        ],
        help_text="The book suggests a Knight's village, and nothing above Viscount.",
    )


class GrowthForm(SeenForm):
    level = WholeNumberField(label="Country level")
    support_count = WholeNumberField(label="Support Count")


class AnswerForm(SeenForm):
    comment = ProseField(label="Comment", max_length=2000, required=False)


class UseForm(forms.Form):
    name = LineField(max_length=80)
    carrier = _name("Carrier")


class HandOverForm(UseForm):
    choice = _name("Choice")
    count = WholeNumberField(label="How many")
    to = _name("New carrier")
    new_choice = _name("New choice")


class CommandForm(SeenForm):
    force = LineField(max_length=80, widget=forms.HiddenInput)
    leader = _name("Leader")
    morale = WholeNumberField(label="Morale")

    @classmethod
    def of(cls, force: Muster, data: QueryDict | None = None) -> Self:
        return cls(data, initial={"leader": force.leader, "morale": force.morale})


class ExchangeForm(forms.Form):
    def __init__(self, data: QueryDict | None = None) -> None:
        super().__init__(data)
        for name in Resource:
            # A phone's numeric keypad has no minus sign.
            self.fields[name] = WholeNumberField(label=name, required=False, widget=forms.TextInput)
