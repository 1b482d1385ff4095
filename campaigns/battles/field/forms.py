from collections.abc import Mapping
from typing import Any

from django import forms

from akkad.rules.bestiary import Enemy
from akkad.rules.document import HIGHEST_NUMBER
from akkad.rules.equipment import carried
from akkad.rules.levels import HIGHEST_LEVEL
from campaigns.battles.character_form import flag, number
from campaigns.battles.field.state import Muster
from sheets.fields import LineField

GONE = {"invalid_choice": "That choice is no longer open. Reload the page."}


class EnemiesForm(forms.Form):
    prefix = "enemies"
    level = number("Level", 1, HIGHEST_LEVEL)
    how_many = number("How many", 1, 26, initial=1)

    def __init__(self, enemies: Mapping[str, Enemy], data: Any = None) -> None:
        super().__init__(data)
        choices = [(key, f"{enemy.name} (level {enemy.character.level})") for key, enemy in enemies.items()]
        self.fields["enemy"] = forms.ChoiceField(choices=choices, error_messages=GONE)
        self.fields["level"].widget.attrs["placeholder"] = "Its own"


class HealForm(forms.Form):
    prefix = "heal"

    def __init__(self, muster: Muster, data: Any = None) -> None:
        super().__init__(data)
        standing = [fighter for fighter in muster.fighters.values() if fighter.is_alive]
        self.spells = [
            (f"{fighter.id} {piece.id}", f"{fighter.name}: {gear.name} ({piece.condition} left)")
            for fighter in standing
            for piece, gear in carried(fighter.character, muster.book)
            if gear.use == "heal"
        ]
        self.fields["spell"] = forms.ChoiceField(label="Healer", choices=self.spells, error_messages=GONE)
        self.fields["targets"] = forms.MultipleChoiceField(
            label="Who is healed",
            choices=[(fighter.id, f"{fighter.name} ({fighter.vit} VIT)") for fighter in standing],
            widget=forms.CheckboxSelectMultiple,
            error_messages=GONE | {"required": "Tick at least one."},
        )


class VitForm(forms.Form):
    prefix = "vit"
    vit = number("VIT now", -HIGHEST_NUMBER, help_text="Or a change, as in +10 or -4.")
    reason = LineField(max_length=120, required=False, help_text="A Vulnerary, a fort, a mine, splash.")
    cure = flag("Clear its statuses")

    def __init__(self, muster: Muster, data: Any = None) -> None:
        super().__init__(data)
        choices = [(unit, f"{fighter.name} ({fighter.vit} VIT)") for unit, fighter in muster.fighters.items()]
        self.fields["unit"] = forms.ChoiceField(choices=choices, error_messages=GONE)

    def clean(self) -> None:
        given = self.cleaned_data
        given["is_change"] = str(self["vit"].data).lstrip().startswith(tuple("+-−–＋－"))
