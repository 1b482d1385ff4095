from collections.abc import Sequence

from django import forms
from django.http import QueryDict

from akkad.rules.levels import HIGHEST_LEVEL
from sheets.fields import IdField, LineField, ProseField, SeenForm, WholeNumberField
from sheets.systems.adapter import Problem


class SubmitForm(forms.Form):
    campaign = IdField()
    comment = ProseField(label="A note for the GM", max_length=2000, required=False)
    exception = forms.BooleanField(required=False)


class ReviewForm(SeenForm):
    comment = ProseField(label="Comment for the player", max_length=2000, required=False)
    level = WholeNumberField(
        label="Starting level", min_value=1, max_value=HIGHEST_LEVEL, required=False, initial=1
    )
    aurums = WholeNumberField(label="Extra Aurums", min_value=0, max_value=1_000_000, required=False)

    def __init__(self, problems: Sequence[Problem], data: QueryDict | None, version: int) -> None:
        super().__init__(data, initial={"version": version})
        self._names = {problem.message: f"waiver-{number}" for number, problem in enumerate(problems)}
        for name in self._names.values():
            self.fields[name] = LineField(label="Reason to waive this", max_length=500, required=False)

    def waiver_field(self, problem: Problem) -> forms.BoundField:
        return self[self._names[problem.message]]

    @property
    def waivers(self) -> dict[str, str]:
        return {message: self.cleaned_data[name] for message, name in self._names.items()}
