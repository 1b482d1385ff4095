"""Searching, narrowing and sorting a shelf."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from django import forms
from django.http import QueryDict

from akkad.compendium.entries import KIND_NAMES, USE_NAMES, Article, words_of
from akkad.compendium.shelves import Shelf
from akkad.rules.terms import SCHOOL_STAT, Mastery, Rank

LONGEST_SEARCH = 100
SORT_NAMES = {
    "name": "Name",
    "cost": "Cheapest",
    "might": "Most Might",
    "accuracy": "Most accurate",
    "defense": "Most DEF",
    "avoidance": "Most AVO",
    "heal": "Most healing",
    "weight": "Lightest",
    "condition": "Longest lasting",
    "move": "Quickest to cross",
}
LOWEST_FIRST = {"cost", "weight", "move"}
FACET_OF_FIELD = {
    "kind": "kind",
    "mastery": "mastery",
    "school": "mastery",
    "use": "use",
    "section": "section",
}


class Choice(forms.ChoiceField):
    def __init__(self, label: str, choices: Iterable[tuple[str, str]], blank: str = "Any") -> None:
        widget = forms.Select({"class": "form-select form-select-sm"})
        super().__init__(label=label, choices=[("", blank), *choices], required=False, widget=widget)

    def to_python(self, value: Any) -> str:
        return str(value or "").strip().lower()


class SearchForm(forms.Form):
    q = forms.CharField(
        label="Search",
        required=False,
        max_length=LONGEST_SEARCH,
        widget=forms.SearchInput(
            {"class": "form-control", "placeholder": "A name, or what it does", "autocomplete": "off"}
        ),
    )
    kind = Choice("Kind", KIND_NAMES.items())
    mastery = Choice("Mastery", [(mastery, mastery.label) for mastery in Mastery])
    school = Choice("School", [(school, school.label) for school in SCHOOL_STAT])
    use = Choice("Use", USE_NAMES.items())
    section = Choice("List", [("utility", "Utility"), ("battle", "Battle")])
    rank = Choice("Usable at rank", [(rank.lower(), rank) for rank in Rank])
    cost = forms.IntegerField(
        label="Costs at most",
        required=False,
        min_value=0,
        widget=forms.NumberInput({"class": "form-control form-control-sm", "placeholder": "Aurums"}),
    )

    def __init__(self, query: QueryDict, shelf: Shelf) -> None:
        super().__init__(query)
        self.shelf = shelf
        self.fields = {name: self.fields[name] for name in ("q", *shelf.filters)}
        if shelf.sorts:
            sorts = [(key, SORT_NAMES[key]) for key in shelf.sorts]
            self.fields["sort"] = Choice("Sort by", sorts, blank="Book order")
        # A field that cannot be read is reported and left out; the others still apply.
        self.full_clean()
        self.words = words_of(self.cleaned_data.get("q", ""))

    def filters(self) -> list[forms.BoundField]:
        return [field for field in self if field.name != "q"]

    def groups(self) -> dict[str, list[Article]]:
        """What was found, under headings. Groups with the words in a name come before mere mentions."""
        found = [entry for entry in self.shelf.entries if self._admits(entry)]
        if found and (key := self.cleaned_data.get("sort")):
            return {"A to Z" if key == "name" else f"{SORT_NAMES[key]} first": _sorted(found, key)}
        groups: dict[str, list[Article]] = {}
        for entry in sorted(found, key=lambda entry: not entry.is_named(self.words)):
            groups.setdefault(entry.group, []).append(entry)
        return groups

    def nearest_name(self) -> str | None:
        """What a misspelt search may have meant."""
        names = {" ".join(words_of(entry.name)): entry.name for entry in self.shelf.entries}
        typed = " ".join(self.words)
        near = get_close_matches(typed, names, n=1, cutoff=0.7)
        return names[near[0]] if near and near[0] != typed else None

    def _admits(self, entry: Article) -> bool:
        given = self.cleaned_data
        if any(
            given.get(name) and given[name] != entry.facets[facet] for name, facet in FACET_OF_FIELD.items()
        ):
            return False
        if given.get("rank") and not _within(entry.numbers["rank"], Rank(given["rank"].upper()).step):
            return False
        if given.get("cost") is not None and not _within(entry.numbers["cost"], given["cost"]):
            return False
        return entry.matches(self.words)


def _within(number: int | None, most: int) -> bool:
    return number is not None and number <= most


def _sorted(entries: list[Article], key: str) -> list[Article]:
    """Entries that have no such number go last."""
    if key == "name":
        return sorted(entries, key=lambda entry: entry.name)
    sign = 1 if key in LOWEST_FIRST else -1
    return sorted(entries, key=lambda entry: (entry.numbers[key] is None, sign * (entry.numbers[key] or 0)))
