from django import forms
from django.http import QueryDict

from akkad.rules.house_rules import SETTINGS, HouseRules
from akkad.rules.terms import Stat
from sheets.fields import WholeNumberField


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
