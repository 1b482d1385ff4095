"""A character typed in by hand, for an enemy or a forecast."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from django import forms
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from akkad.rules.character import Character, Piece
from akkad.rules.document import HIGHEST_NUMBER, read_trait
from akkad.rules.equipment import put_away_unusable, why_unusable
from akkad.rules.levels import HIGHEST_LEVEL
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Mastery, Rank, Stat
from akkad.rules.wording import listed
from sheets.fields import WholeNumberField

MOST_NAMES = 12


def number(label: str, lowest: int = 0, highest: int = HIGHEST_NUMBER, **options: Any) -> WholeNumberField:
    options.setdefault("required", False)
    return WholeNumberField(label=label, min_value=lowest, max_value=highest, **options)


def flag(label: str, help_text: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, help_text=help_text)


class NameBoxes(forms.Widget):
    """A box for each name and some to spare, all completing from one <datalist>."""

    def __init__(self, label: str, datalist: str, spare: int) -> None:
        super().__init__()
        self.label, self.datalist, self.spare = label, datalist, spare

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        names = (" ".join(part.split()) for text in data.getlist(name) for part in re.split("[,;\n]", text))
        return [name for name in names if name]

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        return format_html_join(
            "",
            '<input class="form-control" name="{}" value="{}" list="{}" aria-label="{} {}"'
            ' placeholder="Type a name">',
            (
                (name, text, self.datalist, self.label, place)
                for place, text in enumerate([*(value or ()), *[""] * self.spare], 1)
            ),
        )


class NamesField(forms.Field):
    def __init__(self, label: str, datalist: str, help_text: str = "", spare: int = 2) -> None:
        widget = NameBoxes(label, datalist, spare)
        super().__init__(label=label, widget=widget, required=False, help_text=help_text)

    def to_python(self, value: Any) -> list[str]:
        if len(value) > MOST_NAMES:
            raise forms.ValidationError(f"Give at most {MOST_NAMES}.")
        return [name[:80] for name in value]


def _unknown(name: str, like: Callable[[str], list[str]]) -> forms.ValidationError:
    hint = (
        f"Did you mean {listed(near, 'or')}?" if (near := like(name)) else "The compendium lists every name."
    )
    return forms.ValidationError(f"“{name}” is not known. {hint}")


def known_gear(book: Rulebook, names: Iterable[str]) -> list[str]:
    found = []
    for name in names:
        if not (gear := book.find_gear(name)):
            raise _unknown(name, book.gear_like)
        found.append(gear.name)
    return found


class CharacterForm(forms.Form):
    level = number("Level", 1, HIGHEST_LEVEL)
    defense = number("Innate DEF")
    gear = NamesField("Gear", "gear-names", "The first weapon and the first armour or shield are equipped.")
    traits = NamesField("Traits", "trait-names")
    monster = flag("Monster", "Slayer is effective against it.")

    def __init__(self, book: Rulebook, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.book = book
        for stat in Stat:
            self.fields[stat.value] = number(stat.value, int(stat is Stat.VIT), required=stat is Stat.VIT)
        for mastery in Mastery:
            choices = [("", "None")] * mastery.is_magic + [(rank.value, rank.value) for rank in Rank]
            self.fields[mastery.value] = forms.ChoiceField(
                label=mastery.label, choices=choices, required=False
            )

    def stat_fields(self) -> list[forms.BoundField]:
        return [self[stat.value] for stat in Stat]

    def rank_fields(self) -> list[forms.BoundField]:
        return [self[mastery.value] for mastery in Mastery]

    def clean_gear(self) -> list[str]:
        return known_gear(self.book, self.cleaned_data["gear"])

    def clean_traits(self) -> list[Any]:
        traits = [read_trait(name, self.book) for name in self.cleaned_data["traits"]]
        for held in traits:
            if held.name not in self.book.traits:
                raise _unknown(held.name, self.book.traits_like)
        return list(dict.fromkeys(traits))

    def clean(self) -> None:
        if not self.errors:
            character = self.character()
            for name in self.cleaned_data["gear"]:
                if reason := why_unusable(character, self.book, self.book.gear[name]):
                    self.add_error("gear", f"{name} {reason}.")

    def character(self) -> Character:
        given = self.cleaned_data
        pieces = (
            Piece(str(slot), name, self.book.gear[name].condition, equipped=True)
            for slot, name in enumerate(given["gear"], 1)
        )
        character = Character(
            stats={stat: given[stat.value] or 0 for stat in Stat},
            growths={stat: given.get(f"growth_{stat}") or 0 for stat in Stat},
            ranks={mastery: Rank(given[mastery.value]) for mastery in Mastery if given[mastery.value]},
            traits=tuple(given["traits"]),
            gear=tuple(pieces),
            level=given["level"] or 1,
            aurums=given.get("aurums") or 0,
        )
        return put_away_unusable(character, self.book)


def typed_out(character: Character) -> Mapping[str, Any]:
    """What the form's fields hold for this character."""
    return {
        "level": character.level,
        "gear": [piece.name for piece in sorted(character.gear, key=lambda piece: not piece.equipped)],
        "traits": [str(held) for held in character.traits],
        **{stat.value: value for stat, value in character.stats.items()},
        **{mastery.value: rank.value for mastery, rank in character.ranks.items()},
    }
