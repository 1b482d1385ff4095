"""The form that members found and edit the country with."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import slugify

from akkad.systems.grancrest.country import Country, Feature
from akkad.systems.grancrest.founding import FIXED_LINES, HIGHEST_LEVEL
from akkad.systems.grancrest.holdings import with_artifacts
from akkad.systems.grancrest.tables import ARTIFACTS, FINE_ARMS, FORCES, SUPPORTS, Resource, Support
from sheets.fields import LineField, WholeNumberField
from sheets.merging import SHOWN

MOST_OF_AN_ARTIFACT = 99
FINE_PIECES = range(1, SUPPORTS[FINE_ARMS].max_level + 1)
LINES = {
    "name": "Name of the country",
    "lord": "Ruling Lord",
    "location": "Location (may be left open)",
    "apprentice_spell": "The apprentice's spell",
}


def _key(*words: object) -> str:
    return slugify(" ".join(map(str, words)))


def _level_field(support: Support) -> forms.Field:
    levels = [(level, f"Lv {level} · {price:,}") for level, price in enumerate(support.prices, 1)]
    return forms.TypedChoiceField(label=support.name, choices=[(0, "None"), *levels], coerce=int)


def effects(country: Country) -> dict[str, str]:
    """What each support does at the level that is held, or else at its first."""
    return {name: support.effect_at(country.level_of(name) or 1) for name, support in SUPPORTS.items()}


class CountryForm(forms.Form):
    """Passed through `merged`, it changes only what its user changed."""

    def __init__(self, country: Country, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.country = country
        for name, label in LINES.items():
            self._add(name, LineField(label=label, max_length=80), getattr(country, name))
        for number, feature in enumerate(country.features):
            self._add_choices(number, feature)
        for resource in Resource:
            points = WholeNumberField(
                label=f"Free points in {resource}", min_value=0, max_value=HIGHEST_LEVEL
            )
            self._add(_key("points", resource), points, country.points.get(resource, 0))
        for name, support in SUPPORTS.items():
            self._add(_key(name), _level_field(support), country.level_of(name))
        for name in ARTIFACTS:
            count = WholeNumberField(label=name, min_value=0, max_value=MOST_OF_AN_ARTIFACT)
            self._add(_key(name), count, country.count_of(name))
        for name in FORCES:
            self._add(_key("elite", name), forms.BooleanField(label=name), name in country.elite)
        pieces = dict(enumerate(country.fine_arms, 1))
        for number in FINE_PIECES:
            piece = LineField(label=f"Fine piece {number}, and who has it", max_length=80)
            self._add(_key("fine", number), piece, pieces.get(number, ""))

    def _add(self, key: str, field: forms.Field, value: object) -> None:
        # A request without `shown` may say what it started from in Django's own way.
        field.show_hidden_initial = self.is_bound and SHOWN not in self.data
        field.required, field.initial = False, value
        field.widget.is_required = False
        looks: dict[type, str] = {forms.Select: "form-select", forms.CheckboxInput: "form-check-input"}
        field.widget.attrs["class"] = looks.get(type(field.widget), "form-control")
        self.fields[key] = field

    def lock_what_is_fixed(self) -> None:
        """For a player, once the country is founded."""
        for key in (*FIXED_LINES, *(_key("fine", number) for number in FINE_PIECES)):
            if (field := self.fields[key]).initial:
                field.widget.attrs["readonly"], field.help_text = True, "Only a GM can change this now."

    def _add_choices(self, number: int, feature: Feature) -> None:
        options = [
            ("", "Choose a resource"),
            *((name, f"{name} +{feature.row.each_choice}") for name in Resource),
        ]
        chosen = dict(enumerate(feature.chosen))
        for place in range(feature.row.choices):
            choice = forms.ChoiceField(label=f"{feature.name}, choice {place + 1}", choices=options)
            self._add(_key("choice", number, place), choice, chosen.get(place, ""))

    def _value(self, *words: object) -> Any:
        key = _key(*words)
        is_new = key in self.changed_data and key in self.cleaned_data
        return self.cleaned_data[key] if is_new else self.fields[key].initial

    def _feature(self, number: int, feature: Feature) -> Feature:
        picks = (self._value("choice", number, place) for place in range(feature.row.choices))
        return replace(feature, chosen=tuple(Resource(pick) for pick in picks if pick))

    def edited(self) -> Country:
        """An entry that cannot be read stays as it was."""
        self.is_valid()
        country = replace(
            self.country,
            **{name: self._value(name) for name in LINES},
            features=tuple(self._feature(*numbered) for numbered in enumerate(self.country.features)),
            points={name: points for name in Resource if (points := self._value("points", name))},
            supports={name: level for name in SUPPORTS if (level := self._value(name))},
            elite=tuple(name for name in FORCES if self._value("elite", name)),
            fine_arms=tuple(piece for number in FINE_PIECES if (piece := self._value("fine", number))),
        )
        return with_artifacts(country, {name: self._value(name) or 0 for name in ARTIFACTS})

    def rows(self) -> dict[str, Any]:
        """Each of the book's rows beside its field."""
        return {
            "features": [
                (feature, [self[_key("choice", number, place)] for place in range(feature.row.choices)])
                for number, feature in enumerate(self.country.features)
            ],
            "points": [(name, self[_key("points", name)]) for name in Resource],
            "supports": [(name, self[_key(name)], effect) for name, effect in effects(self.country).items()],
            "artifacts": [(artifact, self[_key(name)]) for name, artifact in ARTIFACTS.items()],
            "elite": [self[_key("elite", name)] for name in FORCES],
            "fine_arms": [self[_key("fine", number)] for number in FINE_PIECES],
        }
