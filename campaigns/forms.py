from collections.abc import Sequence

from django import forms
from django.http import QueryDict

from akkad.rules.creation.findings import Finding
from sheets.fields import IdField, LineField, ProseField
from sheets.models import Member


def thread_field(help_text: str) -> forms.URLField:
    return forms.URLField(
        label="Link to the thread",
        max_length=500,
        required=False,
        assume_scheme="https",
        help_text=help_text,
        widget=forms.TextInput(attrs={"inputmode": "url"}),
    )


class CampaignForm(forms.Form):
    name = LineField(max_length=80)
    description = ProseField(max_length=5000, required=False, help_text="Shown to the people you invite.")
    thread_url = thread_field("Where the game is played. You can add it later.")


class ChapterForm(forms.Form):
    title = LineField(max_length=120)
    summary = ProseField(max_length=10_000, required=False)
    thread_url = thread_field("The post where this chapter begins.")


class RoleForm(forms.Form):
    member = IdField()
    role = forms.ChoiceField(choices=Member.Role.choices)


class SubmitForm(forms.Form):
    campaign = IdField()
    comment = ProseField(label="A note for the GM", max_length=2000, required=False)
    exception = forms.BooleanField(required=False)


class ReviewForm(forms.Form):
    version = IdField()
    comment = ProseField(label="Comment for the player", max_length=2000, required=False)

    def __init__(self, problems: Sequence[Finding], data: QueryDict | None, version: int) -> None:
        super().__init__(data, initial={"version": version})
        self._names = {problem.message: f"waiver-{number}" for number, problem in enumerate(problems)}
        for name in self._names.values():
            self.fields[name] = LineField(label="Reason to waive this", max_length=500, required=False)

    def waiver_field(self, problem: Finding) -> forms.BoundField:
        return self[self._names[problem.message]]

    @property
    def waivers(self) -> dict[str, str]:
        return {message: self.cleaned_data[name] for message, name in self._names.items()}
