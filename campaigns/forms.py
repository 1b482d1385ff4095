from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.html import format_html

from akkad.rules.house_rules import SETTINGS, HouseRules
from akkad.rules.levels import HIGHEST_LEVEL
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Kind, Stat
from sheets.fields import IdField, LineField, ProseField, SeenForm, WholeNumberField
from sheets.models import Member, Sheet
from sheets.models.party import AKKAD
from sheets.shelves import SHELVES, browse
from sheets.systems import SYSTEMS
from sheets.systems.adapter import Problem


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


class FoundingForm(CampaignForm):
    system = forms.TypedChoiceField(
        label="Game",
        choices=[
            (
                system.key,
                format_html(
                    '<b>{}</b> <span class="d-block small muted">{}</span>', system.name, system.summary
                ),
            )
            for system in SYSTEMS.values()
        ],
        widget=forms.RadioSelect,
        initial=AKKAD,
        empty_value=AKKAD,
        required=False,
        help_text="This cannot be changed later.",
    )


class ChapterForm(forms.Form):
    title = LineField(max_length=120)
    summary = ProseField(max_length=10_000, required=False)
    thread_url = thread_field("The post where this chapter begins.")


class RoleForm(forms.Form):
    member = IdField()
    role = forms.ChoiceField(
        choices=[*Member.Role.choices, ("heir", "The GM in my place"), ("gone", "Removed")]
    )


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


class HouseRulesForm(forms.Form):
    def __init__(self, house: HouseRules, data: QueryDict | None) -> None:
        super().__init__(data, initial=vars(house))
        self.groups: dict[str, list[forms.BoundField]] = {}
        for name, setting in SETTINGS.items():
            by_book = getattr(HouseRules(), name)
            hint = f"{setting.hint} The book: {setting.show(by_book)}.".strip()
            self.fields[name] = (
                WholeNumberField(
                    min_value=setting.lowest, max_value=setting.highest, required=by_book is not None
                )
                if setting.highest
                else forms.BooleanField(required=False)
            )
            self.fields[name].label, self.fields[name].help_text = setting.label, hint
            self.groups.setdefault(setting.group, []).append(self[name])

    def clean(self) -> None:
        points, cap = self.cleaned_data.get("stat_points"), self.cleaned_data.get("stat_cap")
        if points and cap and points > cap * len(Stat):
            self.add_error(
                "stat_points", f"Seven stats of at most {cap} can take only {cap * len(Stat)} points."
            )
