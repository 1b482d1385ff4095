"""One form for any homebrew: the entry that it starts from decides which fields it has."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, get_args

from django import forms
from django.http import QueryDict

from akkad.rules.catalogue import Gear, Modified, Scale, Trait
from akkad.rules.terms import SCHOOL_STAT, Kind, Mastery, Rank
from sheets.fields import LineField, ProseField, WholeNumberField

_SPELL = Gear("", Kind.SPELL, 20, 250, mastery=Mastery.MYSTICISM, might=2, accuracy=85, farthest=2, glyph="𒀭")
BLANKS: dict[str, Gear | Trait] = {
    "weapon": Gear(
        "", Kind.WEAPON, 30, 300, weight=5, mastery=Mastery.BLADES, rank=Rank.E, might=5, accuracy=80
    ),
    "spell": _SPELL,
    "healing spell": replace(
        _SPELL,
        mastery=Mastery.THEURGY,
        use="heal",
        might=0,
        farthest=1,
        as_melee=True,
        power=Scale(SCHOOL_STAT[Mastery.THEURGY], plus=7),
        xp=5,
    ),
    "Grave Magick": replace(_SPELL, might=8, life_cost=3),
    "armour": Gear("", Kind.ARMOR, 10, 200, weight=2, defense=4),
    "shield": Gear("", Kind.SHIELD, 10, 200, weight=2, defense=2),
    "item": Gear("", Kind.ITEM, 1, 50),
    "trait": Trait("", "utility", ""),
}
NUMBERS = {
    "condition": ("Condition", 1, 999),
    "weight": ("Weight", 0, 99),
    "might": ("Might", -99, 99),
    "accuracy": ("Accuracy", 0, 300),
    "crit": ("Crit", 0, 100),
    "nearest": ("Shortest range", 1, 40),
    "farthest": ("Longest range", 1, 40),
    "life_cost": ("VIT for each cast", 1, 99),
    "xp": ("XP for a cast", 0, 100),
    "defense": ("DEF", 0, 99),
    "avoidance": ("AVO", -99, 99),
    "movement": ("MVT", -9, 9),
}
FLAGS = {
    "not_mounted": "Cannot be used while mounted",
    "no_shield": "Leaves no hand for a shield",
    "thrown": "Counts as ranged at 2 tiles or more",
    "effective_against_mounted": "Effective against riders",
    "never_doubles": "Never strikes twice",
    "never_countered": "Is never countered",
    "drains": "Heals its wielder by half the damage",
}
MODIFIED = [number for number in get_args(Modified) if number != "growth"]


def _choice(label: str, terms: Any, initial: Any, coerce: Any) -> forms.Field:
    choices = [(str(term), str(term).title()) for term in terms]
    return forms.TypedChoiceField(label=label, choices=choices, initial=initial, coerce=coerce)


def _number_names(gear: Gear) -> list[str]:
    names = ["condition"] + ["weight"] * (gear.kind is not Kind.ITEM)
    if gear.is_worn:
        return [*names, "defense", "avoidance", "movement"]
    if gear.is_wielded:
        names += ["might", "accuracy", "crit"] * (gear.might is not None and not gear.as_melee)
        names += ["nearest", "farthest"] * (isinstance(gear.farthest, int) and not gear.range_label)
    return names + ["life_cost"] * bool(gear.life_cost) + ["xp"] * (gear.xp is not None)


def _gear_fields(gear: Gear) -> Iterator[tuple[str, forms.Field]]:
    if gear.kind is Kind.WEAPON:
        martial = [mastery for mastery in Mastery if not mastery.is_magic]
        yield "mastery", _choice("Mastery", martial, gear.mastery, Mastery)
        yield "rank", _choice("Rank needed", Rank, gear.rank, Rank)
    elif gear.kind is Kind.SPELL and not (gear.life_cost or gear.power):
        yield "mastery", _choice("School", SCHOOL_STAT, gear.mastery, Mastery)
    unsold = "Blank if it is not sold."
    cost = WholeNumberField(
        initial=gear.cost, min_value=0, max_value=999_999, required=False, help_text=unsold
    )
    yield "cost", cost
    for name in _number_names(gear):
        label, lowest, highest = NUMBERS[name]
        yield (
            name,
            WholeNumberField(label=label, initial=getattr(gear, name), min_value=lowest, max_value=highest),
        )
    if gear.use == "heal" and gear.power:
        label = f"Heals {replace(gear.power, plus=0)} plus"
        yield "power", WholeNumberField(label=label, initial=gear.power.plus, min_value=0, max_value=99)
    spell_flags = ["never_doubles", "drains"] if gear.kind is Kind.SPELL and gear.use == "attack" else []
    for name in FLAGS if gear.kind is Kind.WEAPON else spell_flags or ["not_mounted"] * gear.is_worn:
        yield name, forms.BooleanField(label=FLAGS[name], initial=getattr(gear, name), required=False)


def _trait_fields(trait: Trait) -> Iterator[tuple[str, forms.Field]]:
    yield "section", _choice("List", ("utility", "battle"), trait.section, str)
    for number in MODIFIED:
        limit, now = 9 if number in ("slots", "MVT") else 99, trait.modifiers.get(number)
        label = f"{number.replace('slots', 'Slots')} bonus"
        yield (
            number,
            WholeNumberField(label=label, initial=now, min_value=-limit, max_value=limit, required=False),
        )


class HomebrewForm(forms.Form):
    name = LineField(max_length=60, help_text="It cannot be changed later.")
    description = ProseField(
        max_length=1000,
        required=False,
        help_text="The site applies the numbers below. The GM applies this text.",
    )

    def __init__(self, start: Gear | Trait, data: QueryDict | None, is_new: bool) -> None:
        super().__init__(data, initial={"name": start.name, "description": start.description})
        self.start = start
        self.fields["name"].disabled = not is_new
        self.fields.update(_gear_fields(start) if isinstance(start, Gear) else _trait_fields(start))

    @property
    def numbers(self) -> list[forms.BoundField]:
        return [field for field in list(self)[2:] if field.name not in FLAGS]

    @property
    def flags(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in FLAGS]

    def clean(self) -> None:
        if self.cleaned_data.get("nearest", 0) > self.cleaned_data.get("farthest", NUMBERS["farthest"][2]):
            self.add_error("farthest", "The longest range cannot be less than the shortest.")

    def entry(self) -> Gear | Trait:
        given, start = dict(self.cleaned_data), self.start
        if isinstance(start, Trait):
            bonuses = {number: given.pop(number) for number in MODIFIED}
            return replace(start, **given, modifiers={number: by for number, by in bonuses.items() if by})
        if start.power and "power" in given:
            given["power"] = replace(start.power, plus=given["power"])
        return replace(start, **given)


def copy_of(entry: Gear | Trait) -> Gear | Trait:
    """A copied trait keeps its text and flat numbers only: the book's conditions go by the book's names."""
    if isinstance(entry, Trait):
        return Trait("", entry.section, entry.description, modifiers=entry.modifiers)
    return replace(
        entry, name="", aliases=(), family="", retired=False, based_on=entry.based_on or entry.name
    )
