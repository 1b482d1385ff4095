"""The builder's form. It accepts any character, legal or not: judging it is the rules' job."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from akkad.rules.character import Character, HeldTrait
from akkad.rules.document import HIGHEST_NUMBER, MOST_TRAITS
from akkad.rules.terms import Mastery, Rank, Stat
from sheets.builder.pack import repack
from sheets.builder.progress import progress_fields, with_progress
from sheets.fields import IdField, LineField, WholeNumberField
from sheets.forum.sheet import LONGEST_BIOGRAPHY
from sheets.models import Party, Sheet
from sheets.prose.writing import FormattedField


class StoryForm(forms.Form):
    name = LineField(max_length=80, required=False)
    title = LineField(
        max_length=80, required=False, help_text="A calling or an epithet, such as Caravan Guard."
    )
    biography = FormattedField(max_length=LONGEST_BIOGRAPHY, required=False, rows=4)


class DraftForm(StoryForm):
    """What autosave needs of any game's builder."""

    version = IdField()
    tab = forms.UUIDField(widget=forms.HiddenInput)

    def sent(self, name: str) -> bool:
        """A field that could not be read keeps its saved value, and the rest are saved all the same."""
        return name in self.data and name in self.cleaned_data

    def write(self, sheet: Sheet, pressed: Mapping[str, str]) -> None:
        """Puts the character that was typed into the sheet's state."""
        raise NotImplementedError


class TraitsField(forms.MultipleChoiceField):
    def valid_value(self, value: str) -> bool:
        """A name that this campaign lacks is kept, and reported by the rules."""
        return len(value) <= 80 and value.isprintable()


def rally_field() -> forms.Field:
    choices = [("", "Choose a stat"), *((stat, f"{stat.label} ({stat})") for stat in Stat)]
    return forms.TypedChoiceField(
        label="Stat to rally", choices=choices, coerce=Stat, empty_value=None, required=False
    )


class BuilderForm(DraftForm):
    traits = TraitsField(required=False)
    rally = rally_field()

    def __init__(self, sheet: Sheet, parties: Sequence[Party], data: QueryDict | None = None) -> None:
        # Django would copy every declared field for each form. None is changed, so they are shared.
        shared, self.base_fields = self.base_fields, {}  # type: ignore[misc]
        super().__init__(data, initial=None if data else _initial(sheet))
        choices = [("", "None yet"), *((party.pk, party.name) for party in parties)]
        campaign = forms.TypedChoiceField(choices=choices, coerce=int, empty_value=None, required=False)
        self._progress = progress_fields(sheet.character, sheet.book) if sheet.veteran else {}
        self.fields = {**shared, "campaign": campaign, **NUMBER_AND_RANK_FIELDS, **self._progress}

    @property
    def progress(self) -> list[forms.BoundField]:
        return [self[name] for name in self._progress]

    def write(self, sheet: Sheet, pressed: Mapping[str, str]) -> None:
        sheet.character = repack(
            self.edited(sheet.character), sheet.book, {} if sheet.rebuilds_id else pressed
        )

    def edited(self, character: Character) -> Character:
        given = self.cleaned_data

        def numbers(prefix: str, saved: dict[Stat, int]) -> dict[Stat, int]:
            return {
                stat: (given[prefix + stat] or 0) if self.sent(prefix + stat) else saved[stat]
                for stat in Stat
            }

        ranks = {
            mastery: given[mastery] if self.sent(mastery) else character.ranks.get(mastery)
            for mastery in Mastery
        }
        if self._progress:
            earned = {name: given[name] for name in filter(self.sent, self._progress)}
            character = with_progress(character, {name: n for name, n in earned.items() if n is not None})
        # The page lists traits by name, but a veteran's order tells which came first.
        places = {held.name: place for place, held in enumerate(character.traits)}
        ticked = given.get("traits", [*places])[:MOST_TRAITS]
        names = sorted(ticked, key=lambda name: places.get(name, MOST_TRAITS))
        return replace(
            character,
            stats=numbers("stat_", character.stats),
            growths=numbers("growth_", character.growths),
            ranks={
                mastery: rank for mastery, rank in ranks.items() if rank and (mastery.is_magic or rank.step)
            },
            traits=tuple(HeldTrait(name, given.get("rally") if name == "Rally" else None) for name in names),
        )


def _number(label: str) -> forms.Field:
    field = WholeNumberField(label=label, min_value=0, max_value=HIGHEST_NUMBER, required=False)
    field.widget.attrs["class"] = "form-control"
    return field


def _rank(mastery: Mastery) -> forms.Field:
    choices = [("", "–")] * mastery.is_magic + [(rank.value, rank.value) for rank in Rank]
    return forms.TypedChoiceField(
        label=mastery.label, choices=choices, coerce=Rank, empty_value=None, required=False
    )


# Never changed, so every form shares them and the live check copies none.
NUMBER_AND_RANK_FIELDS = {
    **{f"stat_{stat}": _number(stat.label) for stat in Stat},
    **{f"growth_{stat}": _number(f"{stat.label} growth") for stat in Stat},
    **{mastery.value: _rank(mastery) for mastery in Mastery},
}


def _initial(sheet: Sheet) -> dict[str, Any]:
    character = sheet.character
    return {
        "name": sheet.name,
        "title": sheet.title,
        "biography": sheet.biography,
        "campaign": sheet.party_id,
        "version": sheet.version,
        "traits": [held.name for held in character.traits],
        "rally": next((held.choice for held in character.traits if held.choice), None),
        **{f"stat_{stat}": value for stat, value in character.stats.items()},
        **{f"growth_{stat}": rate for stat, rate in character.growths.items()},
        **{
            mastery.value: character.ranks.get(mastery, "" if mastery.is_magic else Rank.E)
            for mastery in Mastery
        },
    }
