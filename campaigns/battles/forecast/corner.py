"""One side of the forecast's form: who, with what, and where."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict

from akkad.rules.catalogue import TERRAINS
from akkad.rules.character import MOST_AURUMS
from akkad.rules.combat.fighter import Fighter, Flags, fresh_fighter, max_vit
from akkad.rules.combat.matchup import holding
from akkad.rules.combat.situation import Position
from akkad.rules.combat.status import earned_statuses
from akkad.rules.equipment import carried, loadout
from akkad.rules.levels import HIGHEST_LEVEL
from akkad.rules.refusal import Refusal
from campaigns.battles.character_form import CharacterForm, flag, number, typed_out
from campaigns.battles.forecast.cast import TYPED, Cast
from sheets.fields import complaints

FACTS = ("beside_caster", "daunted", "inspired", "last_standing", "carrying")
GROUND = [(key, terrain.name) for key, terrain in TERRAINS.items() if key != "obstacle"]
GONE = {"invalid_choice": "That choice is not open to you now. Choose another."}


class CornerForm(forms.Form):
    who = forms.ChoiceField(error_messages=GONE)
    weapon = forms.ChoiceField(required=False, error_messages=GONE)
    at_level = number("Level", 1, HIGHEST_LEVEL)
    wounded_to = number("VIT now", 1)
    terrain = forms.ChoiceField(choices=GROUND, required=False)
    adjacent_allies = number("Adjacent allies", highest=4)
    purse = number("Company purse", highest=MOST_AURUMS)
    beside_caster = flag("Beside a caster of rank C or better")
    daunted = flag("Within 3 of another foe with Daunt")
    inspired = flag("Within 3 of an Inspirational ally who waited")
    waited = flag("Waited this turn")
    avenging = flag("An adjacent ally has just died")
    carrying = flag("Carrying an ally")
    last_standing = flag("The last of its side")

    def flag_fields(self) -> list[forms.BoundField]:
        return [field for field in self if isinstance(field.field, forms.BooleanField)]


class Corner:
    """`shown` is the fighter for whom the page last drew the weapon, level and VIT. They lapse with it."""

    def __init__(self, prefix: str, title: str, cast: Cast, sent: QueryDict, first: str) -> None:
        self.prefix, self.title, self.cast = prefix, title, cast
        data = sent.copy()
        self.key = str(data.setdefault(f"{prefix}-who", first))
        shown = str(data.get(f"{prefix}-shown", self.key))
        self.changed, self.entry = shown != self.key, cast.entries.get(self.key)
        if self.changed:
            for name in ("weapon", "at_level", "wounded_to"):
                data.pop(f"{prefix}-{name}", None)
        self.typed = None
        if self.key == TYPED and cast.imaginary:
            if f"{prefix}-VIT" not in data:
                self._start_typing(data, cast.entries.get(shown, cast.entries[first]).fighter)
            self.typed = CharacterForm(cast.book, data, prefix=prefix)
        self.form = CornerForm(data, prefix=prefix)
        self._fit_form()

    def _start_typing(self, data: QueryDict, like: Fighter) -> None:
        known = {**typed_out(like.character), "defense": like.flags.defense, "monster": like.flags.monster}
        for name, value in known.items():
            data.setlist(f"{self.prefix}-{name}", value if isinstance(value, list) else [str(value)])

    def _fit_form(self) -> None:
        fields: dict[str, Any] = self.form.fields
        fields["who"].choices, fields["who"].label = self.cast.choices(), self.title
        if self.entry:
            fighter, book = self.entry.fighter, self.cast.book
            held = loadout(fighter.character, book).weapon or fighter.flags.natural_weapon
            fields["weapon"].choices = [
                ("", held.name if held else "Nothing equipped"),
                *(
                    (piece.id, gear.name if piece.condition else f"{gear.name} (broken)")
                    for piece, gear in carried(fighter.character, book)
                    if gear.is_wielded and not (piece.equipped and gear is held)
                ),
            ]
            fields["at_level"].widget.attrs["placeholder"] = fighter.character.level
        is_whole = self.entry is None or self.entry.fighter.vit == max_vit(self.entry.fighter, self.cast.book)
        fields["wounded_to"].widget.attrs["placeholder"] = (
            self.entry.fighter.vit if self.entry and not is_whole else "Full"
        )

    @cached_property
    def _given(self) -> dict[str, Any]:
        faults = [fault for form in (self.form, self.typed) if form for fault in complaints(form)]
        if faults:
            raise Refusal(" ".join(faults if "who" in self.form.errors else [f"{self.title}'s {faults[0]}"]))
        return self.form.cleaned_data

    def fighter(self) -> Fighter:
        given, book = self._given, self.cast.book
        if self.entry is None:
            assert self.typed
            typed = self.typed.cleaned_data
            flags = Flags(defense=typed["defense"] or 0, monster=typed["monster"])
            fighter = fresh_fighter(self.prefix, self.title, self.typed.character(), book, flags)
        elif self.entry.enemy and given["at_level"]:
            fighter = self.entry.enemy.at_level(given["at_level"]).fighter(book, self.key)
        else:
            fighter = self.entry.fighter
        if given["weapon"]:
            fighter = holding(fighter, book, given["weapon"])
        if given["wounded_to"] and self.cast.imaginary:
            if given["wounded_to"] > (most := max_vit(fighter, book)):
                raise Refusal(f"{fighter.name} has at most {most} VIT.")
            fighter = replace(fighter, vit=given["wounded_to"])
        earned = earned_statuses(fighter.character, given["waited"], given["avenging"])
        borne = {status.name for status in fighter.statuses}
        return replace(
            fighter, statuses=(*fighter.statuses, *(each for each in earned if each.name not in borne))
        )

    def position(self) -> Position:
        given = self._given
        purse = self.entry.purse if self.entry and given["purse"] is None else given["purse"]
        facts = {name: given[name] for name in FACTS}
        return Position(given["terrain"] or "clear", given["adjacent_allies"] or 0, purse=purse, **facts)
